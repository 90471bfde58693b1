#include "analysis/factor/levels.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace lanewise::factor {
namespace {

struct Wheel {
    uint32_t step;
    uint32_t babies;  ///< Half of the residues that are prime to the step.
};

constexpr auto wheels = std::to_array<Wheel>({{30, 4},
                                              {42, 6},
                                              {90, 12},
                                              {150, 20},
                                              {210, 24},
                                              {330, 40},
                                              {630, 72},
                                              {1050, 120},
                                              {2310, 240},
                                              {6930, 720},
                                              {11550, 1200}});

/// A multiple takes 6 products, and 4 more if it is used. A pair takes one, if either of its numbers is
/// prime.
double second_stage_cost(Wheel wheel, double b2) {
    const double giants = b2 / wheel.step;
    const double composite = 1 - std::min(1.0, wheel.step / (2 * wheel.babies * (std::log(b2) - 1)));
    return wheel.step + 4.0 * wheel.babies + 10 * giants +
           giants * wheel.babies * (1 - composite * composite);
}

Wheel best_wheel(uint32_t b2) {
    return std::ranges::min(wheels, {}, [=](Wheel wheel) { return second_stage_cost(wheel, b2); });
}

/// Dickman's function: the share of the numbers near x that have no prime above x^(1/u).
double dickman(double u) {
    constexpr size_t steps = 32;
    constexpr size_t end = 24 * steps;
    // u rho(u) is the integral of rho from u - 1 to u, which loses no precision.
    static const std::vector<double> table = [] {
        std::vector<double> rho(steps + 1, 1.0);
        for (size_t i = steps + 1; i <= end; ++i) {
            double sum = rho[i - steps] / 2;
            for (size_t j = i - steps + 1; j < i; ++j) {
                sum += rho[j];
            }
            rho.push_back(sum / (static_cast<double>(i) - 0.5));
        }
        return rho;
    }();
    const double place = std::clamp(u * steps, 0.0, end - 1.0);
    const auto below = static_cast<size_t>(place);
    return std::lerp(table[below], table[below + 1], place - static_cast<double>(below));
}

}  // namespace

uint32_t giant_step(uint32_t b2) {
    return best_wheel(b2).step;
}

double cost_of(Level level) {
    constexpr double overhead = 180;
    const auto [method, b1, b2] = levels[level];
    if (method == Method::fermat) {
        return overhead;
    }
    const double products_per_bit = method == Method::ecm ? 8.3 : 1.3;
    return overhead + products_per_bit * b1 * std::numbers::log2e + second_stage_cost(best_wheel(b2), b2);
}

/// A group's order is as smooth as a random number that is shorter by `advantage`. Those two figures are
/// fitted to measured rates, and a test holds the result against the kernels.
double chance_of(Level level, double bits) {
    constexpr size_t slices = 8;
    const auto [method, b1, b2] = levels[level];
    const double advantage = method == Method::ecm ? 4.0 : 0.5;
    const double first = std::log2(b1);
    const double order = (bits - advantage) / first;
    const double range = std::log(std::clamp(order, 1.0, std::log2(b2) / first));
    double chance = dickman(order);
    for (size_t i = 0; i < slices; ++i) {
        chance += range / slices * dickman(order - std::exp(range * (static_cast<double>(i) + 0.5) / slices));
    }
    return std::min(chance, 0.9);
}

}  // namespace lanewise::factor
