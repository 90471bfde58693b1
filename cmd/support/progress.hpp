// A line of progress on a terminal, for work that lasts more than a second.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace lanewise::cli {

/// Such as "1.5 GiB".
[[nodiscard]] std::string format_bytes(double bytes);

/// It shows nothing unless standard error is a terminal, and erases itself. Use it from one thread at a time.
class Progress {
public:
    enum class Unit { bytes, items };

    Progress(Unit unit, std::optional<std::uint64_t> total, bool quiet);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// The clock starts with the first call. The note ends the line.
    void advance(std::uint64_t amount, std::string_view note = "");

    /// Makes way for a message, until the next update.
    void erase();

private:
    using Clock = std::chrono::steady_clock;

    Unit unit_;
    std::optional<std::uint64_t> total_;
    bool enabled_;
    bool shown_ = false;
    std::uint64_t done_ = 0;
    std::optional<Clock::time_point> start_;
    Clock::time_point next_update_;
};

}  // namespace lanewise::cli
