#include "analysis/dlp/searches.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

/// Miller's function of a point of order n, at another. It has zeros and poles only at multiples of the
/// first, and there the result is zero.
Integer miller(const Group& group, const Element& point, const Integer& n, const Element& at) {
    const Integer& p = group.p;
    Integer above = 1;
    Integer below = 1;
    const auto add = [&](const Element& a, const Element& b) {
        Element sum = group.add(a, b);
        const Integer run = a.u[0] - at.u[0];
        above = mod(above * (sum.is_zero() ? run : at.v[0] - a.v[0] - group.slope(a, b) * run), p);
        below = sum.is_zero() ? below : mod(below * (sum.u[0] - at.u[0]), p);
        return sum;
    };
    Element multiple = point;
    for (size_t bit = bit_length(n) - 1; bit-- > 0;) {
        above *= above;
        below *= below;
        multiple = add(multiple, multiple);
        if (has_bit(n, bit)) {
            multiple = add(multiple, point);
        }
    }
    return below == 0 ? below : divide_mod(above, below, p);
}

}  // namespace

bool are_dependent(const Search& search) {
    const auto& [group, base, target, n, is_interval, is_sure] = search;
    const Integer there = miller(group, base, n, target);
    const Integer back = miller(group, target, n, base);
    return there == 0 || back == 0 || there + back == group.p;
}

}  // namespace lanewise::dlp
