// Time for statistics.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <utility>

namespace lanewise {

/// The time-stamp counter, or nanoseconds where there is none.
[[nodiscard]] inline std::uint64_t ticks() {
#ifdef __x86_64__
    __builtin_ia32_lfence();
    return __builtin_ia32_rdtsc();
#else
    const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
    return static_cast<std::uint64_t>(now.count());
#endif
}

class Stopwatch {
public:
    /// The seconds since it was made, or since the last lap.
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(Clock::now() - start_).count();
    }

    /// The same, and it starts again.
    double lap() {
        const Clock::time_point before = std::exchange(start_, Clock::now());
        return std::chrono::duration<double>(start_ - before).count();
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
};

/// Adds the time that it lives to an account, if there is one.
class Charge {
public:
    explicit Charge(double* account) : account_(account) {
        if (account != nullptr) {
            watch_.emplace();
        }
    }
    Charge(const Charge&) = delete;
    Charge& operator=(const Charge&) = delete;
    ~Charge() {
        if (watch_) {
            *account_ += watch_->seconds();
        }
    }

private:
    double* account_;
    std::optional<Stopwatch> watch_;
};

}  // namespace lanewise
