#include "support/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

#include "support/console.hpp"

namespace lanewise::cli {
namespace {

using namespace std::chrono_literals;

void draw(const std::string& line) {
    (void)std::fputs(fmt::format("\r{}\x1b[K", line).c_str(), stderr);
}

}  // namespace

std::string format_bytes(double bytes) {
    constexpr std::array units = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) {
        bytes /= 1024;
    }
    return fmt::format("{:.{}f} {}", bytes, unit == 0 ? 0 : 1, units[unit]);
}

std::string format_duration(double seconds) {
    constexpr std::array<std::pair<double, std::string_view>, 5> units = {
        {{seconds_in_a_year, "years"}, {86400, "days"}, {3600, "hours"}, {60, "minutes"}, {1, "seconds"}}};
    const auto& [length, name] = *std::find_if(units.begin(), units.end() - 1,
                                               [&](const auto& unit) { return seconds >= 2 * unit.first; });
    const double count = seconds / length;
    return fmt::format("{:.{}g} {}", count,
                       count >= 99.5 && count < 1e6 ? static_cast<int>(std::log10(count + 1)) + 1 : 2, name);
}

std::string format_time_left(double seconds) {
    return fmt::format("about {} left", format_duration(seconds));
}

Progress::Progress(std::string_view unit, std::optional<std::uint64_t> total, bool quiet)
    : unit_(unit), total_(total), quiet_(quiet), enabled_(!quiet && isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
    erase();
}

void Progress::erase() {
    if (std::exchange(shown_, false)) {
        draw("");
    }
}

void Progress::start_clock() {
    if (!start_) {
        start_ = logged_ = Clock::now();
        next_update_ = *start_ + 1s;
    }
}

void Progress::log_every(std::optional<double> seconds) {
    log_seconds_ = seconds;
    if (seconds) {
        start_clock();
    }
}

void Progress::log_if_launched(bool is_launched) {
    if (is_launched && !quiet_ && !log_seconds_) {
        log_every(60);
    }
}

void Progress::show(const std::function<std::string()>& line) {
    if (!enabled_ && !log_seconds_) {
        return;
    }
    start_clock();
    const Clock::time_point now = Clock::now();
    if (log_seconds_ && std::chrono::duration<double>(now - logged_).count() >= *log_seconds_) {
        logged_ = now;
        erase();
        report(line());
    }
    if (enabled_ && now >= next_update_) {
        next_update_ = now + 200ms;
        draw(line());
        shown_ = true;
    }
}

void Progress::advance(std::uint64_t amount, std::string_view note) {
    done_ += amount;
    show([&] { return fmt::format("{}{}{}", counts(), note.empty() ? "" : "; ", note); });
}

std::string Progress::counts() const {
    const double seconds =
        std::chrono::duration<double>(Clock::now() - start_.value_or(next_update_)).count();
    if (done_ == 0) {
        return "at work for " + format_duration(seconds);
    }
    const auto done = static_cast<double>(done_);
    const double rate = done / seconds;
    std::string line = unit_ == bytes ? fmt::format("{}, {}/s", format_bytes(done), format_bytes(rate))
                                      : fmt::format("{} {}, {:.3g}/s", done_, unit_, rate);
    if (!total_ || *total_ < done_) {
        return line;
    }
    const auto total = static_cast<double>(*total_);
    return fmt::format("{:3.0f}%  {}, {}", 100 * done / total, line, format_time_left((total - done) / rate));
}

}  // namespace lanewise::cli
