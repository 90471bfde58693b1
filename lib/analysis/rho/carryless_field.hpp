// Binary fields of any polynomial, with one element in each lane, on carry-less multiplication.
//
// A Multiplier has these members, beside the two of passes.hpp:
//   Word                             64 bits in each lane.
//   Wide, multiply(a, b), square(a)  A carry-less product in whatever layout suits; they add by ^.
//   low(wide), high(wide)            Its two words.
//   shift_down(high, low, count)     The word that begins at that bit of two, for a count below 64.
//   weight(word)                     How many bits each lane has set.
//   map(table, bytes, a, b)          Applies a linear map to two rows of numbers of so many bytes, in place.
//   mapped_together, layout          The length of those rows, and the form of the table.
#pragma once

#include "analysis/rho/rules.hpp"
#include "arith/lane_access.hpp"

namespace lanewise::rho {

/// The polynomial is z^m + g, and has as many limbs as an element.
template <class M, size_t Limbs>
class CarrylessField {
    using Wide = typename M::Wide;

public:
    using Multiplier = M;
    using Word = typename M::Word;
    static constexpr size_t lanes = sizeof(Word) / 8;
    static constexpr size_t limbs = Limbs;
    static constexpr size_t radix = 64;
    static constexpr size_t r_bits = 0;

    struct Number {
        Word limb[Limbs];
    };

    /// The reciprocal is z^2m over the polynomial, less z^m. It is g itself if g is of a low degree.
    LANEWISE_INLINE CarrylessField(const Number& polynomial, const Number& reciprocal)
        : tail_(polynomial), reciprocal_(reciprocal) {
        for (uint64_t top = arith::get_lane(polynomial.limb[Limbs - 1], 0); top > 1; top >>= 1) {
            ++top_bits_;
        }
        top_mask_ = Word{} + (pow2(top_bits_) - 1);
        tail_.limb[Limbs - 1] &= top_mask_;
        for (size_t i = 0; i < Limbs; ++i) {
            const uint64_t word = arith::get_lane(tail_.limb[i], 0);
            is_dense_ |= word != arith::get_lane(reciprocal.limb[i], 0) || (i > 0 && word != 0);
        }
    }

    [[nodiscard]] LANEWISE_INLINE size_t degree() const { return 64 * (Limbs - 1) + top_bits_; }

    [[nodiscard]] LANEWISE_INLINE static Number sum(Number a, const Number& b) {
        unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { a.limb[I] ^= b.limb[I]; });
        return a;
    }

    [[nodiscard]] LANEWISE_INLINE static Number select(Word mask, Number a, const Number& b) {
        unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            a.limb[I] = b.limb[I] ^ (mask & (a.limb[I] ^ b.limb[I]));
        });
        return a;
    }

    [[nodiscard]] LANEWISE_INLINE Number multiply(const Number& a, const Number& b) const {
        return reduce(product(a, b));
    }

    [[nodiscard]] LANEWISE_OUTLINED Number multiply_cold(const Number& a, const Number& b) const {
        return multiply(a, b);
    }

    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a) const {
        Double t;
        unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            const Wide wide = M::square(a.limb[I]);
            t.limb[2 * I] = M::low(wide);
            t.limb[2 * I + 1] = M::high(wide);
        });
        return reduce(t);
    }

    /// Turns m bits up by a count of each lane's own, from 1 to 63, and below m.
    [[nodiscard]] LANEWISE_INLINE Number rotate(const Number& a, Word count) const {
        Number turned;
        Word below = a.limb[Limbs - 1] << 1 << (63 - top_bits_);
        if constexpr (Limbs > 1) {
            below = M::shift_down(a.limb[Limbs - 1], a.limb[Limbs - 2], top_bits_);
        }
        unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            turned.limb[I] = a.limb[I] << count | below >> (64 - count);
            below = a.limb[I];
        });
        turned.limb[Limbs - 1] &= top_mask_;
        return turned;
    }

    // These two are for a single lane.

    [[nodiscard]] LANEWISE_INLINE static bool is_zero(const Number& a) {
        Word any{};
        unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { any |= a.limb[I]; });
        return any == 0;
    }

    /// a^(2^m - 2), by way of a^(2^k - 1) for each k that the bits of m - 1 begin with.
    [[nodiscard]] LANEWISE_INLINE Number invert(const Number& a) const {
        Number power = a;
        for (size_t bit = 8, k = 0; bit-- > 0; k = (degree() - 1) >> bit) {
            if (k != 0) {
                power = multiply_cold(square_cold(power, k), power);
                power = ((degree() - 1) >> bit) % 2 == 0 ? power : multiply_cold(square_cold(power, 1), a);
            }
        }
        return square_cold(power, 1);
    }

private:
    struct Double {
        Word limb[2 * Limbs];
    };

    [[nodiscard]] LANEWISE_OUTLINED Number square_cold(Number a, size_t times) const {
        for (; times > 0; --times) {
            a = square(a);
        }
        return a;
    }

    /// Karatsuba's: each pair of limbs takes one product.
    LANEWISE_INLINE static Double product(const Number& a, const Number& b) {
        Wide own[Limbs];
        Wide columns[2 * Limbs - 1] = {};
        unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            columns[2 * I] = own[I] = M::multiply(a.limb[I], b.limb[I]);
        });
        unrolled<Limbs * Limbs>([&]<size_t K>() LANEWISE_INLINE_LAMBDA {
            if constexpr (constexpr size_t i = K / Limbs, j = K % Limbs; i < j) {
                columns[i + j] = columns[i + j] ^ own[i] ^ own[j] ^
                                 M::multiply(a.limb[i] ^ a.limb[j], b.limb[i] ^ b.limb[j]);
            }
        });
        Double t = {};
        unrolled<2 * Limbs - 1>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            t.limb[I] ^= M::low(columns[I]);
            t.limb[I + 1] = M::high(columns[I]);
        });
        return t;
    }

    /// t over z^m.
    [[nodiscard]] LANEWISE_INLINE Number upper(const Double& t) const {
        Number a;
        unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            a.limb[I] = M::shift_down(t.limb[Limbs + I], t.limb[Limbs + I - 1], top_bits_);
        });
        return a;
    }

    /// a + b modulo z^m.
    [[nodiscard]] LANEWISE_INLINE Number lower(const Double& a, const Double& b) const {
        Number r;
        unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { r.limb[I] = a.limb[I] ^ b.limb[I]; });
        r.limb[Limbs - 1] &= top_mask_;
        return r;
    }

    /// Barrett's, which needs no correction here.
    [[nodiscard]] LANEWISE_INLINE Number reduce_any(const Double& t) const {
        const Number high = upper(t);
        return lower(t, product(sum(high, upper(product(high, reciprocal_))), tail_));
    }

    [[nodiscard]] LANEWISE_OUTLINED Number reduce_dense(Double t) const { return reduce_any(t); }

    /// With a g of one limb and less than half the degree, two folds by z^m = g leave nothing.
    [[nodiscard]] LANEWISE_INLINE Number reduce(const Double& t) const {
        if constexpr (Limbs == 1) {
            return reduce_any(t);
        } else {
            if (is_dense_) [[unlikely]] {
                return reduce_dense(t);
            }
            const Number high = upper(t);
            Double folded = {};
            unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                const Wide wide = M::multiply(high.limb[I], tail_.limb[0]);
                folded.limb[I] ^= M::low(wide);
                folded.limb[I + 1] = M::high(wide);
            });
            const Wide again = M::multiply(upper(folded).limb[0], tail_.limb[0]);
            folded.limb[0] ^= M::low(again);
            folded.limb[1] ^= M::high(again);
            return lower(t, folded);
        }
    }

    Number tail_;
    Number reciprocal_;
    Word top_mask_;
    size_t top_bits_ = 0;
    bool is_dense_ = false;
};

/// One lane on integer multiplication, for any CPU and for a GPU's threads.
struct PlainCarryless {
    using Word = uint64_t;
    static constexpr MapLayout layout = MapLayout::bytes;
    static constexpr size_t mapped_together = 1;

    struct Wide {
        Word low, high;

        LANEWISE_INLINE Wide operator^(const Wide& b) const { return {low ^ b.low, high ^ b.high}; }
    };

    LANEWISE_OUTLINED static Wide multiply(Word a, Word b) {
        const Word low = half_product(a, b);
        const Word high = half_product(a >> 32, b >> 32);
        const Word middle = half_product(a ^ a >> 32, b ^ b >> 32) ^ low ^ high;
        return {low ^ middle << 32, high ^ middle >> 32};
    }

    LANEWISE_INLINE static Wide square(Word a) { return {spread(a & 0xffff'ffff), spread(a >> 32)}; }
    LANEWISE_INLINE static Word low(const Wide& wide) { return wide.low; }
    LANEWISE_INLINE static Word high(const Wide& wide) { return wide.high; }

    LANEWISE_INLINE static Word shift_down(Word high, Word low, size_t count) {
        return low >> count | high << 1 << (63 - count);
    }

    LANEWISE_INLINE static Word weight(Word a) {
        a -= a >> 1 & 0x5555'5555'5555'5555;
        a = (a & 0x3333'3333'3333'3333) + (a >> 2 & 0x3333'3333'3333'3333);
        return ((a + (a >> 4)) & 0x0f0f'0f0f'0f0f'0f0f) * 0x0101'0101'0101'0101 >> 56;
    }

    template <class Number>
    LANEWISE_INLINE static void map(const uint64_t* table, size_t bytes, Number* a, Number* b) {
        *a = image_of(table, bytes, *a);
        *b = image_of(table, bytes, *b);
    }

    LANEWISE_INLINE static uint32_t signs(Word word) { return static_cast<uint32_t>(word >> 63); }

private:
    template <class Number>
    LANEWISE_OUTLINED static Number image_of(const uint64_t* table, size_t bytes, Number a) {
        constexpr size_t limbs = sizeof(Number) / 8;
        Number image = {};
        unrolled<8 * limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            if (I < 8 * (limbs - 1) || I < bytes) {
                const uint64_t* const entry =
                    table + (256 * I + (a.limb[I / 8] >> 8 * (I % 8) & 255)) * limbs;
                unrolled<limbs>([&]<size_t K>() LANEWISE_INLINE_LAMBDA { image.limb[K] ^= entry[K]; });
            }
        });
        return image;
    }

    /// Of the low halves. With three zeros between any two bits, at most eight ones meet, and no carry
    /// reaches the next bit that counts.
    LANEWISE_INLINE static Word half_product(Word a, Word b) {
        constexpr uint32_t fourths = 0x1111'1111;
        Word product = 0;
        unrolled<4>([&]<size_t K>() LANEWISE_INLINE_LAMBDA {
            Word part = 0;
            unrolled<4>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                part ^= (a & fourths << I) * (b & fourths << (4 + K - I) % 4);
            });
            product |= part & 0x1111'1111'1111'1111U << K;
        });
        return product;
    }

    LANEWISE_INLINE static Word spread(Word a) {
        a = (a | a << 16) & 0x0000'ffff'0000'ffff;
        a = (a | a << 8) & 0x00ff'00ff'00ff'00ff;
        a = (a | a << 4) & 0x0f0f'0f0f'0f0f'0f0f;
        a = (a | a << 2) & 0x3333'3333'3333'3333;
        return (a | a << 1) & 0x5555'5555'5555'5555;
    }
};

}  // namespace lanewise::rho
