// Bitsliced arithmetic in a small binary field (Chou's thesis, section 2.3). All is constant-time.
#pragma once

#include "arith/sliced_product.hpp"
#include "arith/transpose.hpp"

namespace lanewise::arith {

/// L::bits elements of the field F. Bit p of plane[i] is the coefficient of z^i in element p.
/// In every function the result may be one of the arguments.
template <class L, class F>
struct Sliced {
    using Vec = typename L::Vec;
    using Element = typename F::Element;
    static constexpr size_t m = F::m;

    Vec plane[m];

    /// For large fields, gcc would turn a plain assignment into a string instruction, which is several times
    /// slower.
    LANEWISE_INLINE void assign(const Sliced& other) {
        unrolled<m>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { plane[I] = other.plane[I]; });
    }

    /// The same value in every element.
    LANEWISE_INLINE static Sliced splat(Element value) {
        Sliced result;
        unrolled<m>([&]<size_t I>()
                        LANEWISE_INLINE_LAMBDA { result.plane[I] = L::bit_mask(L::splat(value), I); });
        return result;
    }

    /// The first `count` <= L::bits of the values, then zeros.
    void slice(const Element* values, size_t count) {
        *this = {};
        for (size_t i = 0; i < count; i += 8) {
            uint64_t columns[ceil_div(m, 8)] = {};
            LANEWISE_UNROLL
            for (size_t k = 0; 8 * k < m; ++k) {
                for (size_t j = 0; j < lesser(8, count - i); ++j) {
                    columns[k] |= (uint64_t{values[i + j]} >> (8 * k) & 0xff) << (8 * j);
                }
                columns[k] = transpose_bits(columns[k]);
            }
            LANEWISE_UNROLL
            for (size_t b = 0; b < m; ++b) {
                reinterpret_cast<uint8_t*>(plane + b)[i / 8] =
                    static_cast<uint8_t>(columns[b / 8] >> (b % 8 * 8));
            }
        }
    }

    /// Writes the first `count` elements, rounded up to a multiple of 8.
    void unslice(Element* values, size_t count) const {
        for (size_t i = 0; i < count; i += 8) {
            uint64_t columns[ceil_div(m, 8)] = {};
            LANEWISE_UNROLL
            for (size_t b = 0; b < m; ++b) {
                columns[b / 8] |= uint64_t{reinterpret_cast<const uint8_t*>(plane + b)[i / 8]} << (b % 8 * 8);
            }
            for (uint64_t& column : columns) {
                column = transpose_bits(column);
            }
            LANEWISE_UNROLL
            for (size_t j = 0; j < 8; ++j) {
                uint64_t value = 0;
                LANEWISE_UNROLL
                for (size_t k = 0; 8 * k < m; ++k) {
                    value |= (columns[k] >> (8 * j) & 0xff) << (8 * k);
                }
                values[i + j] = static_cast<Element>(value);
            }
        }
    }

    /// One element, at a public index.
    [[nodiscard]] Element at(size_t index) const {
        uint64_t value = 0;
        for (size_t b = 0; b < m; ++b) {
            value |= (plane[b][index / 64] >> (index % 64) & 1) << b;
        }
        return static_cast<Element>(value);
    }

    /// The sum of all elements.
    [[nodiscard]] Element total() const {
        uint64_t value = 0;
        for (size_t b = 0; b < m; ++b) {
            value |= (ct::popcount(L::fold(plane[b])) & 1) << b;
        }
        return static_cast<Element>(value);
    }

    LANEWISE_INLINE void operator+=(const Sliced& other) {
        LANEWISE_UNROLL
        for (size_t i = 0; i < m; ++i) {
            plane[i] ^= other.plane[i];
        }
    }

    LANEWISE_INLINE Sliced operator+(const Sliced& other) const {
        Sliced sum = *this;
        sum += other;
        return sum;
    }

    /// Adds one value to every element.
    LANEWISE_INLINE void operator+=(Element value) {
        const Vec values = L::splat(value);
        LANEWISE_UNROLL
        for (size_t i = 0; i < m; ++i) {
            plane[i] ^= L::bit_mask(values, i);
        }
    }

    /// Zeroes the elements whose bit in `keep` is clear.
    LANEWISE_INLINE void operator&=(Vec keep) {
        LANEWISE_UNROLL
        for (size_t i = 0; i < m; ++i) {
            plane[i] &= keep;
        }
    }

    /// Takes each element from `if_set` or `if_clear`, by its bit in `mask`.
    LANEWISE_INLINE void select(Vec mask, const Sliced& if_set, const Sliced& if_clear) {
        LANEWISE_UNROLL
        for (size_t i = 0; i < m; ++i) {
            plane[i] = L::select(mask, if_set.plane[i], if_clear.plane[i]);
        }
    }

    /// One bit for each element, set where it is zero.
    [[nodiscard]] LANEWISE_INLINE Vec zeros() const {
        Vec any{};
        LANEWISE_UNROLL
        for (size_t i = 0; i < m; ++i) {
            any |= plane[i];
        }
        return ~any;
    }

    [[gnu::noinline]] void set_product(const Sliced& a, const Sliced& b) { multiply<false>(a, b); }

    [[gnu::noinline]] void add_product(const Sliced& a, const Sliced& b) { multiply<true>(a, b); }

    /// Becomes the remainder of 2m - 1 coefficients, which are overwritten, or has it added.
    template <bool Accumulate = false>
    LANEWISE_INLINE void reduce(Vec* wide) {
        LANEWISE_UNROLL
        for (size_t k = 2 * m - 2; k >= m; --k) {
            LANEWISE_UNROLL
            for (size_t j = 0; j < m / 2; ++j) {
                if ((F::tail >> j & 1) != 0) {
                    wide[k - m + j] ^= wide[k];
                }
            }
        }
        LANEWISE_UNROLL
        for (size_t i = 0; i < m; ++i) {
            plane[i] = Accumulate ? plane[i] ^ wide[i] : wide[i];
        }
    }

    LANEWISE_INLINE void set_square(const Sliced& a) {
        Vec wide[2 * m - 1];
        unrolled<2 * m - 1>([&]<size_t I>()
                                LANEWISE_INLINE_LAMBDA { wide[I] = I % 2 == 0 ? a.plane[I / 2] : Vec{}; });
        reduce(wide);
    }

    void square() { set_square(*this); }

    /// Zero stays zero. The inverse is the power 2^m - 2.
    void invert() {
        raise_to_ones<m - 1>();
        square();
    }

    /// Inverts `count` vectors for three products each and one inversion (Montgomery's trick). No element may
    /// be zero. `prefix` is room for `count` more.
    static void invert_all(Sliced* values, Sliced* prefix, size_t count) {
        prefix[0] = values[0];
        for (size_t i = 1; i < count; ++i) {
            prefix[i].set_product(prefix[i - 1], values[i]);
        }
        Sliced& running = prefix[count - 1];
        running.invert();
        for (size_t i = count - 1; i > 0; --i) {
            prefix[i - 1].set_product(prefix[i - 1], running);
            running.set_product(running, values[i]);
            values[i] = prefix[i - 1];
        }
        values[0] = running;
    }

private:
    template <bool Accumulate>
    LANEWISE_INLINE void multiply(const Sliced& a, const Sliced& b) {
        Vec wide[2 * m - 1];
        if constexpr (m <= 16) {
            schoolbook<L, m>(wide, nullptr, a.plane, b.plane);
        } else {
            typename Karatsuba<L, m>::Factor factors[2];
            typename Karatsuba<L, m>::Sum product;
            factors[0].set(a.plane);
            factors[1].set(b.plane);
            product.set(nullptr, factors[0], factors[1]);
            product.get(wide);
        }
        reduce<Accumulate>(wide);
    }

    /// Raises to the power 2^K - 1 by the addition chain of Itoh and Tsujii.
    template <size_t K>
    void raise_to_ones() {
        if constexpr (K > 1) {
            constexpr size_t shift = K % 2 == 0 ? K / 2 : 1;
            Sliced factor;
            factor.assign(*this);
            raise_to_ones<K - shift>();
            if constexpr (K % 2 == 0) {
                factor.assign(*this);
            }
            for (size_t i = 0; i < shift; ++i) {
                square();
            }
            set_product(*this, factor);
        }
    }
};

}  // namespace lanewise::arith
