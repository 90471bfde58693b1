// One element of Fp2 on four lanes, with the members that sliced_field.hpp describes.
//
// As in Schwabe's thesis (section 5.5.2), real and imaginary limbs alternate in memory. A register holds two
// such pairs. A product gives each lane one of its four products in Fp, and a reduction takes two elements.
//
// The multiplier also has these members:
//   shuffle<...>(a, b)      The lanes of b are numbered after those of a.
//   join(a, b, half)        That half of a, and then of b. It reads memory.
//   subtract_and_add(a, b)  The difference in even lanes, and the sum in odd ones.
// With signed factors it has two more:
//   repeat(a, half)         As join(a, a, half).
//   negate_third(a)         For a factor.
#pragma once

#include "crypto/pairing/parameters.hpp"
#include "crypto/pairing/row.hpp"

namespace lanewise::bn {

template <class A>
class InterleavedField {
    using M = typename A::M;
    using Word = typename A::Word;
    static constexpr size_t limbs = A::limbs;
    static constexpr size_t columns = A::columns;

    /// An odd number of limbs comes after a zero, so that they line up with the upper columns.
    static constexpr size_t gap = limbs % 2;
    static_assert(M::lanes == 4 && A::lift_column % 2 == gap);

public:
    static constexpr size_t lanes = 1;
    static constexpr size_t degree = 2;
    using Element = Row<Word, (gap + limbs) / 2>;
    using Wide = Row<Word, columns / 2>;

    explicit InterleavedField(const Parameters& curve) : arithmetic_(curve) {}

    LANEWISE_OUTLINED void load(Element* out, size_t count, const Number* const* numbers) const {
        for (size_t e = 0; e < count; e += 2) {
            const size_t next = lesser(e + 1, count - 1);
            const Number* const from[4] = {*numbers + 2 * e, *numbers + 2 * e + 1, *numbers + 2 * next,
                                           *numbers + 2 * next + 1};
            Word c[columns];
            arithmetic_.enter(c, from);
            reduce_columns(out[e], out[next], c);
        }
    }

    LANEWISE_OUTLINED void store(Number* const* numbers, const Element* in, size_t count) const {
        for (size_t e = 0; e < count; e += 2) {
            const size_t next = lesser(e + 1, count - 1);
            Word c[columns] = {};
            join_limbs(c, in[e], in[next]);
            Element plain[2];
            reduce_columns(plain[0], plain[1], c);
            join_limbs(c, plain[0], plain[1]);
            for (size_t lane = 0; lane < 2 * (next + 1 - e); ++lane) {
                (*numbers)[2 * e + lane] = arithmetic_.leave(c, lane);
            }
        }
    }

    LANEWISE_INLINE static void copy_if(const uint64_t* masks, Element& to, const Element& from) {
        const auto mask = M::gather([&](size_t /*lane*/) LANEWISE_INLINE_LAMBDA { return *masks; });
        to = formula<Element::length>([&](size_t k)
                                          LANEWISE_INLINE_LAMBDA { return M::select(mask, from[k], to[k]); });
    }

    LANEWISE_OUTLINED void multiply(Wide& out, const Element& a, const Element& b) const {
        const auto [left, right] = factors(a, b);
        A::product(left.word, right.word, HalfSums{out});
    }

    LANEWISE_OUTLINED void square(Wide& out, const Element& a) const {
        const auto [left, right] = factors(a, a);
        A::square(left.word, right.word, HalfSums{out});
    }

    template <RowOrFormula Addend>
    LANEWISE_INLINE static void lift(Wide& sum, const Addend& a) {
        each_limb<Element::length>([&](size_t j) LANEWISE_INLINE_LAMBDA {
            Word& two_columns = sum[A::lift_column / 2 + j];
            two_columns = two_columns + a[j];
        });
    }

    LANEWISE_OUTLINED void fold(Wide& out, const Wide& low, const Wide& high) const {
        [[maybe_unused]] Word carries = {};
        each_limb<Wide::length>([&](size_t k) LANEWISE_INLINE_LAMBDA {
            Word z = high[k];  // NOLINT(performance-unnecessary-copy-initialization): only some split it.
            if constexpr (A::is_tight) {
                const Word next = A::split(z);
                z = z + M::template shuffle<2, 3, 4, 5>(carries, next);
                carries = next;
            }
            const Word straight = low[k] + arithmetic_.times_xi(z);
            out[k] = M::subtract_and_add(straight, M::template shuffle<1, 0, 3, 2>(z, z));
        });
    }

    LANEWISE_INLINE void reduce(Element& out, const Wide& a) const { reduce(out, a, out, a); }

    LANEWISE_OUTLINED void reduce(Element& first, const Wide& a, Element& second, const Wide& b) const {
        reduce_with(first, second,
                    [&](size_t k) LANEWISE_INLINE_LAMBDA { return M::join(a[k / 2], b[k / 2], k % 2); });
    }

    LANEWISE_OUTLINED void scale_by_parts(Element& first, const Element& a, Element& second, const Element& b,
                                          const Element& scales) const {
        Word c[columns];
        A::product(joined(a, b).word, pick<0, 0, 3, 3>(joined(scales, scales)).word,
                   [&](size_t k, Word sum) LANEWISE_INLINE_LAMBDA { c[k] = sum; });
        reduce_columns(first, second, c);
    }

    LANEWISE_INLINE static void conjugate(Element& a) {
        a = formula<Element::length>(
            [&](size_t k) LANEWISE_INLINE_LAMBDA { return M::template shuffle<0, 5, 2, 7>(a[k], -a[k]); });
    }

private:
    using Factor = Row<Word, limbs>;

    struct Factors {
        Factor left, right;
    };

    template <class Limb>
    LANEWISE_INLINE static Factor factor(Limb make) {
        Factor f;
        LANEWISE_UNROLL
        for (size_t j = 0; j < limbs; ++j) {
            f[j] = make(j);
        }
        return f;
    }

    template <size_t... From>
    LANEWISE_INLINE static Factor pick(const Factor& a) {
        return factor([&](size_t j)
                          LANEWISE_INLINE_LAMBDA { return M::template shuffle<From...>(a[j], a[j]); });
    }

    LANEWISE_INLINE Factor joined(const Element& a, const Element& b) const {
        Factor both;
        join_limbs(both.word, a, b);
        if constexpr (!A::has_signed_factors) {
            arithmetic_.prepare(both.word);
        }
        return both;
    }

    /// a and i a, for the real and the imaginary part of b. Unsigned factors lack the sign of i^2.
    LANEWISE_INLINE Factors factors(const Element& a, const Element& b) const {
        if constexpr (A::has_signed_factors) {
            const auto repeated = [](const Element& x) LANEWISE_INLINE_LAMBDA {
                return factor([&](size_t j) LANEWISE_INLINE_LAMBDA {
                    return M::repeat(x[(gap + j) / 2], (gap + j) % 2);
                });
            };
            const Factor turned = pick<0, 1, 3, 2>(repeated(a));
            return {factor([&](size_t j) LANEWISE_INLINE_LAMBDA { return M::negate_third(turned[j]); }),
                    pick<0, 0, 3, 3>(repeated(b))};
        } else {
            const Factor both = joined(a, b);
            return {pick<0, 1, 1, 0>(both), pick<2, 2, 3, 3>(both)};
        }
    }

    /// Takes the columns of the product of those two, and adds their halves.
    struct HalfSums {
        Wide& out;
        Word even = {};

        LANEWISE_INLINE void operator()(size_t k, Word column) {
            if (k % 2 == 0) {
                even = column;
            } else if constexpr (A::has_signed_factors) {
                out[k / 2] = M::template shuffle<0, 1, 6, 7>(even, column) +
                             M::template shuffle<2, 3, 4, 5>(even, column);
            } else {
                out[k / 2] = M::subtract_and_add(M::template shuffle<0, 1, 4, 5>(even, column),
                                                 M::template shuffle<2, 3, 6, 7>(even, column));
            }
        }
    };

    LANEWISE_INLINE static void join_limbs(Word* out, const Element& a, const Element& b) {
        LANEWISE_UNROLL
        for (size_t j = 0; j < limbs; ++j) {
            out[j] = M::join(a[(gap + j) / 2], b[(gap + j) / 2], (gap + j) % 2);
        }
    }

    template <class Read>
    LANEWISE_INLINE void reduce_with(Element& first, Element& second, Read read) const {
        Word both[gap + limbs] = {};
        arithmetic_.reduce(both + gap, read);
        each_limb<Element::length>([&](size_t k) LANEWISE_INLINE_LAMBDA {
            first[k] = M::template shuffle<0, 1, 4, 5>(both[2 * k], both[2 * k + 1]);
            second[k] = M::template shuffle<2, 3, 6, 7>(both[2 * k], both[2 * k + 1]);
        });
    }

    LANEWISE_OUTLINED void reduce_columns(Element& first, Element& second, const Word* c) const {
        reduce_with(first, second, [&](size_t k) LANEWISE_INLINE_LAMBDA { return c[k]; });
    }

    A arithmetic_;
};

}  // namespace lanewise::bn
