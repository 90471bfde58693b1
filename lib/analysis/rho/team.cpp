#include "analysis/rho/team.hpp"

#include <mutex>
#include <thread>

#include "analysis/rho/wire.hpp"
#include "base/stopwatch.hpp"

namespace lanewise::rho {
namespace {

/// A message's first word. The leader sends the first three.
enum : uint64_t { begin_shift, end_shift, go_home, points_found, walks_saved };

constexpr double seconds_between_reports = 0.005;

/// A blocking call of MPI would spin, and take a core from the walks.
Message receive(Team& team) {
    for (;; std::this_thread::sleep_for(std::chrono::microseconds(200))) {
        if (std::optional<Message> message = team.poll()) {
            return std::move(*message);
        }
    }
}

void tell_all(Team& team, uint64_t word) {
    for (size_t rank = 1; rank < team.size(); ++rank) {
        team.send(rank, {word});
    }
}

void follow_shift(Team& team, const Workers& workers, Reader order) {
    const Search search = order.search();
    const Campaign campaign(search, order.plan());
    Shift shift = {{order.word(), order.word(), order.word(), order.word()}, order.word(), {}};
    shift.pace.herds = lesser(shift.pace.herds, workers.force.herds);
    std::ranges::copy(order.rest(), std::back_inserter(shift.saved));

    std::mutex mutex;
    Haul unsent;
    const auto deliver = [&](const Haul& haul) {
        const std::scoped_lock lock(mutex);
        unsent.add(haul);
        return true;
    };
    Stopwatch since_report;
    const auto report = [&] {
        const std::scoped_lock lock(mutex);
        team.send(0, (Writer() << points_found << std::exchange(unsent, {})).words);
        since_report.lap();
    };
    const std::vector<uint64_t> saved = work_shift(Course(campaign), shift, workers.maker, deliver, [&] {
        if (since_report.seconds() > seconds_between_reports) {
            report();
        }
        return !team.poll();
    });
    report();
    team.send(0, (Writer() << walks_saved << saved).words);
}

}  // namespace

void follow(Team& team, const Workers& workers) {
    for (Message message = receive(team); message.words.at(0) == begin_shift; message = receive(team)) {
        follow_shift(team, workers, Reader(std::span(message.words).subspan(1)));
    }
}

void dismiss(Team& team) {
    tell_all(team, go_home);
}

std::vector<uint64_t> lead_shift(Team& team, const Course& course, const Shift& shift,
                                 const EngineMaker& maker, const std::function<bool(const Haul&)>& deliver,
                                 const std::function<bool()>& poll) {
    const Campaign& campaign = course.campaign;
    const Pace& pace = shift.pace;
    for (size_t rank = 1; rank < team.size(); ++rank) {
        Writer order;
        order << begin_shift << campaign.search() << campaign.plan();
        order << pace.herds << pace.walks << pace.check_interval << pace.slice_steps;
        order << dlp::scramble(shift.nonce) + rank << share_of(campaign, shift.saved, rank, team.size());
        team.send(rank, std::move(order.words));
    }
    const auto deliver_points = [&](const Message& report) {
        return deliver(Reader(std::span(report.words).subspan(1)).haul());
    };
    const std::span<const uint64_t> own = share_of(campaign, shift.saved, 0, team.size());
    std::vector<uint64_t> saved =
        work_shift(course, {pace, shift.nonce, {own.begin(), own.end()}}, maker, deliver, [&] {
            // It takes no more than a turn of each, so that it gets to its own duties.
            bool going = poll();
            for (size_t turn = 0; going && turn < 4 * team.size(); ++turn) {
                const std::optional<Message> message = team.poll();
                if (!message) {
                    break;
                }
                going = deliver_points(*message);
            }
            return going;
        });

    tell_all(team, end_shift);
    for (size_t working = team.size() - 1; working > 0;) {
        const Message message = receive(team);
        if (message.words.at(0) == points_found) {
            deliver_points(message);
        } else {
            saved.insert(saved.end(), message.words.begin() + 1, message.words.end());
            --working;
        }
    }
    return saved;
}

}  // namespace lanewise::rho
