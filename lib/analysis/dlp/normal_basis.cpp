#include "analysis/dlp/normal_basis.hpp"

#include "analysis/dlp/draws.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

/// w^k + w^-k, for t = w + 1 / w. That w may lie in the quadratic extension.
Bits lucas(const Gf2m& field, const Bits& t, const Integer& k) {
    std::array<Bits, 2> pair = {Bits{}, t};
    for (size_t i = bit_length(k); i-- > 0;) {
        const size_t bit = has_bit(k, i) ? 1 : 0;
        pair[1 - bit] = field.multiply(pair[0], pair[1]) ^ t;
        pair[bit] = field.square(pair[bit]);
    }
    return pair[0];
}

/// Whether the powers of 2 and their negatives are all the residues modulo 2m + 1 but zero.
bool has_optimal_basis(size_t m) {
    size_t order = 1;
    for (size_t power = 2; power != 1 && power != 2 * m; power = 2 * power % (2 * m + 1)) {
        ++order;
    }
    return order == m;
}

/// w + 1 / w, for a w of order 2m + 1. It lies in a group of 2^m - 1 or 2^m + 1 elements.
Bits optimal_element(const Gf2m& field, Draws& draws) {
    const size_t order = 2 * field.degree() + 1;
    const Integer size = power_of_two(field.degree());
    for (;;) {
        const Bits b = lucas(field, Bits::of(draws.below(size)), (size + 1) / order);
        if (!b.is_zero() && lucas(field, b, order).is_zero()) {
            return b;
        }
    }
}

}  // namespace

NormalBasis::NormalBasis(const Gf2m& field) {
    const size_t m = field.degree();
    for (Draws draws(0); to_normal.columns.empty();) {
        auto& conjugates = to_polynomial.columns;
        conjugates = {has_optimal_basis(m) ? optimal_element(field, draws)
                                           : Bits::of(draws.below(power_of_two(m)))};
        while (conjugates.size() < m) {
            conjugates.push_back(field.square(conjugates.back()));
        }
        to_normal = to_polynomial.inverse().value_or(LinearMap{});
    }
}

}  // namespace lanewise::dlp
