#include "analysis/xl/exhaustive.hpp"

#include <algorithm>

#include "base/dispatch.hpp"

namespace lanewise::xl {

Exhaustive::Exhaustive(const System& system)
    : variables_(system.variables),
      job_variables_(std::min<size_t>(variables_, 28)),
      terms_(term_count(variables_)) {
    Random random;
    for (size_t e = 0; e < system.equations(); ++e) {
        const uint64_t sums = random();
        for (size_t t = 0; t < terms_.size(); ++t) {
            terms_[t] ^= system.polynomials[e][t] * sums;
        }
    }
}

void Exhaustive::run(uint64_t job, const std::function<bool(const Point&)>& visit) const {
    const uint64_t fixed = job << job_variables_ | pow2(variables_);
    const auto term = [&](size_t i, size_t j) { return terms_[term_index(std::min(i, j), std::max(i, j))]; };
    const auto with_fixed = [&](size_t i) {
        uint64_t sum = 0;
        for (uint64_t rest = fixed >> i << i; rest != 0; rest &= rest - 1) {
            sum ^= term(i, trailing_zeros(rest));
        }
        return sum;
    };
    Cube cube = {};
    cube.variables = std::max(job_variables_, Cube::least_variables);
    for (size_t i = 0; i < job_variables_; ++i) {
        for (size_t j = 0; j < job_variables_; ++j) {
            cube.quadratic[i][j] = i == j ? 0 : term(i, j);
        }
        cube.linear[i] = term(i, i) ^ with_fixed(i);
    }
    for (uint64_t rest = fixed; rest != 0; rest &= rest - 1) {
        cube.constant ^= with_fixed(trailing_zeros(rest));
    }

    Point point(variables_);
    auto visitor = [&](uint32_t bits) {
        for (size_t i = 0; i < variables_; ++i) {
            point[i] = (fixed | bits) >> i & 1;
        }
        return bits >> job_variables_ != 0 || visit(point);  // A small system is padded with idle variables.
    };
    cube.visitor = &visitor;
    cube.visit = [](void* which, uint32_t bits) { return (*static_cast<decltype(visitor)*>(which))(bits); };
    dispatch<Kernels>().search(cube);
}

}  // namespace lanewise::xl
