#include "analysis/factor/wide.hpp"

#include <vector>

#include "analysis/factor/methods.hpp"

namespace lanewise::factor {
namespace {

/// Numbers may be negative, and products are shorter than n.
struct WideRing {
    using Number = Integer;
    using Word = uint64_t;
    static constexpr size_t spacing = 1;

    const Integer& n;

    static Integer plain(uint16_t value) { return value; }
    static Integer sum(const Integer& a, const Integer& b) { return a + b; }
    static Integer difference(const Integer& a, const Integer& b) { return a - b; }

    [[nodiscard]] Integer half() const { return (n + 1) / 2; }
    [[nodiscard]] Integer multiply(const Integer& a, const Integer& b) const { return a * b % n; }
    [[nodiscard]] Integer multiply_cold(const Integer& a, const Integer& b) const { return multiply(a, b); }
    [[nodiscard]] Integer square(const Integer& a, Word doubling = 0) const {
        return (a * a << doubling) % n;
    }

    static void copy_unless_zero(Integer& to, const Integer& from) {
        if (from != 0) {
            to = from;
        }
    }
};

}  // namespace

Integer run_wide(const Program& program, const Integer& n, uint32_t curve) {
    const WideRing ring{n};
    if (program.method == Method::fermat) {
        return arith::power_mod(ring.half(), n - 1, n);
    }
    std::vector<Multiple<WideRing>> multiples(program.multiples);
    if (program.method == Method::p_minus_one) {
        return gcd(Methods<WideRing>::p_minus_one(ring, program, {multiples.data()}), n);
    }
    CurvePoint room;
    const auto& [x, y, z] = curve_point(curve, n, room);
    Edwards<WideRing>::Point point = {x, y, z, 0};
    return gcd(Methods<WideRing>::ecm(ring, program, point, {multiples.data()}), n);
}

}  // namespace lanewise::factor
