// The first curves are of the thesis's family, d = -((g - 1/g) / 2)^4, where 16 divides every order. Few of
// those have a small point. The others are the twist of Suyama's family by Bernstein, Birkner and Lange,
// where 12 does, and which is as good. Its members are the multiples of (15, 378) on y^2 = x^3 - 9747x +
// 285714.
#include "analysis/factor/curves.hpp"

#include <algorithm>
#include <mutex>

#include "analysis/factor/kernels.hpp"
#include "arith/weierstrass.hpp"

namespace lanewise::factor {
namespace {

/// x and y as fractions, for g = 4, 8/5, 9/2, 9/8 and 11/8.
constexpr auto small_points = std::to_array<std::array<long, 4>>({{208, 105, 932, 2955},
                                                                  {20, 57, 320, 303},
                                                                  {756, 121, 348, 1573},
                                                                  {141, 68, 89856, 39049},
                                                                  {880, 1599, 5104, 4479}});

/// The exact coordinates of a multiple grow with its square, so the later ones are computed modulo n.
constexpr uint32_t exact_curves = 48;

struct Integers {
    using Number = Integer;
    static Integer add(const Integer& a, const Integer& b) { return a + b; }
    static Integer subtract(const Integer& a, const Integer& b) { return a - b; }
    static Integer multiply(const Integer& a, const Integer& b) { return a * b; }
};

/// Reduces a projective point modulo n, or to lowest terms if n is zero.
void shorten(Integer& x, Integer& y, Integer& z, const Integer& n) {
    const Integer content = n == 0 ? gcd(gcd(x, y), z) : Integer(1);
    for (Integer* coordinate : {&x, &y, &z}) {
        *coordinate = n == 0 ? *coordinate / content : arith::mod(*coordinate, n);
    }
}

CurvePoint family_member(uint32_t multiple, const Integer& n) {
    using Law = arith::Weierstrass<Integers>;
    const Integers integers;
    const Law law(integers, -9747, 285714);
    const Law::Point base = {15, 378, 1};
    Law::Point p = base;
    for (auto bit = std::bit_width(multiple) - 1; bit-- > 0;) {
        p = law.add(p, p);
        p = (multiple >> bit & 1) != 0 ? law.add(p, base) : p;
        shorten(p.x, p.y, p.z, n);
    }
    // Suyama's parameter is s / w.
    const Integer s = 213 * p.z - p.x;
    const Integer w = p.x + 3 * p.z;
    const Integer u_cubed = arith::power(s * s - 5 * w * w, 3);
    const Integer v_cubed = arith::power(4 * s * w, 3);
    const Integer below_x = (s - w) * (s + 5 * w) * (s * s + 5 * w * w);
    const Integer below_y = u_cubed + v_cubed;
    CurvePoint point = {288 * p.y * p.z * s * w * below_y, (u_cubed - v_cubed) * below_x, below_x * below_y};
    shorten(point[0], point[1], point[2], n);
    return point;
}

/// Signs are dropped: that adds a point of order 2 at most, or negates.
CurvePoint exact_point(uint32_t curve) {
    CurvePoint point;
    if (curve < small_points.size()) {
        const auto [x, below_x, y, below_y] = small_points[curve];
        point = {x * below_y, y * below_x, below_x * below_y};
    } else {
        point = family_member(curve + 1 - static_cast<uint32_t>(small_points.size()), 0);
    }
    return {abs(point[0]), abs(point[1]), abs(point[2])};
}

}  // namespace

const CurvePoint& curve_point(uint32_t curve, const Integer& n, CurvePoint& room) {
    if (curve >= exact_curves) {
        return room = family_member(curve + 1 - static_cast<uint32_t>(small_points.size()), n);
    }
    struct Exact {
        std::once_flag made;
        CurvePoint point;
        bool small;
    };
    static std::array<Exact, exact_curves> table;
    Exact& exact = table[curve];
    std::call_once(exact.made, [&] {
        exact.point = exact_point(curve);
        exact.small = arith::bit_length(std::ranges::max(exact.point)) <= small_coordinate_bits;
    });
    if (exact.small) {
        return exact.point;
    }
    for (size_t i = 0; i < room.size(); ++i) {
        room[i] = exact.point[i] % n;
    }
    return room;
}

}  // namespace lanewise::factor
