// The field of analysis/rho/field.hpp for one GPU thread. Its carries are never left pending.
#pragma once

#include "cuda/ring.hpp"

namespace lanewise::gpu {

template <size_t Limbs>
class WalkField : Ring<Limbs> {
    using Base = Ring<Limbs>;

public:
    using Base::modulus;
    using Base::sum;
    using typename Base::Number;
    using typename Base::Word;

    LANEWISE_INLINE explicit WalkField(const Number& p) : Base(p) {}

    /// The host only runs it in tests, where small code matters more.
    [[nodiscard]] LANEWISE_INLINE Number multiply(const Number& a, const Number& b) const {
#ifdef __CUDA_ARCH__
        return Base::multiply(a, b);
#else
        return Base::multiply_cold(a, b);
#endif
    }

    template <class... Numbers>
    [[nodiscard]] LANEWISE_INLINE Number dot(const Number& a, const Number& b, const Numbers&... more) const {
        if constexpr (sizeof...(more) == 0) {
            return multiply(a, b);
        } else {
            return reduced(sum(multiply(a, b), dot(more...)), multiple<2>());
        }
    }

    [[nodiscard]] LANEWISE_INLINE Number leave(const Number& a) const { return multiply(Base::plain(1), a); }
    [[nodiscard]] LANEWISE_INLINE Number plain_square(const Number& a) const { return multiply(a, leave(a)); }
    [[nodiscard]] LANEWISE_INLINE static Number tidy(const Number& a) { return a; }
    [[nodiscard]] LANEWISE_INLINE static Word low(const Number& a) {
        return a.limb[0] | Word{a.limb[1]} << 32;
    }

    template <size_t K>
    [[nodiscard]] LANEWISE_INLINE Number difference(const Number& a, const Number& b) const {
        Number result = sum(a, multiple<K>());
        subtract(result, b);
        return result;
    }

    template <size_t K>
    [[nodiscard]] LANEWISE_INLINE Number canonical(const Number& a) const {
        if constexpr (K == 1) {
            return a;
        } else {
            return canonical<K / 2>(reduced(a, multiple<K / 2>()));
        }
    }

    [[nodiscard]] LANEWISE_INLINE static Number select(Word mask, const Number& a, const Number& b) {
        return mask != 0 ? a : b;
    }

    /// For a below 2p.
    [[nodiscard]] LANEWISE_INLINE bool is_zero(const Number& a) const {
        const Number rest = canonical<2>(a);
        uint32_t any = 0;
        unrolled<Limbs>([&]<size_t I>() { any |= rest.limb[I]; });
        return any == 0;
    }

    /// R^2 / a, by Fermat's theorem. All threads have the same p, and so take the same branches.
    [[nodiscard]] LANEWISE_INLINE Number invert(const Number& a) const {
        Number exponent = modulus();
        subtract(exponent, Base::plain(2));
        Number power = a;
        bool begun = false;
        for (size_t i = 0; i < 32 * Limbs; ++i, exponent = sum(exponent, exponent)) {
            const bool bit = exponent.limb[Limbs - 1] >> 31 != 0;
            if (begun) {
                power = Base::multiply_cold(power, power);
                power = bit ? Base::multiply_cold(power, a) : power;
            }
            begun |= bit;
        }
        return power;
    }

private:
    template <size_t K>
    [[nodiscard]] LANEWISE_INLINE Number multiple() const {
        if constexpr (K == 1) {
            return modulus();
        } else {
            const Number half = multiple<K / 2>();
            return sum(half, half);
        }
    }

    /// Returns whether it has borrowed.
    LANEWISE_INLINE static bool subtract(Number& a, const Number& b) {
        Carry carry;
        unrolled<Limbs>([&]<size_t I>() { a.limb[I] = carry.subtract<I != 0>(a.limb[I], b.limb[I]); });
        return carry.subtract<true>(0, 0) != 0;
    }

    /// Less the bound, unless it is below that.
    [[nodiscard]] LANEWISE_INLINE static Number reduced(const Number& a, const Number& bound) {
        Number less = a;
        return subtract(less, bound) ? a : less;
    }
};

}  // namespace lanewise::gpu
