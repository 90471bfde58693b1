// Multiples of a different point in each lane, by secret digits in radix 16.
#pragma once

#include "crypto/curve25519/edwards.hpp"
#include "crypto/curve25519/kernels.hpp"

namespace lanewise::curve25519 {

/// The addends of 0, P, ..., 8P.
template <class F>
class Window {
public:
    using G = Edwards<F>;

    LANEWISE_OUTLINED void fill(const typename G::Point& point) {
        typename G::Point multiple = point;
        multiples_[0] = G::addend(G::identity());
        multiples_[1] = G::addend(point);
        for (size_t k = 2; k < size; ++k) {
            G::add(multiple, multiples_[1]);
            multiples_[k] = G::addend(multiple);
        }
    }

    /// It reads every entry.
    LANEWISE_OUTLINED void add_to(typename G::Point& p, typename F::M::Control digits, bool with_t) const {
        using M = typename F::M;
        const auto minus = M::bit_mask(digits >> 7);
        typename M::Control masks[size];
        LANEWISE_UNROLL
        for (size_t k = 1; k < size; ++k) {
            masks[k] = equal_mask<M>(digits & (minus_bit - 1), k);
        }
        const auto scan = [&](typename F::Factor G::Addend::*field) LANEWISE_INLINE_LAMBDA {
            return F::each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
                auto limb = (multiples_[0].*field).limb[i];
                LANEWISE_UNROLL
                for (size_t k = 1; k < size; ++k) {
                    limb = M::select(masks[k], (multiples_[k].*field).limb[i], limb);
                }
                return limb;
            });
        };
        const auto sum = scan(&G::Addend::sum);
        const auto difference = scan(&G::Addend::difference);
        p.t = F::select(minus, F::negate(p.t), p.t);
        G::add(p,
               {F::select(minus, difference, sum), F::select(minus, sum, difference), scan(&G::Addend::z),
                scan(&G::Addend::t)},
               with_t);
    }

private:
    static constexpr size_t size = pow2(window_bits - 1) + 1;

    typename G::Addend multiples_[size];
};

/// The sum of the terms' multiples, in block `block` of each. `out` may be one of their points.
template <class F>
void sum_multiples(PointBlock& out, const Term* terms, size_t count, size_t digits, size_t block,
                   size_t first) {
    using G = Edwards<F>;
    Window<F> windows[most_terms];
    for (size_t i = 0; i < count; ++i) {
        windows[i].fill(G::load(terms[i].points[block], first));
    }
    auto p = G::identity();
    for (size_t digit = digits; digit-- > 0;) {
        for (size_t i = 0; i < count; ++i) {
            windows[i].add_to(p, F::M::load_bytes(terms[i].scalars[block].at[digit] + first),
                              digit == 0 || i + 1 < count);
        }
        for (size_t i = 0; i < window_bits && digit != 0; ++i) {
            G::twice(p, i + 1 == window_bits);
        }
    }
    G::store(out, first, p);
}

}  // namespace lanewise::curve25519
