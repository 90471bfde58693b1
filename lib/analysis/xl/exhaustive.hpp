// Exhaustive search over GF(2), in jobs of a few milliseconds.
#pragma once

#include <functional>

#include "analysis/xl/system.hpp"

namespace lanewise::xl {

inline constexpr size_t most_searched_variables = 63;

class Exhaustive {
public:
    explicit Exhaustive(const System& system);

    [[nodiscard]] uint64_t jobs() const { return pow2(variables_ - job_variables_); }

    /// Visits the job's solutions until `visit` returns false, and hardly any other point.
    void run(uint64_t job, const std::function<bool(const Point&)>& visit) const;

private:
    size_t variables_;
    size_t job_variables_;

    /// Each bit is a random sum of the equations, since the first few alone may hold nearly everywhere.
    std::vector<uint64_t> terms_;
};

}  // namespace lanewise::xl
