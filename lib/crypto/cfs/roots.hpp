// The roots of a polynomial f of small degree T that has them all in the field. Constant-time.
//
// The paper evaluates f at all 2^20 points. But f divides an affine polynomial, c + the sum of c_i x^(2^i)
// over i < T. Its roots are the solutions of a linear system over GF(2), and there are only 2^(T - 1) of
// them.
#pragma once

#include "arith/sliced_field.hpp"
#include "base/scratch.hpp"

namespace lanewise::cfs {

/// A monic polynomial at the same lanes of `points`.
template <class Block, class Coefficient, size_t T>
Block evaluate_monic(const Coefficient (&lower)[T], const Block& points) {
    Block value = points;
    for (size_t i = T - 1; i > 0; --i) {
        value += lower[i];
        value.set_product(value, points);
    }
    value += lower[0];
    return value;
}

template <class L, class F, size_t T>
class RootFinder {
public:
    using Element = typename F::Element;

    Element f[T];       ///< The lower coefficients.
    Element affine[T];  ///< c, c_0, ..., c_(T - 2) of the only such multiple with c_(T - 1) = 1.

    void find(Element* roots) {
        list_candidates();
        const auto zeros = evaluate_monic(f, points_).zeros();
        uint128_t left = uint128_t{zeros[1]} << 64 | zeros[0];
        left &= ~uint128_t{0} >> (128 - pow2(T - 1));
        for (size_t i = 0; i < T; ++i) {
            const uint128_t lowest = left & (0 - left);
            left ^= lowest;
            Block root = points_;
            root &= typename L::Vec{static_cast<uint64_t>(lowest), static_cast<uint64_t>(lowest >> 64)};
            roots[i] = root.total();
        }
    }

private:
    using Block = arith::Sliced<L, F>;
    static constexpr size_t m = F::m;
    static_assert(T <= 8);

    /// The affine polynomial without its constant.
    [[nodiscard]] Element linear_part(Element x) const {
        Element value = 0;
        for (size_t i = 1; i < T; ++i) {
            value ^= F::multiply(affine[i], x);
            x = F::multiply(x, x);
        }
        return value ^ x;
    }

    /// Puts the affine polynomial's roots in the first lanes of points_.
    void list_candidates() {
        // Each row has an element in its high half, and the image of that in its low half. The last image is
        // offset by c, so once it is eliminated, that row holds a root.
        for (size_t k = 0; k < m; ++k) {
            rows_[k] = pow2(32 + k) | linear_part(static_cast<Element>(pow2(k)));
        }
        rows_[m] = affine[0];
        for (size_t k = 0; k < m; ++k) {
            const uint64_t pivot = rows_[k] & (0 - rows_[k]) & 0xffffffff;
            for (size_t j = k + 1; j <= m; ++j) {
                rows_[j] ^= rows_[k] & ct::nonzero_mask(rows_[j] & pivot);
            }
            // A row whose image has vanished joins the kernel's basis, at the front.
            const uint64_t vanished = ~ct::nonzero_mask(pivot);
            for (size_t j = T - 1; j-- > 0;) {
                kernel_[j] =
                    ct::select(vanished, j == 0 ? rows_[k] >> 32 : kernel_[j - 1], k == 0 ? 0 : kernel_[j]);
            }
        }
        points_ = Block::splat(static_cast<Element>(rows_[m] >> 32));
        unrolled<T - 1>([&]<size_t J>() {
            Block term = Block::splat(static_cast<Element>(kernel_[J]));
            term &= L::template stride_bits<pow2(J)>();
            points_ += term;
        });
    }

    uint64_t rows_[m + 1];
    uint64_t kernel_[T - 1];
    Block points_;
};

}  // namespace lanewise::cfs
