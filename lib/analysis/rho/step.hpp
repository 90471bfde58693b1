// One step of a walk, on any field of field.hpp: for lanes, and for a GPU's threads.
#pragma once

#include "analysis/rho/rules.hpp"

namespace lanewise::rho {

/// An addition in two halves, around an inversion that many walks share. `begin` gives a denominator d, and
/// `finish` takes R^2 / d. If d is zero the sum is a special case, which ends the trail. Points and rows are
/// canonical; the numbers in the margin are bounds, in multiples of p.
template <class Field, size_t Genus>
struct Law;

/// A point is x and y.
template <class Field>
struct Law<Field, 1> {
    using Number = typename Field::Number;

    struct Pending {
        Number denominator;
        Number rise;
        Number gap;  ///< -x1 - x2.
    };

    LANEWISE_INLINE static void begin(const Field& f, Pending& out, const Number* point, const Number* row) {
        out.denominator = f.tidy(f.template difference<1>(row[0], point[0]));                // 2
        out.rise = f.tidy(f.template difference<1>(row[1], point[1]));                       // 2
        out.gap = f.template difference<1>(f.template difference<1>({}, row[0]), point[0]);  // 2
    }

    LANEWISE_INLINE static void finish(const Field& f, Number* sum, const Number* point, const Pending& in,
                                       const Number& inverse) {
        const Number slope = f.multiply(in.rise, inverse);  // Times R.
        sum[0] = f.template canonical<4>(f.sum(f.plain_square(slope), in.gap));
        const Number run = f.tidy(f.template difference<1>(point[0], sum[0]));
        sum[1] = f.template canonical<4>(f.template difference<1>(f.multiply(slope, run), point[1]));
    }
};

/// A point is u1, u0, v1 and v0, on a curve with no x^4. For the sum of (u, v) and (u', v'), the cubic
/// through both is v + s (x + t) u, and Cramer's rule gives s and s t as fractions over a resultant. It takes
/// 26 products and 22 reductions, the shared inversion's included.
template <class Field>
struct Law<Field, 2> {
    using Number = typename Field::Number;

    struct Pending {
        Number denominator;
        Number resultant;
        Number s_above;
        Number st_above;
        Number z1;        ///< u - u' is z1 x + z0.
        Number z2;        ///< z0 - u1' z1.
        Number other_u1;  ///< Times R.
    };

    LANEWISE_INLINE static void begin(const Field& f, Pending& out, const Number* point, const Number* row) {
        const auto less = [&](const Number& a, const Number& b)
                              LANEWISE_INLINE_LAMBDA { return f.tidy(f.template difference<1>(a, b)); };  // 2
        out.z1 = less(point[0], row[0]);
        out.other_u1 = row[4];
        out.z2 = f.tidy(f.template difference<2>(f.template difference<1>(point[1], row[1]),
                                                 f.multiply(row[4], out.z1)));  // 4
        const Number z0 = less(point[1], row[1]);
        const Number z3 = f.multiply(row[5], out.z1);
        const Number w1 = less(row[2], point[2]);
        out.resultant = f.dot(out.z2, z0, z3, out.z1);
        out.st_above = f.dot(out.z2, less(row[3], point[3]), z3, w1);
        out.s_above = f.dot(w1, z0, less(point[3], row[3]), out.z1);
        out.denominator = f.multiply(out.resultant, out.s_above);
    }

    LANEWISE_INLINE static void finish(const Field& f, Number* sum, const Number* point, const Pending& in,
                                       const Number& inverse) {
        // These five are times R, and w is 1 / s.
        const Number shared = f.multiply(inverse, in.resultant);
        const Number s = f.multiply(f.multiply(in.s_above, in.s_above), inverse);
        const Number w = f.multiply(shared, in.resultant);
        const Number t = f.multiply(shared, in.st_above);
        const Number ww = f.multiply(w, w);
        const Number u1_drop =
            f.tidy(f.template difference<2>(f.template difference<2>(f.sum(in.other_u1, ww), t), t));  // 7

        const Number plain_t = f.leave(t);
        const Number products =
            f.dot(t, f.tidy(f.sum(plain_t, f.sum(in.z1, in.z1))),                           // 5
                  w, f.tidy(f.sum(point[2], point[2])),                                     // 2
                  ww, f.tidy(f.template difference<2>(f.sum(point[0], point[0]), in.z1)));  // 4
        sum[0] = f.template canonical<2>(f.template difference<1>(point[0], f.leave(u1_drop)));
        sum[1] = f.template canonical<8>(f.sum(products, in.z2));

        const Number u0_rise = f.tidy(f.template difference<1>(sum[1], point[1]));  // 2
        const Number v1_rest = f.tidy(
            f.sum(u0_rise, f.multiply(u1_drop, f.tidy(f.template difference<1>(sum[0], plain_t)))));  // 4
        const Number v0_rest = f.dot(t, u0_rise, u1_drop, sum[1]);
        sum[2] = f.template canonical<4>(f.template difference<1>(f.multiply(s, v1_rest), point[2]));
        sum[3] = f.template canonical<4>(f.template difference<1>(f.multiply(s, v0_rest), point[3]));
    }
};

/// Where a walk goes next, and what it may report. Key and mark are the same for all points of an orbit.
template <class Word>
struct Heading {
    Word row;
    Word history;
    Word key;
    Word mark;
};

// Masks are all ones or zero in each lane.

template <class Word>
LANEWISE_INLINE Word sign_of(Word a) {
    return 0 - (a >> 63);
}

template <class Word>
LANEWISE_INLINE Word choose(Word mask, Word a, Word b) {
    return b ^ (mask & (a ^ b));
}

/// Moves a point on to the sum, whose heading but for the index is `next`. Returns the mask of the lanes that
/// have discarded that step.
template <size_t Coordinates, class Field, class Number, class Word>
LANEWISE_INLINE Word steer(const Field& field, const Rules& rules, Number* point, Heading<Word>& heading,
                           const Number* sum, const Heading<Word>& next) {
    const Word index = next.key & (rules.indices - 1);
    // A field of the history that becomes zero borrows, and so sets its top bit.
    const Word fields = heading.history ^ (index | index << 16 | index << 32);
    const Word repeats = sign_of<Word>(0 - ((fields - 0x0001'0001'0001) & rules.remembered));
    if (rules.looks_ahead == 0) [[likely]] {
        const Word used = choose(repeats, Word{} + rules.indices, index);
        heading = {next.row + used, heading.history << 16 | used, next.key, next.mark};
        unrolled<Coordinates>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { point[I] = sum[I]; });
        return Word{};
    }
    heading = {choose(repeats, heading.row + rules.indices, next.row + index),
               index + (repeats & rules.indices), next.key, next.mark | repeats};
    unrolled<Coordinates>([&]<size_t I>()
                              LANEWISE_INLINE_LAMBDA { point[I] = field.select(repeats, point[I], sum[I]); });
    return repeats;
}

/// A walk never moves its point to the representative of its orbit. It finds the automorphism that would, and
/// adds a row that has been turned the opposite way.
template <class AnyField, size_t Genus>
struct Stepper {
    using Field = AnyField;
    using Number = typename Field::Number;
    using Word = typename Field::Word;
    using Addition = Law<Field, Genus>;
    using Pending = typename Addition::Pending;
    static constexpr size_t coordinates = 2 * Genus;
    static constexpr size_t row_size = row_numbers(Genus);

    Field field;
    Rules rules;
    Number roots[constant_count - 1];  ///< R times the powers of a rotation's root of unity, from the first.

    LANEWISE_INLINE Stepper(const Rules& given, const Number* constants)
        : field(constants[0]), rules(given), roots{constants[1], constants[2], constants[3]} {}

    LANEWISE_INLINE void begin(Pending& out, const Number* point, const Number* row) const {
        Addition::begin(field, out, point, row);
    }

    /// Takes R^2 over the denominator. Returns the mask of the lanes that have discarded the step.
    LANEWISE_INLINE Word finish(Number* point, Heading<Word>& heading, const Pending& pending,
                                const Number& inverse) const {
        Number sum[coordinates];
        Addition::finish(field, sum, point, pending, inverse);
        return steer<coordinates>(field, rules, point, heading, sum, locate(sum));
    }

private:
    static constexpr uint64_t low_mask = (uint64_t{1} << low_bits) - 1;

    LANEWISE_INLINE static Word parity_of(Word a) { return 0 - (a & 1); }
    LANEWISE_INLINE static Word least(Word a, Word b) { return choose(sign_of<Word>(a - b), a, b); }

    [[nodiscard]] LANEWISE_INLINE Word negated(Word low) const { return field.low(field.modulus()) - low; }

    /// Half of whichever is even, the number or its negative.
    [[nodiscard]] LANEWISE_INLINE Word unsigned_half(Word low) const {
        return (choose(parity_of(low), negated(low), low) & low_mask) >> 1;
    }

    /// A key above the first row of its automorphism, so that the least of several brings its row along.
    [[nodiscard]] LANEWISE_INLINE Word candidate(Word key, size_t rotation) const {
        return (key & low_mask) << 16 | rotation * rules.entries;
    }

    [[nodiscard]] LANEWISE_INLINE Number rotated(const Number& a, size_t rotation) const {
        return field.template canonical<2>(field.multiply(a, roots[rotation - 1]));
    }

    /// The heading but for the index. With an odd number of rotations, they multiply the first coordinate by
    /// roots that add up to zero, and the last has the sign. With an even number, they and negation are all
    /// powers of one map, which multiplies the last coordinate.
    [[nodiscard]] LANEWISE_INLINE Heading<Word> locate(const Number* point) const {
        const Number& last = point[coordinates - 1];
        Word best;
        Word mark = field.low(last);
        if (rules.rotations % 2 != 0) {
            best = candidate(field.low(point[0]), 0);
            if (rules.rotations > 1) {
                Number total = point[0];
                for (size_t i = 1; i + 1 < rules.rotations; ++i) {
                    const Number image = rotated(point[0], i);
                    best = least(best, candidate(field.low(image), i));
                    total = field.sum(total, image);
                }
                const Word low = negated(field.low(field.template canonical<2 * Genus>(total)));
                best = least(best, candidate(low, rules.rotations - 1));
            }
            best = best + (parity_of(mark) & rules.negative);
        } else {
            const auto signed_candidate = [&](Word low, size_t i) LANEWISE_INLINE_LAMBDA {
                return candidate(unsigned_half(low), i) + (parity_of(low) & rules.negative);
            };
            best = signed_candidate(mark, 0);
            for (size_t i = 1; i < rules.rotations; ++i) {
                best = least(best, signed_candidate(field.low(rotated(last, i)), i));
            }
            mark = field.low(point[Genus - 1]);
        }
        return {best & 0xffff, Word{}, best >> 16, unsigned_half(mark)};
    }
};

}  // namespace lanewise::rho
