// Fp or Fp2 with a separate element in each lane. This is one of two *fields*, which lay an arithmetic out in
// registers, and are all that the tower and the curves see. Time depends on no value.
//
// An Element and a Wide, which is a sum of products, are rows. A result may be one of the inputs.
#pragma once

#include "crypto/pairing/parameters.hpp"
#include "crypto/pairing/row.hpp"

namespace lanewise::bn {

template <class A, size_t Degree>
class SlicedField {
    using M = typename A::M;
    using Word = typename A::Word;
    using Column = typename A::Column;
    static constexpr size_t limbs = A::limbs;
    static constexpr size_t columns = A::columns;

public:
    static constexpr size_t lanes = M::lanes;
    static constexpr size_t degree = Degree;
    using Element = Row<Word, Degree * limbs>;
    using Wide = Row<Column, Degree * columns>;

    explicit SlicedField(const Parameters& curve) : arithmetic_(curve) {}

    /// Element e of a lane is at numbers[lane] + degree * e.
    LANEWISE_OUTLINED void load(Element* out, size_t count, const Number* const* numbers) const {
        for (size_t i = 0; i < Degree * count; ++i) {
            const Number* from[lanes];
            for (size_t lane = 0; lane < lanes; ++lane) {
                from[lane] = numbers[lane] + i;
            }
            Column c[columns];
            arithmetic_.enter(c, from);
            reduce_part(out[i / Degree].word + i % Degree * limbs, c);
        }
    }

    LANEWISE_OUTLINED void store(Number* const* numbers, const Element* in, size_t count) const {
        for (size_t i = 0; i < Degree * count; ++i) {
            Column c[columns] = {};
            for (size_t j = 0; j < limbs; ++j) {
                c[j] = M::widen(in[i / Degree][i % Degree * limbs + j]);
            }
            Word plain[limbs];
            reduce_part(plain, c);
            for (size_t lane = 0; lane < lanes; ++lane) {
                numbers[lane][i] = arithmetic_.leave(plain, lane);
            }
        }
    }

    /// Copies in the lanes whose mask is set.
    LANEWISE_INLINE static void copy_if(const uint64_t* masks, Element& to, const Element& from) {
        const auto mask = M::gather([&](size_t lane) LANEWISE_INLINE_LAMBDA { return masks[lane]; });
        to = formula<Element::length>([&](size_t k)
                                          LANEWISE_INLINE_LAMBDA { return M::select(mask, from[k], to[k]); });
    }

    LANEWISE_OUTLINED void multiply(Wide& __restrict out, const Element& a, const Element& b) const {
        multiply_parts(out.word, a.word, b.word);
        if constexpr (Degree == 2) {
            Column* const re = out.word;
            Column* const im = out.word + columns;
            product(a.word + limbs, b.word + limbs, [&](size_t k, Column sum) LANEWISE_INLINE_LAMBDA {
                im[k] = re[k] + sum;
                re[k] = re[k] - sum;
            });
            const Part left = real(a) + imaginary(a);
            const Part right = real(b) + imaginary(b);
            product(left.word, right.word,
                    [&](size_t k, Column sum) LANEWISE_INLINE_LAMBDA { im[k] = sum - im[k]; });
        }
    }

    LANEWISE_OUTLINED void square(Wide& __restrict out, const Element& a) const {
        if constexpr (Degree == 1) {
            const Part x = factor(a.word);
            A::square(x.word, x.word, [&](size_t k, Column sum) LANEWISE_INLINE_LAMBDA { out[k] = sum; });
        } else {
            multiply_parts(out.word, Part(real(a) + imaginary(a)).word, Part(real(a) - imaginary(a)).word);
            multiply_parts(out.word + columns, Part(times<2>(real(a))).word, a.word + limbs);
        }
    }

    /// Adds a number to a product.
    template <RowOrFormula Addend>
    LANEWISE_INLINE static void lift(Wide& sum, const Addend& a) {
        for (size_t part = 0; part < Degree; ++part) {
            each_limb<limbs>([&](size_t j) LANEWISE_INLINE_LAMBDA {
                Column& column = sum[part * columns + A::lift_column + j];
                column = column + M::widen(a[part * limbs + j]);
            });
        }
    }

    /// low + xi high. `high` is a plain sum of products: nothing was folded or lifted into it.
    LANEWISE_OUTLINED void fold(Wide& out, const Wide& low, const Wide& high) const {
        Column carries[2] = {};
        each_limb<columns>([&](size_t k) LANEWISE_INLINE_LAMBDA {
            const Column re = carried(high[k], carries[0]);
            const Column im = carried(high[columns + k], carries[1]);
            out[k] = low[k] + (arithmetic_.times_xi(re) - im);
            out[columns + k] = low[columns + k] + (arithmetic_.times_xi(im) + re);
        });
    }

    /// Multiplies such a sum in Fp by a small number.
    template <size_t K>
    LANEWISE_INLINE static void scale(Wide& a) {
        Column carry = {};
        each_limb<columns>([&](size_t k) LANEWISE_INLINE_LAMBDA { a[k] = times<K>(carried(a[k], carry)); });
    }

    LANEWISE_INLINE void reduce(Element& out, const Wide& a) const {
        for (size_t part = 0; part < Degree; ++part) {
            reduce_part(out.word + part * limbs, a.word + part * columns);
        }
    }

    /// Two at once, which is cheaper in the other field.
    LANEWISE_INLINE void reduce(Element& first, const Wide& a, Element& second, const Wide& b) const {
        reduce(first, a);
        reduce(second, b);
    }

    /// a times the real part of `scales`, and b times its imaginary part.
    LANEWISE_OUTLINED void scale_by_parts(Element& first, const Element& a, Element& second, const Element& b,
                                          const Element& scales) const {
        for (size_t part = 0; part < 2 * limbs; part += limbs) {
            Column c[columns];
            multiply_parts(c, a.word + part, scales.word);
            reduce_part(first.word + part, c);
            multiply_parts(c, b.word + part, scales.word + limbs);
            reduce_part(second.word + part, c);
        }
    }

    LANEWISE_INLINE static void conjugate(Element& a) {
        for (size_t j = limbs; j < Element::length; ++j) {
            a[j] = -a[j];
        }
    }

private:
    using Part = Row<Word, limbs>;

    LANEWISE_INLINE static auto real(const Element& a) {
        return formula<limbs>([&](size_t j) LANEWISE_INLINE_LAMBDA { return a[j]; });
    }

    LANEWISE_INLINE static auto imaginary(const Element& a) {
        return formula<limbs>([&](size_t j) LANEWISE_INLINE_LAMBDA { return a[limbs + j]; });
    }

    LANEWISE_INLINE static Column carried(Column column, Column& carry) {
        if constexpr (A::is_tight) {
            const Column next = A::split(column);
            column = column + carry;
            carry = next;
        }
        return column;
    }

    LANEWISE_INLINE Part factor(const Word* a) const {
        Part part = formula<limbs>([&](size_t j) LANEWISE_INLINE_LAMBDA { return a[j]; });
        if constexpr (!A::has_signed_factors) {
            arithmetic_.prepare(part.word);
        }
        return part;
    }

    template <class Emit>
    LANEWISE_INLINE void product(const Word* a, const Word* b, Emit emit) const {
        if constexpr (A::has_signed_factors) {
            A::product(a, b, emit);
        } else {
            A::product(factor(a).word, factor(b).word, emit);
        }
    }

    LANEWISE_OUTLINED void multiply_parts(Column* __restrict out, const Word* a, const Word* b) const {
        product(a, b, [&](size_t k, Column sum) LANEWISE_INLINE_LAMBDA { out[k] = sum; });
    }

    LANEWISE_OUTLINED void reduce_part(Word* out, const Column* c) const {
        arithmetic_.reduce(out, [&](size_t k) LANEWISE_INLINE_LAMBDA { return c[k]; });
    }

    A arithmetic_;
};

}  // namespace lanewise::bn
