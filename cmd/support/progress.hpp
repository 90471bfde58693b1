// A line of progress on a terminal, for work that lasts more than a second.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace lanewise::cli {

/// Such as "1.5 GiB".
[[nodiscard]] std::string format_bytes(double bytes);

inline constexpr double seconds_in_a_year = 365.25 * 86400;

/// Such as "40 seconds", "2.5 hours" or "3.1e+22 years".
[[nodiscard]] std::string format_duration(double seconds);

/// Such as "about 2.5 hours left".
[[nodiscard]] std::string format_time_left(double seconds);

/// It shows nothing unless standard error is a terminal, and erases itself. Use it from one thread at a time.
class Progress {
public:
    static constexpr std::string_view bytes = "bytes";

    /// The unit is a plural, and must outlive this.
    Progress(std::string_view unit, std::optional<std::uint64_t> total, bool quiet);

    /// For work that counts nothing.
    explicit Progress(bool quiet) : Progress("", std::nullopt, quiet) {}

    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Also writes the line as a message so often, from now on, even if quiet or to no terminal.
    void log_every(std::optional<double> seconds);

    /// A pipe lies between a rank of MPI and the terminal. So one logs each minute, unless told otherwise.
    void log_if_launched(bool is_launched);

    /// The clock starts with the first call. Until something is done, it shows the time. The note ends the
    /// line.
    void advance(std::uint64_t amount, std::string_view note = "");

    /// For a line of another kind. It asks for that only when an update is due.
    void show(const std::function<std::string()>& line);

    /// Makes way for a message, until the next update.
    void erase();

private:
    using Clock = std::chrono::steady_clock;

    void start_clock();
    [[nodiscard]] std::string counts() const;

    std::string_view unit_;
    std::optional<std::uint64_t> total_;
    bool quiet_;
    bool enabled_;
    bool shown_ = false;
    std::uint64_t done_ = 0;
    std::optional<Clock::time_point> start_;
    Clock::time_point next_update_;
    std::optional<double> log_seconds_;
    Clock::time_point logged_;
};

}  // namespace lanewise::cli
