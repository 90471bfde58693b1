#include "analysis/rho/chapter.hpp"

#include <cmath>
#include <numbers>

#include "analysis/dlp/plant.hpp"
#include "curves/standard.hpp"

namespace lanewise::rho::chapter {
namespace {

using arith::Integer;

Integer hex(const char* digits) {
    return Integer(digits, 16);
}

dlp::Search subgroup(const Integer& p, arith::Polynomial f, const Integer& order,
                     const Integer& cofactor = 1) {
    const dlp::Group group = {p, std::move(f)};
    dlp::Draws draws(0);
    const dlp::Element base = dlp::random_generator(group, cofactor, draws);
    return {group, base, base, order, false, true};
}

Curve p256() {
    const curves::Curve nist = curves::standard_curve("P-256");
    const Integer& p = nist.p;
    return {"P-256",
            2,
            subgroup(p, {nist.coefficients[1], p - 3, 0, 1}, nist.order),
            subgroup(p,
                     {hex("bf48939a8b2b63078c8fad095d0baa47754c7805b6022f874433deced11564c8"),
                      hex("66e804d50014ed8e60e40605f02fe9ea837303b70ecf0970371f2d6d2363cd52"), 0, 1},
                     0xe90be19dae3, hex("11936e10445457c77c386e821d7d33dfa90e48b84913dd87d9fe4a")),
            6,
            7,
            1129,
            1185};
}

Curve bn254() {
    const Integer u = -(Integer(1) << 62) - (Integer(1) << 55) - 1;
    const Integer p = (((36 * u + 36) * u + 24) * u + 6) * u + 1;
    return {"BN254",
            6,
            subgroup(p, {2, 0, 0, 1}, p - 6 * u * u),
            subgroup(p, {3, 0, 0, 1}, 106004118251293,
                     hex("629d2e3ea0f2cd7a88ac3fddb5c295adbfa6500e54cd84b4acef")),
            7,
            8,
            1030,
            1296};
}

/// The small subgroup is on its quadratic twist.
Curve generic1271() {
    const Integer p = arith::power_of_two(127) - 1;
    const arith::Polynomial f = {hex("504351f67810efacf06e3a6e5c532f0"),
                                 hex("44642d7b9e492be2e3c4f8a36f0c4236"),
                                 hex("63d7b6834f8a4f3dbdbd141ce55ea675"),
                                 hex("1a237f07b8bb79aeba5011c3fa697d2d"),
                                 0,
                                 1};
    return {"Generic1271",
            2,
            subgroup(p, f, hex("3ffffffffffffffec502d50a172915f8ff05d475cbe908e2f4f8f50b1d6c42e3")),
            subgroup(p, {p - f[0], f[1], p - f[2], f[3], 0, 1}, 0xf0a300db,
                     hex("44160621f918b14d0fc9011fab6fc84a76624037140b0732607e4099")),
            24,
            28,
            986,
            1043};
}

Curve buhler_koblitz() {
    const Integer p = ((arith::power_of_two(63) - 27443) << 64) + 1;
    return {"4GLV127-BK",
            10,
            subgroup(p, {17, 0, 0, 0, 0, 1},
                     hex("3fffffffffff94cd4661a0e5a59cb9080d244e988d519ba2a4239c9a8b868def")),
            subgroup(p, {4, 0, 0, 0, 0, 1}, 18555354662591,
                     hex("3cad8aaf78dc027da2b7c80cfa7943ff5c9b19dbf72e38d93784d")),
            30.2,
            34.2,
            1398,
            1765};
}

}  // namespace

std::array<Curve, 4> curves() {
    return {p256(), bn254(), generic1271(), buhler_koblitz()};
}

std::optional<uint64_t> check_interval(unsigned automorphisms) {
    switch (automorphisms) {
        case 2:
            return 70'000;
        case 6:
            return 600'000;
        case 10:
            return 1'000'000;
        default:
            return std::nullopt;
    }
}

double steps(double order, unsigned automorphisms, double indices, double herd, unsigned d) {
    return std::sqrt(std::numbers::pi * order / (2 * automorphisms * (1 - 1 / indices))) +
           herd * std::exp2(d) / 2;
}

double fruitless_steps(double count, double chance) {
    return std::expm1((count + 1) * std::log1p(-chance)) / chance + count + 1;
}

double fruitful_share(const Curve& curve) {
    const auto alpha = static_cast<double>(check_interval(curve.automorphisms).value_or(0));
    const double r = pow2(index_bits);
    const double lost = fruitless_steps(alpha, std::pow(curve.automorphisms * r, -2));
    return curve.step_products * (alpha - lost) / (alpha * curve.step_products + curve.doubling_products) *
           (r - 1) / r;
}

}  // namespace lanewise::rho::chapter
