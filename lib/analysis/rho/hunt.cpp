#include "analysis/rho/hunt.hpp"

#include <cmath>
#include <mutex>
#include <numbers>

#include "analysis/rho/point_store.hpp"
#include "base/stopwatch.hpp"

namespace lanewise::rho {
namespace {

/// Below so many steps, the other processes would take longer to start than to help.
constexpr double least_shared_steps = 0x1p22;

/// Where the herds bring their points. Any thread may call it.
class Collector {
public:
    Collector(const Campaign& campaign, uint64_t memory) : campaign_(campaign), store_(memory) {}

    /// Returns whether the search must go on. Trails are replayed outside the lock.
    bool add(const Haul& haul, Journal* journal) {
        const double length = haul.mean_length(campaign_.plan());
        std::vector<std::pair<uint64_t, uint64_t>> meetings;
        std::unique_lock lock(mutex_);
        steps_ += haul.steps;
        length_ += haul.length;
        for (const Record& record : haul.records) {
            if (const uint64_t earlier = store_.add(record, length).value_or(record.seed);
                earlier != record.seed) {
                meetings.emplace_back(earlier, record.seed);
            }
        }
        if (journal != nullptr) {
            journal->add(haul);
        }
        for (size_t i = 0; i < meetings.size() && !answer_; ++i) {
            lock.unlock();
            std::optional<Integer> k = campaign_.resolve(meetings[i].first, meetings[i].second);
            lock.lock();
            answer_ = k ? std::move(k) : std::move(answer_);
        }
        return !answer_ &&
               (campaign_.search().is_sure ||
                chance_of_missing(campaign_.search(), campaign_.plan(), store_.pairs()) > negligible_chance);
    }

    [[nodiscard]] bool is_open() { return add({}, nullptr); }

    /// With only its own counts.
    [[nodiscard]] Status status() {
        const std::scoped_lock lock(mutex_);
        return {.expected = 0, .steps = steps_, .points = store_.size(), .length = length_};
    }

    /// Once the threads have ended.
    [[nodiscard]] const std::optional<Integer>& answer() const { return answer_; }

private:
    const Campaign& campaign_;
    std::mutex mutex_;
    PointStore store_;
    uint64_t steps_ = 0;
    uint64_t length_ = 0;
    std::optional<Integer> answer_;
};

Plan settle_plan(const Hunt& hunt, const Search& search, const std::optional<Plan>& earlier) {
    if (!earlier) {
        return hunt.plan_for(search);
    }
    if (!honours(*earlier, search, hunt.wishes)) {
        fail(Fault::bad_input, "{}: its walk has other settings, {}; leave yours out, or name another file",
             hunt.journal->path(), earlier->flags());
    }
    return *earlier;
}

}  // namespace

/// The steps of a search follow Rayleigh's distribution.
double Status::steps_left() const {
    const double x = std::min(static_cast<double>(steps) / expected / (2 * std::numbers::inv_sqrtpi), 20.0);
    return expected * std::exp(x * x) * std::erfc(x);
}

Plan Hunt::plan_for(const Search& search) const {
    return make_plan(search, wishes, job ? std::nullopt : std::optional(force()));
}

Force Hunt::force() const {
    return {workers.force.herds * (team != nullptr ? team->size() : 1), workers.force.most_walks};
}

std::optional<Integer> Hunt::operator()(const Search& search) {
    const Journal::Past past = journal != nullptr ? journal->open(search) : Journal::Past{};
    steps += past.steps;
    if (past.answer) {
        return past.answer;
    }
    const Campaign campaign(search, settle_plan(*this, search, past.plan));
    const Plan& plan = campaign.plan();
    const Course course(campaign);
    Collector collector(campaign, wishes.memory);

    const bool shared = team != nullptr && expected_steps(search, plan) >= least_shared_steps;
    Shift shift = {make_pace(search, plan, wishes, shared ? force() : workers.force), 0, {}};
    const double expected =
        expected_steps(search, plan, static_cast<double>(shift.pace.herds * shift.pace.walks));
    shift.pace.herds = ceil_div(shift.pace.herds, shared ? team->size() : 1);
    if (journal != nullptr) {
        shift.saved = journal->resume(campaign, [&](const Haul& haul) { collector.add(haul, nullptr); });
    }

    const auto status = [&] {
        Status now = collector.status();
        now.expected = expected;
        now.fresh_steps = fresh_steps + now.steps - past.steps;
        return now;
    };
    const auto deliver = [&](const Haul& haul) { return collector.add(haul, journal); };
    bool wanted = true;
    while (wanted && collector.is_open()) {
        const Stopwatch shift_time;
        const auto poll = [&] {
            wanted = !watch || watch(status());
            return wanted && (journal == nullptr || shift_time.seconds() < checkpoint_seconds);
        };
        shift.nonce = dlp::scramble(dlp::scramble(plan.seed) + (job ? *job + 1 : 0)) + status().steps;
        shift.saved = shared ? lead_shift(*team, course, shift, workers.maker, deliver, poll)
                             : work_shift(course, shift, workers.maker, deliver, poll);
        if (journal != nullptr && collector.is_open()) {
            journal->checkpoint(campaign, shift.saved);
        }
    }
    const Status last = status();
    steps += last.steps - past.steps;
    fresh_steps = last.fresh_steps;
    if (collector.is_open()) {
        throw Interruption{last};
    }
    if (journal != nullptr) {
        journal->conclude(collector.answer());
    }
    return collector.answer();
}

}  // namespace lanewise::rho
