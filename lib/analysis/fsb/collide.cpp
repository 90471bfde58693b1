#include "analysis/fsb/collide.hpp"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "analysis/dlp/scramble.hpp"
#include "base/bits.hpp"
#include "base/in_order.hpp"
#include "lanewise/fsb.hpp"

namespace lanewise::fsb {
namespace {

/// A point is the first bits of a digest, and stands for the message that is its sum with a salt.
class Map {
public:
    Map(size_t bits, uint64_t salt) : dropped_(64 - bits), salt_(salt) {}

    [[nodiscard]] Bytes message(uint64_t point) const {
        const auto bytes = std::bit_cast<std::array<uint8_t, 8>>(point ^ salt_);
        return {bytes.begin(), bytes.begin() + 6};
    }

    [[nodiscard]] uint64_t operator()(uint64_t point) const {
        const Bytes digest = Hasher(48).update(message(point)).digest();
        return __builtin_bswap64(load_at_most<uint64_t>(digest.data(), digest.size())) >> dropped_;
    }

private:
    size_t dropped_;
    uint64_t salt_;
};

/// The stream of base/in_order.hpp.
class Walks {
public:
    struct Walk {
        uint64_t start;
        uint64_t end;
        uint64_t length;
    };

    struct Worker {
        const Walks& owner;

        explicit Worker(const Walks& walks) : owner(walks) {}

        /// The limit ends one that has met a cycle.
        [[nodiscard]] Walk run(uint64_t start) const {
            Walk walk = {start, start, 0};
            do {
                walk.end = owner.map_(walk.end);
            } while (++walk.length < 20 * owner.spacing_ && walk.end % owner.spacing_ != 0);
            return walk;
        }
    };

    Walks(size_t bits, uint64_t seed, const std::function<void(uint64_t)>& watch)
        : map_(bits, dlp::scramble(seed)),
          spacing_(pow2(std::max<size_t>(bits / 2, 10) - 10)),
          watch_(watch) {}

    /// Starts need not be points, so they do not run out.
    std::optional<uint64_t> take() { return is_done_ ? std::nullopt : std::optional(next_++); }

    void deliver(const Walk& walk) {
        if (is_done_) {
            return;
        }
        found_.hashes += walk.length;
        watch_(walk.length);
        if (const auto [earlier, is_new] = ends_.try_emplace(walk.end, walk); !is_new) {
            retrace(earlier->second, walk);
        }
    }

    void cancel() {}

    [[nodiscard]] const HashCollision& found() const { return found_; }

private:
    /// It finds nothing if one walk has started on the other.
    void retrace(Walk a, Walk b) {
        while (a.start != b.start) {
            const uint64_t next_a = a.length >= b.length ? map_(a.start) : a.start;
            const uint64_t next_b = b.length >= a.length ? map_(b.start) : b.start;
            if (a.length == b.length && next_a == next_b) {
                found_.messages = {map_.message(a.start), map_.message(b.start)};
                is_done_ = true;
                return;
            }
            const uint64_t left = std::max(a.length, b.length) - 1;
            a = {next_a, a.end, std::min(a.length, left)};
            b = {next_b, b.end, std::min(b.length, left)};
        }
    }

    Map map_;
    uint64_t spacing_;
    const std::function<void(uint64_t)>& watch_;
    uint64_t next_ = 0;
    std::unordered_map<uint64_t, Walk> ends_;
    std::atomic<bool> is_done_ = false;
    HashCollision found_ = {};
};

}  // namespace

HashCollision collide(size_t bits, uint64_t seed, unsigned threads,
                      const std::function<void(uint64_t)>& watch) {
    Walks walks(bits, seed, watch);
    InOrder<Walks>::run(walks, threads);
    return walks.found();
}

}  // namespace lanewise::fsb
