#include "analysis/rho/measure.hpp"

#include <atomic>
#include <map>

#include "analysis/rho/point_store.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"

namespace lanewise::rho {
namespace {

/// The steps that a trail has taken after it first came to the cycle.
uint64_t steps_lost(const Campaign& campaign, const Trap& trap) {
    std::map<uint64_t, uint64_t> first_visits;
    std::optional<Position> position = campaign.position_at(campaign.start(trap.seed));
    for (uint64_t age = 0; position && age < trap.age && campaign.advance(*position); ++age) {
        const auto [visit, is_first] =
            first_visits.emplace(fingerprint_of(position->heading.key, position->heading.mark), age + 1);
        if (!is_first) {
            return trap.age - visit->second;
        }
    }
    return 0;
}

}  // namespace

Speed measure_speed(const Campaign& campaign, const Pace& pace, const EngineMaker& maker, double seconds) {
    std::atomic<uint64_t> steps = 0;
    std::optional<Stopwatch> watch;
    uint64_t first_tick = 0;
    Speed speed{};
    const auto deliver = [&](const Haul& haul) {
        steps += haul.steps;
        return true;
    };
    const auto poll = [&] {
        if (!watch) {
            watch.emplace();
            first_tick = ticks();
            steps = 0;
            return true;
        }
        const auto taken = static_cast<double>(steps);
        speed = {taken / watch->seconds(), static_cast<double>((ticks() - first_tick) * pace.herds) / taken};
        return watch->seconds() < seconds;
    };
    (void)work_shift(Course(campaign), {pace, 0, {}}, maker, deliver, poll);
    return speed;
}

Sample sample_solve(Search search, const Plan& plan, const Pace& pace, const EngineMaker& maker) {
    dlp::Draws draws(~plan.seed);
    const Integer planted = draws.below(search.size);
    search.target = search.group.multiply(planted, search.base);
    const Campaign campaign(search, plan);
    const Course course(campaign);
    Herd herd(course, pace, draws.word(), {}, maker);
    PointStore store(UINT64_MAX);
    Harvest harvest;
    std::optional<Integer> found;
    for (; !found; harvest.records.clear()) {
        herd.run(harvest);
        for (const Record& record : harvest.records) {
            const std::optional<uint64_t> earlier = store.add(record);
            found = earlier && !found ? campaign.resolve(*earlier, record.seed) : found;
        }
    }
    if (*found != planted) {
        fail(Fault::system,
             "the logarithm that was found is not the one that was planted; please report this");
    }
    herd.check(harvest);
    Sample sample = {.discarded = harvest.discarded};
    for (const Trap& trap : harvest.traps) {
        sample.trapped += steps_lost(campaign, trap);
    }
    sample.fruitful = harvest.steps - sample.discarded - sample.trapped;
    return sample;
}

}  // namespace lanewise::rho
