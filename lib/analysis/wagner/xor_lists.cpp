#include "analysis/wagner/xor_lists.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>
#include <set>

#include "analysis/dlp/scramble.hpp"
#include "base/append.hpp"

namespace lanewise::wagner {
namespace {

constexpr size_t block_bytes = size_t{32} << 10;

/// Passes on some records of a list, in blocks, each with the index of its first.
void read_blocks(const RecordList& list, size_t size, uint64_t first, uint64_t end,
                 const std::function<void(uint64_t, ByteView)>& take) {
    std::array<uint8_t, block_bytes> buffer;
    for (const size_t most = block_bytes / size; first < end; first += most) {
        const ByteSpan block(buffer.data(), lesser(most, end - first) * size);
        list.read(first, block);
        take(first, block);
    }
}

/// How many records differ. Beyond 4096 it is judged from the least of their hashes, and errs on the high
/// side.
double count_distinct(const RecordList& list, size_t size) {
    constexpr size_t most = 4096;
    std::set<uint64_t> least;
    read_blocks(list, size, 0, list.count, [&](uint64_t, ByteView block) {
        for (size_t first = 0; first < block.size(); first += size) {
            uint64_t hash = 1;
            for (size_t at = 0; at < size; at += 8) {
                hash = dlp::scramble(hash + load_at_most<uint64_t>(&block[first + at], size - at));
            }
            if ((least.size() < most || hash < *least.rbegin()) && least.insert(hash).second &&
                least.size() > most) {
                least.erase(*least.rbegin());
            }
        }
    });
    const double estimate = least.size() < most ? static_cast<double>(least.size())
                                                : 1.05 * most * 0x1p64 / static_cast<double>(*least.rbegin());
    return std::min(estimate, static_cast<double>(list.count));
}

/// Adding rows to each other keeps the identity invertible. Checkpoints depend on the result.
std::vector<uint64_t> random_bijection(size_t size) {
    const size_t bits = 8 * size;
    const size_t words = ceil_div(size, 8);
    std::vector<uint64_t> rows(bits * words);
    for (size_t i = 0; i < bits; ++i) {
        rows[i * words + i / 64] = pow2(i % 64);
    }
    std::mt19937_64 random(bits);
    for (size_t step = 0; step < 64 * bits; ++step) {
        const size_t to = step % bits;
        const size_t from = (to + 1 + random() % (bits - 1)) % bits;
        for (size_t w = 0; w < words; ++w) {
            rows[to * words + w] ^= rows[from * words + w];
        }
    }
    std::vector<uint64_t> images(words * size * 256);
    for (size_t table = 0; table < words * size; ++table) {
        for (size_t byte = 1; byte < 256; ++byte) {
            const uint64_t lowest = rows[(8 * (table % size) + trailing_zeros(byte)) * words + table / size];
            images[256 * table + byte] = images[256 * table + (byte & (byte - 1))] ^ lowest;
        }
    }
    return images;
}

}  // namespace

class XorLists::Slices final : public Leaf {
public:
    Slices(const XorLists& owner, const RecordList& list) : owner_(owner), list_(list) {}

    [[nodiscard]] size_t write(size_t index, Records out) const override {
        const size_t size = owner_.target_.size();
        const uint64_t first = index * out.count;
        const size_t count = lesser(out.count, list_.count - first);
        read_blocks(list_, size, first, first + count, [&](uint64_t position, ByteView block) {
            for (size_t at = 0; at < block.size(); at += size, ++position) {
                owner_.mix(&block[at], out[position - first]);
                store(out[position - first] + size, position);
            }
        });
        return count;
    }

private:
    const XorLists& owner_;
    const RecordList& list_;
};

XorLists::XorLists(std::vector<RecordList> lists, Bytes target, double memory)
    : lists_(std::move(lists)),
      target_(std::move(target)),
      memory_(memory),
      by_length_(lists_.size()),
      images_(random_bijection(target_.size())) {
    for (const RecordList& list : lists_) {
        distinct_.push_back(count_distinct(list, target_.size()));
    }
    std::iota(by_length_.begin(), by_length_.end(), 0);
    std::ranges::stable_sort(by_length_, std::greater(), [&](size_t i) { return distinct_[i]; });
}

void XorLists::mix(const uint8_t* record, uint8_t* out) const {
    const size_t size = target_.size();
    const uint64_t* table = images_.data();
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < size; ++i, table += 256) {
            word ^= table[record[i]];
        }
        store(out + at, word);
    }
}

std::vector<size_t> XorLists::depths() const {
    std::vector<size_t> all(std::min<size_t>(std::bit_width(lists_.size()) - 1, most_depth));
    std::iota(all.begin(), all.end(), 1);
    return all;
}

/// On every level the long lists meet the short ones.
size_t XorLists::list_of_leaf(size_t depth, size_t leaf) const {
    size_t rank = 0;
    for (size_t level = 1; level <= depth; ++level) {
        rank = (leaf >> (depth - level)) % 2 == 0 ? rank : pow2(level) - 1 - rank;
    }
    return by_length_[rank];
}

size_t XorLists::position_bytes() const {
    return ceil_div(std::bit_width(std::ranges::max_element(lists_, {}, &RecordList::count)->count), 8);
}

Traits XorLists::traits(size_t depth) const {
    Traits traits = {.bits = 8 * target_.size(),
                     .lengths = {},
                     .position_bytes = position_bytes(),
                     .memory = memory_ + static_cast<double>(8 * images_.size())};
    for (size_t i = 0; i < lists_.size(); ++i) {
        if (i < pow2(depth)) {
            traits.lengths.push_back(distinct_[list_of_leaf(depth, i)]);
            traits.records.push_back(lists_[list_of_leaf(depth, i)].count);
        } else {
            traits.choices *= static_cast<double>(lists_[by_length_[i]].count);
        }
    }
    return traits;
}

void XorLists::describe(Digest& digest) const {
    digest.add(as_bytes("xor"))
        .add(bytes_of_word(target_.size()))
        .add(target_)
        .add(bytes_of_word(lists_.size()));
    for (const RecordList& list : lists_) {
        digest.add(bytes_of_word(list.count));
        read_blocks(list, target_.size(), 0, list.count,
                    [&](uint64_t, ByteView block) { digest.add(block); });
    }
}

Answer XorLists::fixed(size_t depth, uint64_t choice) const {
    Answer indices(lists_.size());
    for (const size_t i : std::span(by_length_).subspan(pow2(depth))) {
        indices[i] = choice % lists_[i].count;
        choice /= lists_[i].count;
    }
    return indices;
}

Bytes XorLists::sum(const Answer& indices, size_t first_rank) const {
    Bytes total = target_;
    Bytes record(total.size());
    for (const size_t i : std::span(by_length_).subspan(first_rank)) {
        lists_[i].read(indices[i], record);
        std::ranges::transform(total, record, total.begin(), std::bit_xor());
    }
    return total;
}

Bytes XorLists::target(size_t depth, uint64_t choice) const {
    Bytes mixed(target_.size() + 8);
    mix(sum(fixed(depth, choice), pow2(depth)).data(), mixed.data());
    mixed.resize(target_.size());
    return mixed;
}

std::unique_ptr<Leaf> XorLists::leaf(const Pass& pass, size_t index) const {
    return std::make_unique<Slices>(*this, lists_[list_of_leaf(pass.levels.size(), index)]);
}

std::optional<Answer> XorLists::answer(size_t depth, uint64_t choice, ByteView positions) const {
    Answer indices = fixed(depth, choice);
    for (size_t leaf = 0; leaf < pow2(depth); ++leaf) {
        const size_t i = list_of_leaf(depth, leaf);
        indices[i] = load_at_most<uint64_t>(&positions[leaf * position_bytes()], position_bytes());
        if (indices[i] >= lists_[i].count) {
            return std::nullopt;
        }
    }
    return sum(indices, 0) == Bytes(target_.size()) ? std::optional(indices) : std::nullopt;
}

}  // namespace lanewise::wagner
