// The two walks on a binary curve, on a CarrylessField: for lanes, and for a GPU's threads. Each has the
// members of step.hpp's Stepper.
#pragma once

#include "analysis/dlp/scramble.hpp"
#include "analysis/rho/carryless_field.hpp"
#include "analysis/rho/step.hpp"

namespace lanewise::rho {

/// The least of all rotations of `degree` bits, in place.
template <size_t Limbs>
LANEWISE_INLINE void rotate_to_least(uint64_t* least, size_t degree) {
    uint64_t turned[Limbs];
    unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { turned[I] = least[I]; });
    for (size_t turn = 1; turn < degree; ++turn) {
        const uint64_t wrapped = turned[0] & 1;
        unrolled<Limbs - 1>([&]<size_t I>()
                                LANEWISE_INLINE_LAMBDA { turned[I] = turned[I] >> 1 | turned[I + 1] << 63; });
        turned[Limbs - 1] = turned[Limbs - 1] >> 1 | wrapped << (degree - 1) % 64;  // The degree is odd.
        bool is_less = false;
        unrolled<Limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            is_less = turned[I] == least[I] ? is_less : turned[I] < least[I];
        });
        unrolled<Limbs>([&]<size_t I>()
                            LANEWISE_INLINE_LAMBDA { least[I] = is_less ? turned[I] : least[I]; });
    }
}

/// The addition that both share. A point is x and y.
template <class AnyField>
struct BinaryLaw {
    using Field = AnyField;
    using Number = typename Field::Number;
    using Word = typename Field::Word;
    static constexpr size_t coordinates = 2;

    Field field;
    Rules rules;
    Number a;

    /// The constants are the polynomial, a, and the field's reciprocal.
    LANEWISE_INLINE BinaryLaw(const Rules& given, const Number* constants)
        : field(constants[0], constants[2]), rules(given), a(constants[1]) {}

    template <class Pending>
    LANEWISE_INLINE void add(Number* sum, const Number* point, const Pending& in,
                             const Number& inverse) const {
        const Number slope = field.multiply(in.rise, inverse);
        const Number x = field.sum(field.sum(field.square(slope), slope), field.sum(in.denominator, a));
        sum[1] = field.sum(field.multiply(slope, field.sum(x, point[0])), field.sum(x, point[1]));
        sum[0] = x;
    }
};

/// Adds rows of a table. A point and its negative differ in y at the lowest bit that x has set.
template <class Field>
struct BinaryStepper : BinaryLaw<Field> {
    using Number = typename Field::Number;
    using Word = typename Field::Word;
    static constexpr size_t row_size = 2;

    struct Pending {
        Number denominator;
        Number rise;
    };

    using BinaryLaw<Field>::BinaryLaw;

    LANEWISE_INLINE void begin(Pending& out, const Number* point, const Number* row) const {
        out = {Field::sum(point[0], row[0]), Field::sum(point[1], row[1])};
    }

    LANEWISE_INLINE Word finish(Number* point, Heading<Word>& heading, const Pending& pending,
                                const Number& inverse) const {
        Number sum[2];
        this->add(sum, point, pending, inverse);
        return steer<2>(this->field, this->rules, point, heading, sum, locate(sum[0], sum[1]));
    }

private:
    /// No bit of x is fit for a key as it stands. The trace can fix any one, and a subfield most of them.
    [[nodiscard]] LANEWISE_INLINE Heading<Word> locate(const Number& x, const Number& y) const {
        Word folded{};
        Word sign{};
        unrolled<Field::limbs>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            constexpr size_t i = Field::limbs - 1 - I;
            const Word lowest = x.limb[i] & (0 - x.limb[i]);
            folded = folded * dlp::golden_step + x.limb[i];
            sign = choose(sign_of<Word>(0 - lowest), lowest & y.limb[i], sign);
        });
        const Word key = dlp::scramble(folded);
        return {sign_of<Word>(0 - sign) & this->rules.negative, Word{}, key,
                (key >> binary_mark_shift) + x.limb[0]};
    }
};

/// Adds sigma^j of the point itself. The weight that j needs also tells whether the point is distinguished,
/// and so that is reported one step late: by a mark whose lowest bit is clear.
template <class Field>
struct FrobeniusStepper : BinaryLaw<Field> {
    using Number = typename Field::Number;
    using Word = typename Field::Word;
    using M = typename Field::Multiplier;
    static constexpr size_t row_size = 0;

    struct Pending {
        Number denominator;
        Number rise;
        Number normal_x;
        Word excess;  ///< The weight, less the least that is not distinguished.
    };

    using BinaryLaw<Field>::BinaryLaw;

    /// Fills `pending` from `point` in M::mapped_together packs. The table has the map to the normal basis,
    /// and then the one back.
    template <class Pack>
    LANEWISE_INLINE void begin(Pack* packs, const uint64_t* table) const {
        constexpr size_t count = M::mapped_together;
        const size_t bytes = ceil_div(this->field.degree(), 8);
        Number x[count];
        Number y[count];
        for (size_t i = 0; i < count; ++i) {
            x[i] = packs[i].point[0];
            y[i] = packs[i].point[1];
        }
        M::map(table, bytes, x, y);
        for (size_t i = 0; i < count; ++i) {
            Word weight{};
            unrolled<Field::limbs>([&]<size_t I>()
                                       LANEWISE_INLINE_LAMBDA { weight += M::weight(x[i].limb[I]); });
            packs[i].pending.normal_x = x[i];
            packs[i].pending.excess = weight - (this->rules.cutoff + 1);

            const Word j = (weight >> 1 & (frobenius_powers - 1)) + least_frobenius_power;
            x[i] = Field::sum(x[i], this->field.rotate(x[i], j));
            y[i] = Field::sum(y[i], this->field.rotate(y[i], j));
        }
        M::map(table + map_words(M::layout, bytes, Field::limbs), bytes, x, y);
        for (size_t i = 0; i < count; ++i) {
            packs[i].pending.denominator = x[i];
            packs[i].pending.rise = y[i];
        }
    }

    LANEWISE_INLINE Word finish(Number* point, Heading<Word>& heading, const Pending& pending,
                                const Number& inverse) const {
        this->add(point, point, pending, inverse);
        heading.mark = Word{} + 1;
        if (M::signs(pending.excess) != 0) [[unlikely]] {
            report(heading, pending);
        }
        return Word{};
    }

private:
    LANEWISE_OUTLINED void report(Heading<Word>& heading, const Pending& pending) const {
        for (size_t lane = 0; lane < Field::lanes; ++lane) {
            if (arith::get_lane(pending.excess, lane) >> 63 != 0) {
                uint64_t least[Field::limbs + 1] = {};
                for (size_t i = 0; i < Field::limbs; ++i) {
                    least[i] = arith::get_lane(pending.normal_x.limb[i], lane);
                }
                rotate_to_least<Field::limbs>(least, this->field.degree());
                arith::set_lane(heading.key, lane, least[0]);
                arith::set_lane(heading.mark, lane, least[1] << 1);
            }
        }
    }
};

}  // namespace lanewise::rho
