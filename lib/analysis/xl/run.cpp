#include "analysis/xl/run.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/xl/tasks.hpp"
#include "base/append.hpp"

namespace lanewise::xl {
namespace {

/// The bits that any rank has set.
uint8_t of_any(Team& team, uint8_t flags) {
    for (const Bytes& theirs : team.gather({&flags, 1})) {
        flags |= theirs[0];
    }
    return flags;
}

}  // namespace

Run::Run(const System& input, const Controls& given, Checkpoint start)
    : controls(given), checkpoint(std::move(start)), input_(input) {
    if (const auto entry = checkpoint.entries.extract(checkpoint.subject)) {
        const size_t size = input.variables;
        for (ByteView rest = ByteView(entry.mapped()).subspan(8); rest.size() >= size;
             rest = rest.subspan(size)) {
            offer({rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(size)});
        }
    }
}

void Run::offer(const Point& point) {
    if (std::ranges::max(point) < input_.field->order && input_.holds_at(point)) {
        const std::lock_guard lock(mutex_);
        if (solutions_.emplace(as_text(point)).second && controls.team->size() > 1) {
            append(unshared_, point);
        }
        has_enough_ = solutions_.size() >= controls.most_solutions;
    }
}

std::vector<Point> Run::solutions() const {
    std::vector<Point> points(std::min(solutions_.size(), controls.most_solutions));
    auto next = solutions_.begin();
    for (Point& point : points) {
        append(point, *next++);
    }
    return points;
}

void Run::pool_solutions() {
    for (const Bytes& theirs : controls.team->gather(std::exchange(unshared_, {}))) {
        for (size_t at = 0; at < theirs.size(); at += input_.variables) {
            solutions_.emplace(&theirs[at], &theirs[at] + input_.variables);
        }
    }
    has_enough_ = solutions_.size() >= controls.most_solutions;
}

void Run::pulse(std::string_view step, double done, const std::function<void()>& note) {
    if (controls.show) {
        controls.show(step, done);
    }
    enum : uint8_t { stop = 1, store = 2 };
    const bool must_stop = controls.must_stop();
    const bool is_due = controls.save && since_save_.seconds() >= controls.save_seconds;
    const uint8_t flags = of_any(*controls.team, (must_stop ? stop : 0) | (is_due ? store : 0));
    if (flags != 0 && note) {
        note();
    }
    if ((flags & stop) != 0) {
        throw Interruption::stopped;
    }
    if (flags != 0) {
        save();
    }
}

void Run::save() {
    if (controls.save) {
        Bytes& entry = checkpoint.set_count(checkpoint.subject, solutions_.size());
        for (const std::string& point : solutions_) {
            append(entry, point);
        }
        controls.save(checkpoint);
        since_save_.lap();
    }
}

void Crew::pulse(std::string_view step, double done, const std::function<void()>& note) const {
    if (run.has_enough()) {
        throw Interruption::enough;
    }
    if (is_whole) {
        run.pulse(step, begin + share * done, note);
    } else if (run.controls.must_stop()) {
        throw Interruption::stopped;
    }
}

/// Steps of the golden ratio change every digit. In plain order, a system that rules out the first values of
/// its last variables would keep us there for ever.
void Jobs::take_turn(const Crew& crew, uint64_t turn) const {
    auto stride = static_cast<uint64_t>(uint128_t{count} * 0x9e3779b97f4a7c15 >> 64);
    while (std::gcd(stride, count) != 1) {
        ++stride;
    }
    job(crew, static_cast<uint64_t>((uint128_t{stride} * (turn + 1) + crew.run.controls.seed) % count));
    // Then the job may have ended early, and must not count as done.
    if (crew.run.has_enough()) {
        throw Interruption::enough;
    }
}

void Jobs::run(const Crew& crew) const {
    if (!crew.is_whole) {
        for (uint64_t turn = 0; turn < count; ++turn) {
            crew.pulse(step, 0);
            take_turn(crew, turn);
        }
        return;
    }
    size_t workers = 0;
    for (const Bytes& threads : crew.team().gather(Bytes(crew.threads()))) {
        workers += threads.size();
    }
    // A round ends with its slowest job, and nothing is saved within one.
    const bool is_long = seconds > 0.5 || count == 1;
    const uint64_t round = is_long ? 1 : workers * static_cast<uint64_t>(std::clamp(0.2 / seconds, 4.0, 1e5));
    const Key name = key();
    Checkpoint& checkpoint = crew.run.checkpoint;
    for (uint64_t first = checkpoint.count(name); first < count; first += round) {
        checkpoint.set_count(name, first);
        const double done = static_cast<double>(first) / expected;
        crew.pulse(step, done);
        if (is_long) {
            take_turn({crew.run, true, crew.begin + crew.share * done, crew.share / expected}, first);
        } else {
            run_round(crew.run, first, std::min(first + round, count));
        }
    }
    checkpoint.entries.erase(name);
}

void Jobs::run_round(Run& run, uint64_t first, uint64_t end) const {
    Team& team = *run.controls.team;
    uint8_t interruptions = 0;
    try {
        run_tasks(run.controls.threads, (end - first + team.size() - 1 - team.rank()) / team.size(),
                  [&](size_t task) {
                      const Crew alone = {run, false};
                      alone.pulse(step, 0);
                      take_turn(alone, first + task * team.size() + team.rank());
                  });
    } catch (const Interruption& why) {
        interruptions = static_cast<uint8_t>(pow2(static_cast<size_t>(why)));
    }
    run.pool_solutions();
    interruptions = of_any(team, interruptions) | (run.has_enough() ? 1 : 0);
    if (interruptions != 0) {
        throw static_cast<Interruption>(trailing_zeros(interruptions));
    }
}

}  // namespace lanewise::xl
