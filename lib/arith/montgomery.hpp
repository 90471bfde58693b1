// Montgomery arithmetic with a modulus of its own in each lane. Time depends on no value.
//
// A number is `limbs` limbs of M::radix bits, with at least four bits to spare: for R = 2^(limbs * radix),
// each modulus n is odd and below R / 16. So a product of two numbers below 4n is below 2n, with no final
// subtraction.
//
// The multiplier M has these members:
//   Word                           A uint64_t, or a vector of them.
//   Sum                            What a column of products adds up in.
//   add_product(low, high, a, b)   Adds a * b to `low`; if M::splits, its part beyond the radix to `high`.
//   low_product(a, b)              a * b modulo 2^radix.
#pragma once

#include <type_traits>

#include "arith/lane_access.hpp"
#include "arith/words.hpp"
#include "base/ct.hpp"

namespace lanewise::arith {

struct ScalarMultiplier {
    using Word = uint64_t;
    using Sum = uint128_t;
    static constexpr size_t radix = 60;
    static constexpr bool splits = false;

    LANEWISE_INLINE static void add_product(Sum& low, Sum& /*high*/, Word a, Word b) { low += Sum{a} * b; }
    LANEWISE_INLINE static Word low_product(Word a, Word b) { return a * b % pow2(radix); }
};

/// 1 / n modulo 2^radix. Newton's iteration doubles the correct bits, of which the odd n itself has three.
template <class M>
LANEWISE_INLINE typename M::Word inverse_of_limb(typename M::Word n) {
    typename M::Word inverse = n;
    for (size_t bits = 3; bits < M::radix; bits *= 2) {
        inverse = M::low_product(inverse, 2 - M::low_product(n, inverse));
    }
    return inverse;
}

/// For moduli of up to Bits bits.
template <class M, size_t Bits>
class Montgomery {
public:
    using Word = typename M::Word;
    static constexpr size_t lanes = sizeof(Word) / 8;
    static constexpr size_t radix = M::radix;
    static constexpr size_t limbs = ceil_div(Bits + 4, radix);
    static constexpr size_t r_bits = limbs * radix;

    struct Number {
        Word limb[limbs];

        LANEWISE_INLINE void set(size_t lane, Words value) {
            each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
                set_lane(limb[i], lane, value.at_bit(i * radix) & limb_mask);
            });
        }

        /// Writes the low `size` words of one lane.
        LANEWISE_INLINE void get(uint64_t* out, size_t size, size_t lane) const {
            __builtin_memset(out, 0, 8 * size);
            for (size_t i = 0, bit = 0; i < limbs && bit < 64 * size; ++i, bit += radix) {
                const uint64_t value = get_lane(limb[i], lane);
                out[bit / 64] |= value << bit % 64;
                if (bit / 64 + 1 < size) {
                    out[bit / 64 + 1] |= value >> 1 >> (63 - bit % 64);
                }
            }
        }
    };

    Montgomery() = default;

    LANEWISE_INLINE explicit Montgomery(const Number& n)
        : n_(n), minus_inverse_(0 - inverse_of_limb<M>(n.limb[0])) {}

    [[nodiscard]] LANEWISE_INLINE const Number& modulus() const { return n_; }

    /// a * b / R, below 2n if a * b is below nR.
    [[nodiscard]] Number multiply(const Number& a, const Number& b) const { return multiply_inline(a, b); }

    [[nodiscard]] LANEWISE_INLINE Number multiply_inline(const Number& a, const Number& b) const {
        Sum t[2 * limbs] = {};
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            each_limb([&](size_t j) LANEWISE_INLINE_LAMBDA {
                M::add_product(t[i + j], t[i + j + 1], a.limb[i], b.limb[j]);
            });
            reduce_column(t + i);
        });
        return carried(t + limbs);
    }

    /// a^2 / R, and twice that in the lanes where `doubling` is 1 and not 0. It is below 2a^2 / R + 2n.
    [[nodiscard]] LANEWISE_INLINE Number square(const Number& a, Word doubling) const {
        Sum t[2 * limbs] = {};
        if constexpr (M::splits) {
            // A factor has no room for another bit, so the sums are doubled.
            each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
                add_row_above(t, a, i, a.limb[i]);
                t[2 * i] += t[2 * i];
                t[2 * i + 1] += t[2 * i + 1];
                M::add_product(t[2 * i], t[2 * i + 1], a.limb[i], a.limb[i]);
            });
            each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { reduce_column(t + i); });
            each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { t[limbs + i] <<= doubling; });
        } else {
            each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
                const Word factor = a.limb[i] << doubling;
                M::add_product(t[2 * i], t[2 * i + 1], factor, a.limb[i]);
                add_row_above(t, a, i, factor + factor);
                reduce_column(t + i);
            });
        }
        return carried(t + limbs);
    }

    /// The sum as integers, which must be below R.
    [[nodiscard]] LANEWISE_INLINE static Number add_lazily(const Number& a, const Number& b) {
        Word t[limbs];
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA { t[i] = a.limb[i] + b.limb[i]; });
        return carried(t);
    }

    // These two take and give numbers below 2n.
    [[nodiscard]] Number add(const Number& a, const Number& b) const {
        return subtract(add_lazily(a, b), add_lazily(n_, n_));
    }
    [[nodiscard]] Number subtract(const Number& a, const Number& b) const {
        return wrapped_difference(a, b, add_lazily(n_, n_));
    }

    /// a / R, below n, for any a.
    [[nodiscard]] Number leave(const Number& a) const {
        return wrapped_difference(multiply(a, {{Word{} + 1}}), n_, n_);
    }

    [[nodiscard]] LANEWISE_INLINE static Number select(Word mask, const Number& if_set,
                                                       const Number& if_clear) {
        Number result;
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            result.limb[i] = if_clear.limb[i] ^ (mask & (if_set.limb[i] ^ if_clear.limb[i]));
        });
        return result;
    }

protected:
    using Sum = typename M::Sum;
    static constexpr uint64_t limb_mask = pow2(radix) - 1;

    // A column holds up to 3 * limbs whole products, or 4 * limbs halves that are then doubled.
    static_assert(M::splits ? 8 * limbs < pow2(64 - radix)
                            : 3 * limbs < pow2(8 * sizeof(Sum) / lanes - 2 * radix));

    /// Unrolled while the code stays small.
    template <class Body>
    LANEWISE_INLINE static void each_limb(Body body) {
        if constexpr (limbs <= 20) {
            unrolled<limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { body(I); });
        } else {
            for (size_t i = 0; i < limbs; ++i) {
                body(i);
            }
        }
    }

    template <class T>
    LANEWISE_INLINE static Word low_word(T sum) {
        if constexpr (std::is_same_v<T, Word>) {
            return sum;
        } else {
            return static_cast<Word>(sum);
        }
    }

    LANEWISE_INLINE static void add_row_above(Sum* t, const Number& a, size_t i, Word factor) {
        each_limb([&](size_t j) LANEWISE_INLINE_LAMBDA {
            if (j > i) {
                M::add_product(t[i + j], t[i + j + 1], factor, a.limb[j]);
            }
        });
    }

    /// Adds the multiple of n that clears the limb at t, and carries the rest of that column.
    LANEWISE_INLINE void reduce_column(Sum* t) const {
        const Word multiple = M::low_product(low_word(t[0]), minus_inverse_);
        // A low half that only rounds the column up need not be computed.
        const Sum rounded = t[0] + limb_mask;
        each_limb([&](size_t j)
                      LANEWISE_INLINE_LAMBDA { M::add_product(t[j], t[j + 1], multiple, n_.limb[j]); });
        t[1] += (M::splits ? rounded : t[0]) >> radix;
    }

    /// The top limb keeps all that is carried into it.
    template <class T>
    LANEWISE_INLINE static Number carried(const T* columns) {
        Number result;
        T sum{};
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            sum = (sum >> radix) + columns[i];
            result.limb[i] = i + 1 < limbs ? low_word(sum) & limb_mask : low_word(sum);
        });
        return result;
    }

    /// a - b, plus `fix` where that is negative.
    LANEWISE_INLINE static Number wrapped_difference(const Number& a, const Number& b, const Number& fix) {
        Number result;
        Word borrow{};
        each_limb([&](size_t i) LANEWISE_INLINE_LAMBDA {
            const Word limb = a.limb[i] - b.limb[i] - borrow;
            result.limb[i] = limb & limb_mask;
            borrow = limb >> 63;
        });
        if constexpr (lanes == 1) {
            borrow = ct::barrier(borrow);
        }
        result = add_lazily(result, select(0 - borrow, fix, {}));
        result.limb[limbs - 1] = result.limb[limbs - 1] & limb_mask;
        return result;
    }

private:
    Number n_;
    Word minus_inverse_;
};

}  // namespace lanewise::arith
