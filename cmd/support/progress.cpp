#include "support/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

namespace lanewise::cli {
namespace {

using namespace std::chrono_literals;

void draw(const std::string& line) {
    (void)std::fputs(fmt::format("\r{}\x1b[K", line).c_str(), stderr);
}

}  // namespace

std::string format_bytes(double bytes) {
    constexpr std::array units = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) {
        bytes /= 1024;
    }
    return fmt::format("{:.{}f} {}", bytes, unit == 0 ? 0 : 1, units[unit]);
}

Progress::Progress(Unit unit, std::optional<std::uint64_t> total, bool quiet)
    : unit_(unit), total_(total), enabled_(!quiet && isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
    erase();
}

void Progress::erase() {
    if (std::exchange(shown_, false)) {
        draw("");
    }
}

void Progress::advance(std::uint64_t amount, std::string_view note) {
    if (!enabled_) {
        return;
    }
    const Clock::time_point now = Clock::now();
    if (!start_) {
        start_ = now;
        next_update_ = now + 1s;
    }
    done_ += amount;
    if (now < next_update_) {
        return;
    }
    next_update_ = now + 200ms;
    const auto done = static_cast<double>(done_);
    const double rate = done / std::chrono::duration<double>(now - *start_).count();
    const auto show = [&](double count) {
        return unit_ == Unit::bytes ? format_bytes(count) : fmt::format("{:.0f}", count);
    };
    std::string line = fmt::format("{}, {}/s", show(done), show(rate));
    if (total_ && *total_ >= done_ && done_ != 0) {
        const auto total = static_cast<double>(*total_);
        const auto seconds = std::llround((total - done) / rate);
        line =
            fmt::format("{:3.0f}%  {}, {}:{:02} left", 100 * done / total, line, seconds / 60, seconds % 60);
    }
    draw(fmt::format("{}{}{}", line, note.empty() ? "" : "; ", note));
    shown_ = true;
}

}  // namespace lanewise::cli
