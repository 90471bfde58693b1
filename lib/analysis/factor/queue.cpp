#include "analysis/factor/queue.hpp"

#include "analysis/factor/programs.hpp"
#include "analysis/factor/wide.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"

namespace lanewise::factor {
namespace {

/// The first row of a batch's number.
uint64_t* rows_of(const Batch& batch, size_t words, size_t index) {
    return batch.tiles + index / tile_lanes * tile_size(levels[batch.level].method, words) +
           index % tile_lanes;
}

/// The rows are zero before.
void write(uint64_t* rows, const Integer& value) {
    const arith::Words words = arith::words_of(value);
    for (size_t i = 0; i < words.size; ++i) {
        rows[i * tile_lanes] = words.data[i];
    }
}

void read(Integer& value, const uint64_t* rows, size_t words) {
    mp_limb_t* const limbs = mpz_limbs_write(value.get_mpz_t(), static_cast<mp_size_t>(words));
    for (size_t i = 0; i < words; ++i) {
        limbs[i] = rows[i * tile_lanes];
    }
    mpz_limbs_finish(value.get_mpz_t(), static_cast<mp_size_t>(words));
}

}  // namespace

void Usage::operator+=(const Usage& other) {
    for (const auto& [key, entry] : other.entries) {
        entries[key].attempts += entry.attempts;
        entries[key].seconds += entry.seconds;
    }
}

void divide_out(Integer& n, const Integer& divisor) {
    if (divisor == 0 || !arith::divides(divisor, n)) {
        fail(Fault::system, "the device has given a wrong divisor; use another back end");
    }
    mpz_divexact(n.get_mpz_t(), n.get_mpz_t(), divisor.get_mpz_t());
}

Queue::Queue(Device& device) : device_(device), sizes_(device.sizes()) {}

size_t Queue::size_of(const Integer& n) const {
    const size_t bits = arith::words_of(n).bits();
    size_t size = 0;
    while (size < sizes_.size() && sizes_[size].bits < bits) {
        ++size;
    }
    return size;
}

size_t Queue::width_for(const Integer& n) const {
    const size_t size = size_of(n);
    return size < sizes_.size() ? sizes_[size].width : 1;
}

void Queue::add(uint32_t ticket, const Integer& n, Attempt attempt) {
    const Request request = {&n, ticket, attempt.curve};
    if (const size_t size = size_of(n); size < sizes_.size()) {
        groups_[attempt.level][size].push_back(request);
    } else {
        wide_.emplace_back(attempt.level, request);
    }
    ++waiting_;
}

void Queue::take(std::vector<Request>& from, size_t count) {
    running_.insert(running_.end(), from.end() - static_cast<std::ptrdiff_t>(count), from.end());
    from.resize(from.size() - count);
    batches_.back().count += count;
    waiting_ -= count;
}

/// A vector that has to run with spare lanes takes smaller numbers along.
void Queue::gather(bool all) {
    for (size_t level = 0; level < levels.size(); ++level) {
        for (size_t size = sizes_.size(); size-- > 0;) {
            std::vector<Request>& group = groups_[level][size];
            const size_t width = sizes_[size].width;
            if (group.size() < (all ? 1 : width)) {
                continue;
            }
            batches_.push_back({static_cast<Level>(level), size, 0, nullptr});
            take(group, all ? group.size() : group.size() / width * width);
            for (size_t smaller = size; all && smaller-- > 0;) {
                const size_t spare = round_up(batches_.back().count, width) - batches_.back().count;
                take(groups_[level][smaller], std::min(spare, groups_[level][smaller].size()));
            }
        }
    }
}

void Queue::pack() {
    const auto length = [&](const Batch& batch) {
        return ceil_div(batch.count, tile_lanes) *
               tile_size(levels[batch.level].method, sizes_[batch.size].words);
    };
    size_t total = 0;
    for (const Batch& batch : batches_) {
        total += length(batch);
    }
    tiles_.assign(total, 0);
    uint64_t* tiles = tiles_.data();
    auto request = running_.cbegin();
    for (Batch& batch : batches_) {
        batch.tiles = std::exchange(tiles, tiles + length(batch));
        const size_t words = sizes_[batch.size].words;
        for (size_t i = 0; i < batch.count; ++i, ++request) {
            uint64_t* rows = rows_of(batch, words, i);
            write(rows, *request->n);
            if (levels[batch.level].method == Method::ecm) {
                for (const Integer& coordinate : curve_point(request->curve, *request->n, room_)) {
                    write(rows += words * tile_lanes, coordinate);
                }
            }
        }
    }
}

void Queue::count(Level level, size_t bits, size_t attempts, double seconds) {
    Usage::Entry& entry = usage_.entries[{levels[level].method, bits}];
    entry.attempts += attempts;
    entry.seconds += seconds;
}

void Queue::run(bool all, const Report& report) {
    batches_.clear();
    running_.clear();
    gather(all);
    if (batches_.empty() && wide_.empty()) {
        gather(true);
    }
    pack();
    device_.run(batches_);
    const auto wide = std::exchange(wide_, {});
    waiting_ -= wide.size();
    auto request = running_.cbegin();
    for (const Batch& batch : batches_) {
        const size_t words = sizes_[batch.size].words;
        count(batch.level, sizes_[batch.size].bits, batch.count, batch.seconds);
        for (size_t i = 0; i < batch.count; ++i, ++request) {
            read(result_, rows_of(batch, words, i) + words * tile_lanes, words);
            report(request->ticket, result_);
        }
    }
    for (const auto& [level, each] : wide) {
        const Stopwatch watch;
        result_ = run_wide(program_of(level), *each.n, each.curve);
        count(level, 0, 1, watch.seconds());
        report(each.ticket, result_);
    }
}

}  // namespace lanewise::factor
