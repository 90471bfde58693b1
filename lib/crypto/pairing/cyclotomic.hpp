// Powers in Fp12: the final exponentiation (Schwabe's thesis, section 5.3.3), and GT as a group. Time depends
// on no value.
#pragma once

#include "crypto/pairing/tower.hpp"

namespace lanewise::bn {

template <class F>
class Cyclotomic {
public:
    using Twelve = typename Tower<F>::Twelve;

    explicit Cyclotomic(const F& field) : f_(field), tower_(field) {
        for (size_t j = 0; j < 3; ++j) {
            f_.load_constants(factors_[j], 5, f_.curve.frobenius[j].at);
        }
    }

    void final_power(Twelve& a, pairing::Exponent exponent) const {
        tower_.conjugate_over(a, a);
        multiply(a, frobenius(a, 2));
        exponent == pairing::Exponent::exact ? exact_hard_part(a) : mcl_hard_part(a);
    }

    /// Whether a^(p^4 - p^2 + 1) = 1 and a^p = a^(6u^2), so that a^n = 1.
    [[nodiscard]] typename F::Masks is_in_gt(const Twelve& a) const {
        const Twelve second = frobenius(a, 2);
        Twelve left = frobenius(second, 2);
        multiply(left, a);
        const auto is_cyclotomic = equal(left, second);

        Twelve power = to_the_u(to_the_u(a));
        twice(power);
        left = power;
        twice(left);
        multiply(left, power);
        multiply(left, inverse(frobenius(a, 1)));
        const auto has_order_n = equal(left, identity());
        return F::masks([&](size_t lane) LANEWISE_INLINE_LAMBDA {
            return is_cyclotomic.lane[lane] & has_order_n.lane[lane];
        });
    }

    // The group of multiples.hpp, which writes a product as a sum.
    using Member = Twelve;
    static constexpr size_t rank = 4;

    [[nodiscard]] Twelve identity() const { return tower_.one(); }
    void twice(Twelve& a) const { tower_.cyclotomic_square(a, a); }
    void add(Twelve& a, const Twelve& b) const { multiply(a, b); }
    [[nodiscard]] Twelve image(const Twelve& a) const { return frobenius(a, 1); }

    [[nodiscard]] static Twelve inverse(const Twelve& a) {
        Twelve result;
        Tower<F>::conjugate(result, a);
        return result;
    }

private:
    void multiply(Twelve& a, const Twelve& b) const { tower_.multiply(a, a, b); }

    [[nodiscard]] typename F::Masks equal(const Twelve& a, const Twelve& b) const {
        Twelve difference;
        for (size_t i = 0; i < 6; ++i) {
            difference.c[i] = a.c[i] - b.c[i];
        }
        Value values[F::lanes];
        f_.store_items(values, difference.c);
        return F::masks([&](size_t lane) LANEWISE_INLINE_LAMBDA { return zero_mask(values[lane]); });
    }

    /// The power by p^times.
    [[nodiscard]] LANEWISE_OUTLINED Twelve frobenius(const Twelve& a, size_t times) const {
        Twelve r = a;
        for (size_t i = 0; i < 6 && times % 2 == 1; ++i) {
            F::conjugate(r.c[i]);
        }
        const auto* const factor = factors_[times - 1];
        f_.product(r.c[3], r.c[3], factor[0]);
        f_.products(r.c[1], r.c[1], factor[1], r.c[4], r.c[4], factor[2]);
        f_.products(r.c[2], r.c[2], factor[3], r.c[5], r.c[5], factor[4]);
        return r;
    }

    [[nodiscard]] LANEWISE_OUTLINED Twelve to_the_u(const Twelve& a) const {
        const PowerChain& chain = f_.curve.power;
        Twelve result = a;
        for (size_t round = 0; round < chain.repeats; ++round) {
            Twelve odd[4];
            odd[0] = result;
            for (size_t i = 1; i < chain.odd_powers; ++i) {
                if (i == 1) {
                    twice(result);
                }
                tower_.multiply(odd[i], odd[i - 1], result);
            }
            result = odd[chain.digits[0] / 2];
            for (size_t i = 1; i < chain.length; ++i) {
                twice(result);
                if (const std::int8_t digit = chain.digits[i]; digit > 0) {
                    multiply(result, odd[digit / 2]);
                } else if (digit < 0) {
                    multiply(result, inverse(odd[-digit / 2]));
                }
            }
        }
        return result;
    }

    /// By (p^4 - p^2 + 1) / n, as y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36 of Scott and others.
    LANEWISE_OUTLINED void exact_hard_part(Twelve& a) const {
        const Twelve first = to_the_u(a);
        const Twelve second = to_the_u(first);

        // Both hold the inverses of what the paper calls T0 and T1.
        Twelve t0 = to_the_u(second);
        multiply(t0, frobenius(t0, 1));
        twice(t0);
        multiply(t0, first);
        multiply(t0, frobenius(second, 1));
        multiply(t0, second);
        Twelve t1 = frobenius(first, 1);
        multiply(t1, second);
        multiply(t1, t0);
        multiply(t0, inverse(frobenius(second, 2)));
        twice(t1);
        multiply(t1, t0);
        twice(t1);
        tower_.multiply(t0, t1, a);
        twice(t0);
        multiply(t0, t1);

        t1 = inverse(t0);
        for (size_t times = 1; times <= 3; ++times) {
            multiply(t1, frobenius(a, times));
        }
        a = t1;
    }

    /// By 2u (6u^2 + 3u + 1) times that, after Fuentes-Castaneda, Knapp and Rodriguez-Henriquez.
    LANEWISE_OUTLINED void mcl_hard_part(Twelve& a) const {
        Twelve by_2u = to_the_u(a);
        twice(by_2u);
        Twelve by_6u = by_2u;
        twice(by_6u);
        multiply(by_6u, by_2u);
        Twelve by_6uu = to_the_u(by_6u);

        Twelve shared = to_the_u(by_6uu);  // It becomes the power by 12u^3 + 6u^2 + 6u.
        twice(shared);
        multiply(shared, by_6uu);
        multiply(shared, by_6u);
        Twelve less = inverse(by_2u);
        multiply(less, shared);

        multiply(by_6uu, shared);
        multiply(by_6uu, frobenius(less, 1));
        multiply(by_6uu, frobenius(shared, 2));
        multiply(less, inverse(a));
        multiply(by_6uu, frobenius(less, 3));
        multiply(a, by_6uu);
    }

    const F& f_;
    Tower<F> tower_;
    typename F::Element factors_[3][5];
};

}  // namespace lanewise::bn
