// Fp12 over any field Fp2 (Schwabe's thesis, section 5.3.1). Time depends on no value.
//
// A product is taken as one of polynomials in w, by Karatsuba's method and with nothing reduced. Only then
// are its upper coefficients folded down by w^6 = xi, and the six that remain are reduced. Inputs and results
// have one unit, and a result may be one of the inputs.
#pragma once

#include "crypto/pairing/field.hpp"

namespace lanewise::bn {

template <class F>
class Tower {
public:
    using Element = typename F::Element;
    using Wide = typename F::Wide;

    /// c[i] belongs to t^i = w^2i, and c[3 + i] to t^i w, as in a Value.
    struct Twelve {
        Element c[6];
    };

    /// c0 + c1 w + c3 w^3.
    struct Sparse {
        Element c0, c1, c3;
    };

    explicit Tower(const F& field) : f_(field) {}

    [[nodiscard]] Twelve one() const { return {{f_.one}}; }

    /// The power by p^6. In the cyclotomic subgroup it is the inverse.
    static void conjugate(Twelve& out, const Twelve& a) {
        for (size_t i = 0; i < 3; ++i) {
            out.c[i] = a.c[i];
            out.c[3 + i] = -a.c[3 + i];
        }
    }

    void multiply(Twelve& out, const Twelve& a, const Twelve& b) const {
        Wide even[6];
        Wide odd[6];
        Wide both[6];
        cubic_product(even, a.c, b.c);
        cubic_product(odd, a.c + 3, b.c + 3);
        cubic_product(both, halves_added(a).c, halves_added(b).c);
        join<5, 5>(out, even, odd, both);
    }

    /// Eighteen squares cost no more than the usual twelve products, and need no carry between sums.
    void square(Twelve& out, const Twelve& a) const {
        Wide even[6];
        Wide odd[6];
        Wide both[6];
        cubic_square(even, a.c);
        cubic_square(odd, a.c + 3);
        cubic_square(both, halves_added(a).c);
        join<5, 5>(out, even, odd, both);
    }

    void multiply(Twelve& a, const Sparse& b) const {
        Wide even[5];
        Wide odd[4];
        Wide both[4];
        for (size_t i = 0; i < 3; ++i) {
            f_.multiply(even[i], a.c[i], b.c0);
        }
        cubic_by_linear(odd, a.c + 3, b.c1, b.c3);
        cubic_by_linear(both, halves_added(a).c, b.c0 + b.c1, b.c3);
        join<3, 4>(a, even, odd, both);
    }

    /// In the cyclotomic subgroup, after Granger and Scott. With s = w^3 and a = A + B w + C w^2 over Fp2[s],
    /// it is (3 A^2 - 2 A') + (3 s C^2 + 2 B') w + (3 B^2 - 2 C') w^2, where ' negates s.
    void cyclotomic_square(Twelve& out, const Twelve& a) const {
        Wide wide[6];
        thrice_square(wide[0], wide[4], a.c[0], a.c[4]);
        thrice_square(wide[1], wide[5], a.c[3], a.c[2]);
        thrice_square(wide[2], wide[3], a.c[1], a.c[5]);
        f_.fold(wide[3], zero_, wide[3]);
        for (size_t i = 0; i < 3; ++i) {
            f_.lift(wide[i], -times<2>(a.c[i]));
            f_.lift(wide[3 + i], times<2>(a.c[3 + i]));
            f_.reduce(out.c[i], wide[i], out.c[3 + i], wide[3 + i]);
        }
    }

    /// The power by p^6 - 1, or zero for zero: the square of the conjugate, over the norm in Fp6.
    void conjugate_over(Twelve& out, const Twelve& a) const {
        Twelve conjugated;
        conjugate(conjugated, a);
        Twelve norm;
        multiply(norm, a, conjugated);
        invert_cubic(norm.c);
        square(out, conjugated);
        multiply(out, out, norm);
    }

private:
    struct Cubic {
        Element c[3];
    };

    LANEWISE_INLINE static Cubic halves_added(const Twelve& a) {
        return {{a.c[0] + a.c[3], a.c[1] + a.c[4], a.c[2] + a.c[5]}};
    }

    /// The five coefficients of a product, where product(out, i, j) multiplies sums of coefficients i and j,
    /// or just coefficients i if they are the same. d has room for one more.
    template <class Product>
    LANEWISE_INLINE static void cubic(Wide* d, Product product) {
        product(d[0], 0, 0);
        product(d[5], 1, 1);
        product(d[4], 2, 2);
        product(d[1], 0, 1);
        product(d[2], 0, 2);
        product(d[3], 1, 2);
        each_limb<Wide::length>([&](size_t k) LANEWISE_INLINE_LAMBDA {
            const auto low = d[0][k];
            const auto middle = d[5][k];
            const auto high = d[4][k];
            d[1][k] = d[1][k] - low - middle;
            d[2][k] = d[2][k] - low - high + middle;
            d[3][k] = d[3][k] - middle - high;
        });
    }

    LANEWISE_OUTLINED void cubic_product(Wide* d, const Element* a, const Element* b) const {
        cubic(d, [&](Wide& out, size_t i, size_t j) LANEWISE_INLINE_LAMBDA {
            i == j ? f_.multiply(out, a[i], b[i]) : f_.multiply(out, a[i] + a[j], b[i] + b[j]);
        });
    }

    LANEWISE_OUTLINED void cubic_square(Wide* d, const Element* a) const {
        cubic(d, [&](Wide& out, size_t i, size_t j)
                     LANEWISE_INLINE_LAMBDA { i == j ? f_.square(out, a[i]) : f_.square(out, a[i] + a[j]); });
    }

    /// The four coefficients of a (b0 + b1 t).
    LANEWISE_OUTLINED void cubic_by_linear(Wide* d, const Element* a, const Element& b0,
                                           const Element& b1) const {
        Wide middle;
        f_.multiply(d[0], a[0], b0);
        f_.multiply(middle, a[1], b1);
        f_.multiply(d[1], a[0] + a[1], b0 + b1);
        f_.multiply(d[2], a[2], b0);
        f_.multiply(d[3], a[2], b1);
        each_limb<Wide::length>([&](size_t k) LANEWISE_INLINE_LAMBDA {
            const auto shared = middle[k];
            d[1][k] = d[1][k] - d[0][k] - shared;
            d[2][k] = d[2][k] + shared;
        });
    }

    /// Karatsuba's last step, on polynomials in t with so many coefficients: the result is
    /// even + odd t + (both - even - odd) w. `even` has room for one more coefficient than `odd`.
    template <size_t Even, size_t Odd>
    LANEWISE_OUTLINED void join(Twelve& out, Wide* even, const Wide* odd, Wide* both) const {
        static_assert(Even <= Odd);
        each_limb<Wide::length>([&](size_t k) LANEWISE_INLINE_LAMBDA {
            auto below = odd[0][k];
            both[0][k] = both[0][k] - even[0][k] - below;
            LANEWISE_UNROLL
            for (size_t i = 1; i < Odd; ++i) {
                const auto next = odd[i][k];
                both[i][k] = i < Even ? both[i][k] - even[i][k] - next : both[i][k] - next;
                even[i][k] = i < Even ? even[i][k] + below : below;
                below = next;
            }
            even[Odd][k] = below;
        });
        for (size_t i = 0; i < 3; ++i) {
            if (3 + i <= Odd) {
                f_.fold(even[i], even[i], even[3 + i]);
            }
            if (3 + i < Odd) {
                f_.fold(both[i], both[i], both[3 + i]);
            }
            f_.reduce(out.c[i], even[i], out.c[3 + i], both[i]);
        }
    }

    /// 3 (x + y s)^2, where s^2 = xi.
    LANEWISE_OUTLINED void thrice_square(Wide& low, Wide& high, const Element& x, const Element& y) const {
        Wide top;
        f_.square(low, x);
        f_.square(top, y);
        f_.square(high, x + y);
        each_limb<Wide::length>([&](size_t k) LANEWISE_INLINE_LAMBDA {
            high[k] = times<3>(high[k] - low[k] - top[k]);
            low[k] = times<3>(low[k]);
            top[k] = times<3>(top[k]);
        });
        f_.fold(low, low, top);
    }

    /// The adjugate over the determinant.
    void invert_cubic(Element* a) const {
        Wide d[6];
        Wide e[3];
        for (size_t i = 0; i < 3; ++i) {
            f_.square(d[i], a[i]);
            f_.multiply(e[i], a[(i + 1) % 3], a[(i + 2) % 3]);
        }
        f_.fold(d[0], d[0], -e[0]);
        f_.fold(d[2], -e[2], d[2]);
        Element adjugate[3];
        f_.reduce(adjugate[0], d[0], adjugate[1], d[2]);
        f_.reduce(adjugate[2], d[1] - e[1]);

        cubic_product(d, a, adjugate);
        f_.fold(d[0], d[0], d[3]);
        Element determinant;
        f_.reduce(determinant, d[0]);
        f_.invert(determinant);
        f_.products(a[0], adjugate[0], determinant, a[1], adjugate[1], determinant);
        f_.product(a[2], adjugate[2], determinant);
    }

    const F& f_;
    Wide zero_ = {};
};

}  // namespace lanewise::bn
