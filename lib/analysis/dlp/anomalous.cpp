// Modulo p^2, p times a point lies in the kernel of reduction, where the logarithm is a quotient. It is read
// off the slope between the point and its multiple by p - 1, which are opposite only modulo p. That fails
// just for the canonical lift of the curve, and then the next lift is tried.
#include "analysis/dlp/searches.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

/// The group's law holds modulo p^2 as long as no denominator is a multiple of p, and none is below p times
/// the point.
Integer kernel_value(const Group& lifted, const Element& point, const Integer& p) {
    const Integer x = -point.u[0];
    const Integer& rough = point.v[0];
    const Integer error = (x * x + lifted.f[1]) * x + lifted.f[0] - rough * rough;
    const Element exact = lifted.point(x, rough + divide_mod(error, 2 * rough, lifted.p));
    const Element last = lifted.multiply(p - 1, exact);
    return divide_mod((last.u[0] - exact.u[0]) / p, last.v[0] - exact.v[0], p);
}

}  // namespace

Integer anomalous(const Search& search) {
    const Integer& p = search.group.p;
    if (search.target.is_zero()) {
        return 0;
    }
    // With a = 0, a change of b alone would stay canonical; with b = 0, one of a alone. So they take turns.
    Group lifted = {p * p, search.group.f};
    for (size_t attempt = 0;; lifted.f[attempt++ % 2] += p) {
        if (const Integer unit = kernel_value(lifted, search.base, p); unit != 0) {
            return divide_mod(kernel_value(lifted, search.target, p), unit, p);
        }
    }
}

}  // namespace lanewise::dlp
