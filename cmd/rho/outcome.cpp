#include "rho/outcome.hpp"

#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "support/console.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {

Outcome::Outcome(dlp::Solver& solver, const dlp::Walk& walk) {
    const Stopwatch watch;
    try {
        log = solver.run(walk);
    } catch (const rho::Interruption& interruption) {
        unfinished = interruption.status;
    }
    steps = solver.steps();
    seconds = watch.seconds();
}

void Outcome::announce(const dlp::Instance& instance, bool json, const nlohmann::ordered_json& more) const {
    if (json) {
        nlohmann::ordered_json line = {
            {"format", "lanewise-logarithm/1"},
            {"status", log ? "solved" : (unfinished ? "unfinished" : "no_solution")},
            {"log", log ? nlohmann::ordered_json(arith::to_hex(*log)) : nullptr},
            {"steps", steps},
            {"seconds", seconds}};
        line.update(more);
        print(to_line(line));
    } else if (log) {
        print(log->get_str() + '\n');
    }
    if (!log && !unfinished) {
        fail(Fault::rejected, "the target is no multiple of the generator{}",
             instance.interval ? " in that interval" : "");
    }
}

std::string describe(const rho::Status& status) {
    const auto steps = static_cast<double>(status.steps);
    return fmt::format("{:.3g} steps ({:.0f}% of the mean) and {} points", steps,
                       100 * steps / status.expected, status.points);
}

std::string describe(const rho::Status& status, double seconds, double later_steps) {
    const double rate = static_cast<double>(status.fresh_steps) / seconds;
    return rate == 0 ? describe(status)
                     : fmt::format("{}, {:.3g}/s, {}", describe(status), rate,
                                   format_time_left((status.steps_left() + later_steps) / rate));
}

}  // namespace lanewise::cli
