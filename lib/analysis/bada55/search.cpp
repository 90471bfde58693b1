#include "analysis/bada55/search.hpp"

#include "base/in_order.hpp"

namespace lanewise::bada55 {
namespace {

/// One count to the end takes as long as thousands of candidates that are given up.
constexpr size_t jobs_ahead = 4096;

/// The stream of base/in_order.hpp.
class Batches {
public:
    struct Batch {
        uint64_t first;
        uint64_t end;
        std::vector<Find> finds = {};
    };

    struct Worker {
        const Batches& owner;

        explicit Worker(const Batches& batches) : owner(batches) {}

        [[nodiscard]] Batch run(Batch batch) const {
            batch.finds = owner.space_.examine(batch.first, batch.end, owner.means_, owner.is_over_);
            return batch;
        }
    };

    Batches(const Space& space, const Means& means, Shard shard, uint64_t first, uint64_t end,
            const Watch& watch, std::atomic<bool>& is_over)
        : space_(space),
          means_(means),
          shard_(shard),
          watch_(watch),
          next_(own_from(first)),
          end_(end),
          is_over_(is_over) {}

    std::optional<Batch> take() {
        const uint64_t first = next_;
        const uint64_t end = end_;
        if (first >= end || is_over_) {
            return std::nullopt;
        }
        const uint64_t batch = means_.accelerator ? space_.stripe : space_.batch;
        const uint64_t last = std::min(round_up(first + 1, batch), end);
        next_ = own_from(last);
        return Batch{first, last};
    }

    void deliver(Batch batch) {
        if (!is_over_) {
            const uint64_t next = own_from(batch.end);
            end_ = watch_(next, std::move(batch.finds));
            if (next >= end_) {
                is_over_ = true;
            }
        }
    }

    void cancel() { is_over_ = true; }

private:
    /// The shard's first position from there on.
    [[nodiscard]] uint64_t own_from(uint64_t position) const {
        const uint64_t stripe = position / space_.stripe;
        const uint64_t skipped = (shard_.number + shard_.count - stripe % shard_.count) % shard_.count;
        return skipped == 0 ? position : (stripe + skipped) * space_.stripe;
    }

    const Space& space_;
    const Means& means_;
    Shard shard_;
    const Watch& watch_;
    uint64_t next_;
    std::atomic<uint64_t> end_;
    std::atomic<bool>& is_over_;
};

}  // namespace

void search(const Space& space, const Means& means, Shard shard, uint64_t first, uint64_t end,
            unsigned threads, const Watch& watch, std::atomic<bool>& is_over) {
    Batches batches(space, means, shard, first, end, watch, is_over);
    InOrder<Batches>::run(batches, threads, jobs_ahead);
}

}  // namespace lanewise::bada55
