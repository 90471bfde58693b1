#include "analysis/rho/herd.hpp"

#include <algorithm>

#include "analysis/rho/frobenius_engines.hpp"
#include "base/fail.hpp"

namespace lanewise::rho {
namespace {

std::unique_ptr<Engine> make_cpu_engine(const Course& course, size_t slots) {
    if (course.campaign.plan().is_frobenius()) {
        return make_frobenius_engine(course.campaign, slots, faster_arithmetic(course.campaign, slots));
    }
    return std::make_unique<LaneEngine>(course, slots);
}

bool is_heading(const Campaign& campaign, const Heading<uint64_t>& heading) {
    const uint64_t entries = campaign.rules().entries;
    return campaign.plan().is_frobenius() ? heading.row == 0
                                          : heading.row < campaign.plan().automorphisms * entries &&
                                                heading.row % entries == heading.history % pow2(16);
}

}  // namespace

Starts::Starts(const Course& course, uint64_t first_seed)
    : campaign_(course.campaign),
      engine_(course, Campaign::pool_size),
      first_(first_seed - Campaign::pool_size) {}

bool Starts::load() {
    const std::vector<Element> starts = campaign_.starts(first_);
    if (!std::ranges::all_of(starts, [&](const Element& start) { return campaign_.is_regular(start); })) {
        return false;
    }
    for (size_t slot = 0; slot < starts.size(); ++slot) {
        engine_.put(slot, walker_at(campaign_, starts[slot], {}));
    }
    return true;
}

bool Starts::step() {
    for (size_t slot = 0; slot < Campaign::pool_size; ++slot) {
        engine_.steer(slot, campaign_.row_to_next_start(first_ + slot));
    }
    ignored_.clear();
    return engine_.run(ignored_).rounds != 0;
}

uint64_t Starts::next(std::span<uint64_t> walker) {
    for (; taken_ == Campaign::pool_size; first_ += Campaign::pool_size) {
        loaded_ = (loaded_ || load()) && step();
        taken_ = loaded_ ? 0 : taken_;
    }
    engine_.get(taken_, walker);
    return first_ + taken_++;
}

void check_saved_walks(const Campaign& campaign, std::span<const uint64_t> saved) {
    const size_t size = saved_head + walker_words(campaign);
    const Integer field_size = campaign.search().group.field_size();
    for (; saved.size() >= size; saved = saved.subspan(size)) {
        const std::span<const uint64_t> walker = saved.subspan(saved_head, size - saved_head);
        const Heading<uint64_t> heading = {walker[0], walker[1], 0, 0};
        const Element element = element_of(campaign, walker);
        if (!is_heading(campaign, heading) || std::ranges::max(element.u) >= field_size ||
            element.v_at(0) >= field_size ||
            !std::ranges::equal(walker, walker_at(campaign, element, heading))) {
            break;
        }
    }
    if (!saved.empty()) {
        fail(Fault::bad_input, "a saved walk is malformed");
    }
}

Herd::Herd(const Course& course, const Pace& pace, uint64_t first_seed, std::span<const uint64_t> saved,
           const EngineMaker& maker)
    : campaign_(course.campaign),
      pace_(pace),
      engine_(maker ? maker(campaign_, pace.walks) : make_cpu_engine(course, pace.walks)),
      starts_(course, first_seed),
      waiting_(saved.begin(), saved.end()),
      trails_(pace.walks),
      walker_(walker_words(campaign_)) {
    for (size_t slot = 0; slot < pace.walks; ++slot) {
        restart(slot);
    }
}

void Herd::restart(size_t slot) {
    if (waiting_.empty()) {
        trails_[slot] = {starts_.next(walker_), rounds_};
        engine_->put(slot, walker_);
        ++uncounted_starts_;
        return;
    }
    const std::span<const uint64_t> saved = std::span(waiting_).last(saved_head + walker_.size());
    trails_[slot] = {saved[0], rounds_ - saved[1]};
    engine_->put(slot, saved.subspan(saved_head));
    waiting_.resize(waiting_.size() - saved.size());
}

void Herd::run(Harvest& harvest) {
    for (const uint64_t end = harvest.steps + pace_.slice_steps; harvest.steps < end;) {
        arrivals_.clear();
        const Tally tally = engine_->run(arrivals_);
        rounds_ += tally.rounds;
        for (const auto& [slot, key, mark] : arrivals_) {
            if (mark != Arrival::stuck) {
                harvest.records.push_back({trails_[slot].seed, fingerprint_of(key, mark)});
                harvest.length += rounds_ - trails_[slot].birth;
            }
            restart(slot);
        }
        if (rounds_ - last_check_ >= pace_.check_interval) {
            check(harvest);
        }
        harvest.steps += tally.steps + std::exchange(uncounted_starts_, 0);
        harvest.discarded += tally.discarded;
    }
}

bool Herd::free(size_t slot) {
    engine_->get(slot, walker_);
    std::optional<Position> position = campaign_.position_at({element_of(campaign_, walker_)});
    position = position ? campaign_.way_out(*position) : position;
    if (position) {
        engine_->put(slot, walker_at(campaign_, position->place.element, position->heading));
    }
    return position.has_value();
}

void Herd::check(Harvest& harvest) {
    last_check_ = rounds_;
    const uint64_t oldest = 20 * campaign_.plan().trail_steps() + Campaign::longest_cycle;
    for (size_t slot = 0; slot < trails_.size(); ++slot) {
        Trail& trail = trails_[slot];
        const uint64_t age = rounds_ - trail.birth;
        if (campaign_.plan().cycles == Cycles::escape && age > Campaign::longest_cycle && free(slot)) {
            harvest.traps.push_back({trail.seed, age});
            trail.birth = rounds_;
        } else if (age > oldest) {
            restart(slot);
        }
    }
}

void Herd::save(std::vector<uint64_t>& saved) {
    saved.insert(saved.end(), waiting_.begin(), waiting_.end());
    for (size_t slot = 0; slot < trails_.size(); ++slot) {
        engine_->get(slot, walker_);
        saved.insert(saved.end(), {trails_[slot].seed, rounds_ - trails_[slot].birth});
        saved.insert(saved.end(), walker_.begin(), walker_.end());
    }
}

void check_engines(const Campaign& campaign, const EngineMaker& maker) {
    Plan plan = campaign.plan();
    if (plan.is_frobenius()) {
        plan.cutoff = static_cast<unsigned>(plan.weights().cutoff_for(5));
    } else {
        plan.mark_bits = 6;
    }
    const Campaign trial(campaign.search(), plan);
    const Course course(trial);
    Harvest harvest;
    Herd(course, {.herds = 1, .walks = 1024, .check_interval = UINT64_MAX, .slice_steps = 9000}, 0, {}, maker)
        .run(harvest);
    const auto is_true = [&](const Record& record) { return trial.record_of(record.seed) == record; };
    if (harvest.records.empty() || !std::ranges::all_of(harvest.records, is_true)) {
        fail(Fault::system,
             "the GPU's walks differ from the CPU's; please report this, and use another back end");
    }
}

}  // namespace lanewise::rho
