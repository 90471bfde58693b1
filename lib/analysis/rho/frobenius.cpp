#include "analysis/rho/frobenius.hpp"

#include <cmath>

#include "analysis/rho/rules.hpp"

namespace lanewise::rho {
namespace {

using namespace arith;

/// Calls visit(weight, share) up to a weight.
template <class Visit>
void for_each_weight(const Weights& weights, size_t last, Visit visit) {
    double share = std::exp2(1 - static_cast<double>(weights.degree));
    for (size_t weight = 0; weight <= last; ++weight) {
        if (weight % 2 == weights.parity) {
            visit(weight, share);
        }
        share *= static_cast<double>(weights.degree - weight) / static_cast<double>(weight + 1);
    }
}

}  // namespace

double Weights::share_up_to(size_t cutoff) const {
    double sum = 0;
    for_each_weight(*this, cutoff, [&](size_t /*weight*/, double share) { sum += share; });
    return sum;
}

size_t Weights::cutoff_for(double bits) const {
    size_t cutoff = parity + 2;
    while (cutoff + 2 <= degree && share_up_to(cutoff) < std::exp2(-bits)) {
        cutoff += 2;
    }
    return cutoff;
}

double Weights::chance_of_one_step() const {
    std::array<double, frobenius_powers> shares = {};
    for_each_weight(*this, degree,
                    [&](size_t weight, double share) { shares[weight / 2 % frobenius_powers] += share; });
    double chance = 0;
    for (const double share : shares) {
        chance += share * share;
    }
    return chance;
}

Bits FrobeniusWalk::normal_x(const dlp::Element& point) const {
    return basis_.to_normal(Bits::of(point.u[0]));
}

size_t FrobeniusWalk::power(const dlp::Element& point) const {
    return least_frobenius_power + weight(point) / 2 % frobenius_powers;
}

Integer FrobeniusWalk::least_rotation(const dlp::Element& point) const {
    const Integer ones = power_of_two(field_.degree()) - 1;
    Integer x = normal_x(point).integer();
    Integer least = x;
    for (size_t i = 1; i < field_.degree(); ++i) {
        x = 2 * x % ones;
        least = std::min(least, x);
    }
    return least;
}

dlp::Instance ecc2k_130() {
    const auto hex = [](const char* digits) { return Integer(digits, 16); };
    const dlp::Group group = dlp::Group::binary(power_of_two(131) + 0b10'0000'0000'0111, 0, 1);
    const Integer order("680564733841876926932320129493409985129");
    return {group,
            group.point(hex("051C99BFA6F18DE467C80C23B98C7994AA"), hex("042EA2D112ECEC71FCF7E000D7EFC978BD")),
            group.point(hex("06C997F3E7F2C66A4A5D2FDA13756A37B1"), hex("04A38D11829D32D347BD0C0F584D546E9A")),
            order,
            {{order, 1}},
            {}};
}

}  // namespace lanewise::rho
