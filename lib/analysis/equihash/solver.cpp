// Wagner's algorithm on one list, which is joined with itself k times.
#include <cstring>

#include "analysis/equihash/family.hpp"
#include "arith/lanes.hpp"
#include "base/dispatch.hpp"
#include "base/fail.hpp"

namespace lanewise::equihash {
namespace {

constexpr uint16_t nobody = UINT16_MAX;

Layout layout_of(const Parameters& parameters) {
    if (parameters.digit_bits() > 26) {
        fail(Fault::bad_input, "it solves only up to n / (k + 1) = 26, not {}", parameters.digit_bits());
    }
    return Layout(parameters);
}

/// The first bits of a string, from the highest down.
LANEWISE_INLINE uint64_t head_of(const uint8_t* string) {
    return __builtin_bswap64(load<uint64_t>(string));
}

size_t pages_for(const Layout& layout, size_t entries) {
    return entries / Buckets::per_page(layout.entry_bytes(0)) + layout.buckets;
}

}  // namespace

class Solver::Search {
public:
    explicit Search(const Parameters& parameters)
        : layout_(layout_of(parameters)),
          pages_(2 * pages_for(layout_, layout_.most_entries + layout_.most_pairs)),
          family_(layout_),
          entries_(layout_.most_slots * layout_.entry_bytes(0) + 2 * Buckets::slack),
          latest_(pow2(layout_.key_bits)),
          earlier_(layout_.most_slots),
          pairs_(layout_.most_pairs + 1) {}

    Solutions run(ByteView input) {
        pages_.take_all_back();
        result_ = {{}, true};
        Buckets list = first_list(input);
        for (size_t level = 0; level + 1 < layout_.levels; ++level) {
            list = join(level, list);
        }
        finish(list);
        for (const Solution& solution : result_.found) {
            if (const std::optional<std::string> flaw = find_flaw(layout_.parameters, input, solution)) {
                fail(Fault::system, "a result has failed its check, which is a bug or bad memory: {}", *flaw);
            }
        }
        std::ranges::sort(result_.found);
        return std::move(result_);
    }

private:
    /// Calls body<Pieces>() with as many pieces of 16 bytes as hold a string of the level.
    template <class Body>
    void with_pieces(size_t level, Body body) const {
        if (layout_.string_bytes(level) <= 16) {
            body.template operator()<1>();
        } else if (layout_.string_bytes(level) <= 32) {
            body.template operator()<2>();
        } else {
            body.template operator()<4>();
        }
    }

    [[nodiscard]] Buckets first_list(ByteView input) {
        const Midstate start = midstate_of(layout_.parameters, input);
        Buckets list(pages_, layout_.buckets, layout_.entry_bytes(0));
        with_pieces(0, [&]<size_t Pieces>() { fill<Pieces>({list}, start); });
        return list;
    }

    template <size_t Pieces>
    void fill(const Buckets::Appender out, const Midstate& start) const {
        const size_t size = layout_.parameters.n() / 8;
        const size_t per_hash = strings_per_hash(layout_.parameters);
        const size_t total = list_size(layout_.parameters);
        const size_t shift = 63 - layout_.bucket_bits;
        const size_t skipped = layout_.first_bit(0) / 8;
        const auto hash = dispatch<Kernels>().hash;
        alignas(64) uint8_t digests[64 * (hash_batch + 2)] = {};
        for (size_t index = 0, counter = 0; index < total; ++counter) {
            if (counter % hash_batch == 0) {
                hash(digests, start, static_cast<uint32_t>(counter));
            }
            const uint8_t* string = digests + 64 * (counter % hash_batch);
            for (const size_t end = std::min(index + per_hash, total); index < end; ++index, string += size) {
                uint8_t* const entry = out.add(head_of(string) >> 1 >> shift);
                store(entry, static_cast<uint32_t>(index));
                std::memcpy(entry + 4, string + skipped, 16 * Pieces);
            }
        }
    }

    [[nodiscard]] Buckets join(size_t level, Buckets& list) {
        Buckets next(pages_, layout_.buckets, layout_.entry_bytes(level + 1));
        for (size_t bucket = 0, total = 0; bucket < layout_.buckets; ++bucket) {
            const std::span<const Pair> pairs = pairs_of(level, bucket, list);
            if (total < layout_.most_entries) {
                with_pieces(level + 1,
                            [&]<size_t Pieces>() { add_sums<Pieces>({next}, level, bucket, pairs); });
                total += pairs.size();
            } else {
                result_.is_complete = false;
            }
            family_.close(level, bucket, next);
        }
        return next;
    }

    /// Moves a bucket to entries_, and finds all its pairs with equal keys. Each entry points to the last one
    /// before it with its key, so each pair leads to at most one more, and no branch depends on the keys.
    [[nodiscard]] std::span<const Pair> pairs_of(size_t level, size_t bucket, Buckets& list) {
        const size_t size = layout_.entry_bytes(level);
        const size_t shift = 64 - layout_.first_bit(level) % 8 - layout_.key_bits;
        const size_t keys = latest_.size() - 1;
        const size_t slots = std::min(list.size(bucket), layout_.most_slots);
        result_.is_complete &= slots == list.size(bucket);
        uint32_t* const tags = family_.open(level, bucket, slots);
        uint16_t* const latest = latest_.data();
        uint16_t* const earlier = earlier_.data();
        Pair* const pairs = pairs_.data();

        std::ranges::fill(latest_, nobody);
        size_t first = 0;
        size_t count = 0;
        list.drain(bucket, [&](const uint8_t* entry, size_t held, const uint8_t* ahead) {
            const size_t end = std::min(first + held, slots);
            std::memcpy(entries_.data() + first * size, entry, (end - first) * size);
            for (size_t slot = std::exchange(first, end); slot < end; ++slot, entry += size, ahead += size) {
                __builtin_prefetch(ahead);
                tags[slot] = load<uint32_t>(entry);
                const uint16_t other =
                    std::exchange(latest[head_of(entry + 4) >> shift & keys], static_cast<uint16_t>(slot));
                earlier[slot] = other;
                pairs[count] = {static_cast<uint16_t>(slot), other};
                count += other != nobody ? 1 : 0;
            }
        });
        const size_t most = layout_.most_pairs;
        for (size_t i = 0; i < count && count < most; ++i) {
            const uint16_t other = earlier[pairs[i].earlier];
            pairs[count] = {pairs[i].later, other};
            count += other != nobody ? 1 : 0;
        }
        result_.is_complete &= count < most;
        return {pairs, count};
    }

    /// It takes some pairs at a time through three short loops, so that no store has to wait for its address.
    template <size_t Pieces>
    LANEWISE_OUTLINED void add_sums(const Buckets::Appender out, size_t level, size_t bucket,
                                    std::span<const Pair> pairs) const {
        using Piece = arith::Vectors<16>::U64;
        const uint8_t* const strings = entries_.data() + 4;
        const size_t size = layout_.entry_bytes(level);
        const size_t dropped = size - layout_.entry_bytes(level + 1);
        const size_t shift = 64 - layout_.first_bit(level) % 8 - layout_.digit_bits;
        const size_t buckets = layout_.buckets - 1;
        const size_t slot_bits = layout_.slot_bits;
        const size_t low = bucket % pow2(layout_.low_bits);
        const uint32_t last_bytes = UINT32_MAX << 8 * (4 - std::min<size_t>(size - 4, 4));
        constexpr size_t step = 128;
        Pair kept[step];
        uint16_t targets[step];
        uint8_t* places[step];
        for (; !pairs.empty(); pairs = pairs.subspan(lesser(step, pairs.size()))) {
            size_t count = 0;
            for (const Pair pair : pairs.first(lesser(step, pairs.size()))) {
                const uint8_t* const a = strings + pair.earlier * size;
                const uint8_t* const b = strings + pair.later * size;
                // Two trees with the same leaves have the same sum. They would breed, and fill the lists.
                if (((load<uint32_t>(a + size - 8) ^ load<uint32_t>(b + size - 8)) & last_bytes) == 0 &&
                    family_.indices(level, bucket, pair).empty()) [[unlikely]] {
                    continue;
                }
                kept[count] = pair;
                targets[count++] = static_cast<uint16_t>((head_of(a) ^ head_of(b)) >> shift & buckets);
            }
            for (size_t i = 0; i < count; ++i) {
                places[i] = out.add(targets[i]);
            }
            for (size_t i = 0; i < count; ++i) {
                const Pair pair = kept[i];
                const uint8_t* const a = strings + pair.earlier * size + dropped;
                const uint8_t* const b = strings + pair.later * size + dropped;
                uint8_t* const entry = places[i];
                store(entry, Family::tag(low, pair, slot_bits));
                for (size_t at = 0; at < 16 * Pieces; at += 16) {
                    store(entry + 4 + at, load<Piece>(a + at) ^ load<Piece>(b + at));
                }
            }
        }
    }

    /// The last level must cancel two digits.
    void finish(Buckets& list) {
        const size_t level = layout_.levels - 1;
        const size_t size = layout_.entry_bytes(level);
        const size_t shift = 64 - 8 * layout_.string_bytes(level);
        const uint8_t* const strings = entries_.data() + 4;
        for (size_t bucket = 0; bucket < layout_.buckets; ++bucket) {
            for (const Pair pair : pairs_of(level, bucket, list)) {
                if ((head_of(strings + pair.earlier * size) ^ head_of(strings + pair.later * size)) >>
                        shift !=
                    0) {
                    continue;
                }
                if (Solution solution = family_.indices(level, bucket, pair); !solution.empty()) {
                    result_.found.push_back(std::move(solution));
                }
            }
        }
    }

    Layout layout_;
    Pages pages_;
    Family family_;
    Solutions result_ = {};

    // Of the bucket that is worked on.
    Buffer entries_;
    std::vector<uint16_t> latest_;
    std::vector<uint16_t> earlier_;
    std::vector<Pair> pairs_;
};

Solver::Solver(const Parameters& parameters) : search_(std::make_unique<Search>(parameters)) {}

Solver::~Solver() = default;

size_t Solver::memory_bytes(const Parameters& parameters) {
    const Layout layout = layout_of(parameters);
    const size_t entries = list_size(parameters);
    const size_t marks = layout.buckets * (layout.buckets >> layout.low_bits);
    return (pages_for(layout, entries) + layout.buckets) * Pages::page_bytes +
           layout.levels * (9 * entries / 2 + 2 * marks) + pow2(21);
}

Solutions Solver::solve(ByteView input) {
    return search_->run(input);
}

}  // namespace lanewise::equihash
