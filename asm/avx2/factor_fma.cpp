// Factoring in doubles, for numbers of up to 52 bits. A product takes 9 instructions, and 25 in integer
// limbs.
#include "analysis/factor/make_kernels.hpp"
#include "avx2/lanes.hpp"

namespace lanewise::avx2 {
namespace {

/// The ring of arith/lazy_ring.hpp, with R = 1. A tight number is an integer of magnitude at most (n + 1) /
/// 2, and all are tight but a `sum`. Only the modulus comes and goes as an integer.
class DoubleRing {
public:
    using Word = arith::Several<Lanes::Vec, 4>;
    static constexpr size_t lanes = sizeof(Word) / 8;
    static constexpr size_t radix = 52;
    static constexpr size_t bits = radix;
    static constexpr size_t spacing = 1;

    struct Number {
        Word limb[1];
    };

    LANEWISE_INLINE explicit DoubleRing(const Number& n)
        : modulus_(n),
          n_(from_integer(n)),
          inverse_(each([&](size_t i) LANEWISE_INLINE_LAMBDA { return 1.0 / at(n_, i); })) {}

    [[nodiscard]] LANEWISE_INLINE const Number& modulus() const { return modulus_; }

    /// The result is only good as a factor of a product with `plain`.
    [[nodiscard]] LANEWISE_INLINE static Number from_integer(const Number& integer) {
        return each([&](size_t i) LANEWISE_INLINE_LAMBDA {
            return as<Doubles>(integer.limb[0].part[i] | as<uint64_t>(two_52)) - two_52;
        });
    }

    /// The least residue of a tight number.
    [[nodiscard]] LANEWISE_INLINE Number to_integer(const Number& a) const {
        return each([&](size_t i) LANEWISE_INLINE_LAMBDA {
            const Doubles x = at(a, i) < 0 ? at(a, i) + at(n_, i) : at(a, i);
            return as<Lanes::Vec>(x + two_52) & (pow2(radix) - 1);
        });
    }

    [[nodiscard]] LANEWISE_INLINE static Number plain(uint16_t value) {
        return each([&](size_t) LANEWISE_INLINE_LAMBDA { return _mm256_set1_pd(value); });
    }

    [[nodiscard]] LANEWISE_INLINE Number half() const {
        return each([&](size_t i) LANEWISE_INLINE_LAMBDA { return (at(n_, i) + 1) / 2; });
    }

    [[nodiscard]] LANEWISE_INLINE Number multiply(const Number& a, const Number& b) const {
        return each([&](size_t i) LANEWISE_INLINE_LAMBDA { return product(at(a, i), at(b, i), i); });
    }

    [[nodiscard]] LANEWISE_OUTLINED Number multiply_cold(const Number& a, const Number& b) const {
        return multiply(a, b);
    }

    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a) const { return multiply(a, a); }

    /// One more in the exponent makes a factor of 2.
    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a, const Word& doubling) const {
        return each([&](size_t i) LANEWISE_INLINE_LAMBDA {
            const auto factor = as<Doubles>((doubling.part[i] << 52) + as<uint64_t>(1.0));
            return product(at(a, i) * factor, at(a, i), i);
        });
    }

    [[nodiscard]] LANEWISE_INLINE static Number sum(const Number& a, const Number& b) {
        return each([&](size_t i) LANEWISE_INLINE_LAMBDA { return at(a, i) + at(b, i); });
    }

    [[nodiscard]] LANEWISE_INLINE Number difference(const Number& a, const Number& b) const {
        return each([&](size_t i) LANEWISE_INLINE_LAMBDA { return tight(at(a, i) - at(b, i), i); });
    }

    LANEWISE_INLINE static void copy_unless_zero(Number& to, const Number& from) {
        to =
            each([&](size_t i) LANEWISE_INLINE_LAMBDA { return at(from, i) == 0 ? at(to, i) : at(from, i); });
    }

private:
    using Doubles = __m256d;

    static constexpr double two_52 = 0x1p52;

    LANEWISE_INLINE static Doubles at(const Number& a, size_t i) { return as<Doubles>(a.limb[0].part[i]); }

    template <class Make>
    LANEWISE_INLINE static Number each(Make make) {
        return {{Word::generate([&](size_t i) LANEWISE_INLINE_LAMBDA { return as<Lanes::Vec>(make(i)); })}};
    }

    /// For an integer below 2^53, and below 2^51 n. A sum with 1.5 * 2^52 has no room for a fraction.
    [[nodiscard]] LANEWISE_INLINE Doubles tight(Doubles x, size_t i) const {
        const Doubles rounder = _mm256_set1_pd(1.5 * two_52);
        return _mm256_fnmadd_pd(_mm256_fmadd_pd(x, at(inverse_, i), rounder) - rounder, at(n_, i), x);
    }

    /// With factors of at most n + 1, `high` is at most 2^104 and `low` at most 2^50. The quotient is off by
    /// less than 1.5. So what is left is an integer below 2^53, and no step towards it rounds.
    [[nodiscard]] LANEWISE_INLINE Doubles product(Doubles a, Doubles b, size_t i) const {
        const Doubles high = a * b;
        const Doubles low = _mm256_fmsub_pd(a, b, high);
        const Doubles quotient =
            _mm256_round_pd(high * at(inverse_, i), _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
        return tight(_mm256_fnmadd_pd(quotient, at(n_, i), high) + low, i);
    }

    Number modulus_;
    Number n_;
    Number inverse_;
};

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::factor {

constinit const FactorKernels FactorKernels::avx2_fma = make_factor_kernels<avx2::Lanes, avx2::DoubleRing>();

}  // namespace lanewise::factor
