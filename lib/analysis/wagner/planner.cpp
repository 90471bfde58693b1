#include "analysis/wagner/planner.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/wagner/forecast.hpp"
#include "analysis/wagner/scatter.hpp"
#include "base/fail.hpp"

namespace lanewise::wagner {
namespace {

/// Where the leaves are generated, a budget is too small if it calls for more. The chapter stops at 256.
constexpr double most_planned_runs = 4096;

/// A search that is expected to take longer gets checkpoints if it can.
constexpr double long_seconds = 300;

/// Beyond this it is hopeless, and lists longer than the leaves would only fill the disk.
constexpr double hopeless_seconds = 3e7;

constexpr size_t cached_part_bits = 14;  ///< A part of 2^14 entries is joined in the L2 cache.
constexpr size_t most_batches = 16;

/// The zero bits on each level, and the longest list there.
struct Shape {
    std::vector<size_t> zero_bits;
    std::vector<double> lengths;
    double solutions = 0;
};

size_t bits_of(double length) {
    return static_cast<size_t>(std::ceil(std::log2(std::max(length, 1.0))));
}

/// Lists have up to 2^bits entries, and half of that on the first `halved` levels above the leaves.
Shape shape_of(const Traits& traits, size_t clamped, size_t bits, size_t halved) {
    std::vector<double> lengths = traits.lengths;
    for (double& length : lengths) {
        length /= static_cast<double>(pow2(clamped));
    }
    Shape shape = {{clamped}, {traits.leaf_room(std::ranges::max(lengths))}};
    while (lengths.size() > 2) {
        const auto [least, most] = std::ranges::minmax(merged_lengths(lengths, 0));
        const size_t wanted = bits - (shape.lengths.size() <= halved ? 1 : 0);
        // A list that is kept from run to run must not be empty.
        const size_t key_bits = std::min({bits_of(most / std::exp2(wanted)), bits_of(least / 32),
                                          most_key_bits, traits.bits - shape.zero_bits.back()});
        lengths = merged_lengths(lengths, key_bits);
        shape.zero_bits.push_back(shape.zero_bits.back() + key_bits);
        shape.lengths.push_back(std::ranges::max(lengths));
    }
    shape.solutions = merged_lengths(lengths, traits.bits - shape.zero_bits.back())[0];
    return shape;
}

std::vector<Shape> shapes_of(const Traits& traits, size_t depth, std::optional<size_t> list_bits) {
    const size_t leaf_bits = bits_of(std::ranges::max(traits.lengths));
    if (list_bits && traits.is_generated()) {
        return {shape_of(traits, leaf_bits - std::min(*list_bits, leaf_bits), *list_bits, 0)};
    }
    std::vector<Shape> shapes;
    std::set<std::vector<size_t>> seen;
    const size_t most_bits =
        list_bits.value_or(traits.is_generated() ? leaf_bits : std::max<size_t>(leaf_bits + 4, 22));
    for (size_t clamped = 0; clamped <= std::min<size_t>(traits.generated_bits, 8); ++clamped) {
        for (size_t step = lesser(6, most_bits) * depth; step <= most_bits * depth; ++step) {
            Shape shape = shape_of(traits, clamped, ceil_div(step, depth), (depth - step % depth) % depth);
            const double solutions = shape.solutions;
            if ((!traits.is_generated() || solutions * most_planned_runs >= 1) &&
                seen.insert(shape.zero_bits).second) {
                shapes.push_back(std::move(shape));
            }
            if (solutions > 64) {
                break;
            }
        }
    }
    return shapes;
}

/// Stored parts have about 2^entry_bits entries. Nothing if one would have too many to count.
std::optional<std::vector<Cut>> cuts_of(const Traits& traits, const Shape& shape, size_t entry_bits,
                                        size_t cores) {
    std::vector<Cut> cuts;
    for (size_t j = 0; j < shape.lengths.size(); ++j) {
        const bool is_generated = j == 0 && traits.is_generated();
        const size_t zero_bits = shape.zero_bits[j];
        const size_t next = j + 1 < shape.lengths.size() ? shape.zero_bits[j + 1] : traits.bits;
        const size_t end = is_generated ? std::min(next, traits.generated_bits) : next;
        const auto parts_with = [&](size_t bits) { return bits_of(shape.lengths[j] / std::exp2(bits)); };
        const size_t for_cores = std::min(ceil_log2(4 * cores), parts_with(10));
        const size_t wanted = parts_with(is_generated ? std::min(entry_bits, cached_part_bits) : entry_bits);
        const size_t part_bits = std::min({std::max(wanted, for_cores), end - zero_bits, most_part_bits});

        // Users' lists may have equal entries, which make the parts less even.
        const double mean = shape.lengths[j] / std::exp2(part_bits);
        const double capacity = mean * (traits.is_generated() ? 1.02 : 1.25) + 6 * std::sqrt(mean) + 64;
        if (capacity >= 0x1p31) {
            return std::nullopt;
        }
        cuts.push_back({zero_bits, part_bits, static_cast<uint64_t>(capacity)});
    }
    return cuts;
}

/// It keeps the best of the plans that it is shown, and the least needs of those that do not fit.
class Contest {
public:
    explicit Contest(const Budget& budget) : budget_(budget) {}

    void enter(const Traits& traits, const Shape& shape) {
        const size_t bits = bits_of(std::ranges::max(shape.lengths));
        for (size_t entry_bits = 10; entry_bits <= std::clamp<size_t>(bits, 10, 30); ++entry_bits) {
            if (auto cuts = cuts_of(traits, shape, entry_bits, budget_.ranks * budget_.threads)) {
                if (!budget_.wants_disk) {
                    enter(traits, {*cuts, budget_.ranks, false});
                }
                enter(traits, {*cuts, budget_.ranks, true});
            }
        }
    }

    [[nodiscard]] std::variant<Plan, Needs> result() const {
        if (best_) {
            return best_->plan;
        }
        if (more_memory_ && more_disk_) {
            return Needs{*more_memory_, *more_disk_};
        }
        for (const std::optional<Need>& need : {more_memory_, more_disk_, more_of_both_}) {
            if (need) {
                return Needs{*need};
            }
        }
        fail(Fault::bad_input, "no budget would hold lists of that length");
    }

private:
    struct Entry {
        Plan plan;
        double score;
    };

    void enter(const Traits& traits, Plan plan) {
        fit_workers(plan, traits, budget_);
        Forecast f = forecast(traits, plan);
        // A batch should also end every minute or so.
        const double merge_seconds = f.seconds / (f.runs + 3) / 4;
        while (plan.is_on_disk && plan.batches < most_batches &&
               (f.disk > budget_.disk || merge_seconds > 60 * static_cast<double>(plan.batches))) {
            plan.batches *= 2;
            f = forecast(traits, plan);
        }
        if (f.memory > budget_.memory || f.disk > budget_.disk) {
            note({f.memory, f.disk}, f.memory <= budget_.memory);
            return;
        }
        const bool is_futile = f.seconds > hopeless_seconds && !traits.is_generated();
        const double growth = std::ranges::max(f.lengths) / std::max(f.lengths[0], 0x1p20);
        const double score =
            is_futile ? hopeless_seconds * (10 + std::log2(f.seconds) + 1000 * std::max(growth - 1, 0.0))
                      : f.seconds * (f.seconds > long_seconds && !plan.is_on_disk ? 10 : 1);
        if (!best_ || score < best_->score) {
            best_ = {std::move(plan), score};
        }
    }

    void note(Need need, bool has_memory) {
        if (need.disk <= budget_.disk) {
            if (!more_memory_ || need.memory < more_memory_->memory) {
                more_memory_ = need;
            }
            return;
        }
        std::optional<Need>& least = has_memory ? more_disk_ : more_of_both_;
        if (!least || need.disk < least->disk) {
            least = need;
        }
    }

    const Budget& budget_;
    std::optional<Entry> best_;
    std::optional<Need> more_memory_;
    std::optional<Need> more_disk_;
    std::optional<Need> more_of_both_;
};

}  // namespace

void fit_workers(Plan& plan, const Traits& traits, const Budget& budget) {
    // A buffer holds at least a record of any phase.
    const Levels levels = lay_out(traits, plan.cuts, Phase::last);
    size_t parts = 1;
    size_t least = 0;
    for (const Level& level : levels) {
        parts = std::max(parts, level.form == Form::generated ? 1 : level.parts());
        least = std::max({least, level.record_bytes(), size_t{plan.is_on_disk ? 1024U : 512U}});
    }
    // A thread is worth less than buffers that spare most writes, and small buffers in memory stay in the
    // cache.
    const size_t ample = std::max<size_t>(least, plan.is_on_disk ? 64 << 10 : 2 << 10);
    const size_t fair = std::max(least, ample / 8);
    const auto fits = [&](unsigned threads, size_t bytes) {
        plan.threads = threads;
        plan.buffer_bytes = Scatter::bytes_for(parts, bytes);
        return forecast(traits, plan).memory <= budget.memory;
    };
    if (!fits(1, least)) {
        return;
    }
    auto threads =
        static_cast<unsigned>(std::min<size_t>(budget.threads, std::max(parts, levels[0].parts())));
    while (threads > 1 && !fits(threads, fair)) {
        threads = threads * 3 / 4;
    }
    for (size_t bytes = ample; !fits(threads, bytes);) {
        bytes = std::max(least, bytes * 3 / 4);
    }
}

std::variant<Plan, Needs> choose_plan(const Problem& problem, const Budget& budget) {
    Contest contest(budget);
    for (const size_t depth : problem.depths()) {
        const Traits traits = problem.traits(depth);
        for (const Shape& shape : shapes_of(traits, depth, budget.list_bits)) {
            contest.enter(traits, shape);
        }
    }
    return contest.result();
}

}  // namespace lanewise::wagner
