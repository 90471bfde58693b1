// Pollard's p - 1 and ECM over a ring as in arith/lazy_ring.hpp.
//
// Each returns a number whose gcd with n is what it has found. It is the last of its witnesses that was not
// zero modulo n, so primes that show at different times still come apart. Scaling by a unit changes no gcd.
// Hence nothing is brought into Montgomery's form, and every ring finds the same divisor.
#pragma once

#include "analysis/factor/edwards.hpp"
#include "analysis/factor/second_stage.hpp"

namespace lanewise::factor {

template <class Ring>
struct Methods {
    using Number = typename Ring::Number;
    using Word = typename Ring::Word;
    using Curve = Edwards<Ring>;

    /// Tight for any a, and a times a unit that is always the same.
    LANEWISE_INLINE static Number reduced(const Ring& ring, const Number& a) {
        return ring.multiply_cold(a, ring.plain(1));
    }

    /// If x is 2^-f, a squaring that doubles or not makes f into 2f - 1 or 2f. So from one half, the bits of
    /// e, complemented, lead to 2^-(e + 1). That takes no other product, and no division to begin.
    LANEWISE_INLINE static void raise(const Ring& ring, Number& x, Word complement, size_t bits) {
        while (bits-- > 0) {
            x = ring.square(x, complement >> bits & 1);
        }
    }

    LANEWISE_SHARED static Number p_minus_one(const Ring& ring, const Program& program,
                                              Multiples<Ring> multiples) {
        Number x = ring.half();
        Number kept{};
        for (size_t i = program.first_stage.begin; i < program.first_stage.end; ++i) {
            raise(ring, x, Word{} + (0xffffU ^ program.code[i]), 16);
        }
        for (size_t i = 0; i < program.twos; ++i) {
            x = ring.multiply_cold(x, x);
        }
        // The element x is the multiple ((x + 1)^2 : (x - 1)^2).
        Number witness{};
        for (size_t i = 0; i < 3; ++i) {
            const Number square = ring.multiply_cold(x, x);
            const Number plus = ring.sum(square, x);
            const Number minus = ring.difference(square, x);
            multiples[i] = {ring.multiply_cold(plus, plus), ring.multiply_cold(minus, minus)};
            if (i == 0) {
                witness = reduced(ring, minus);
            }
            x = square;
        }
        ring.copy_unless_zero(kept, witness);
        SecondStage<Ring>::run(ring, program, multiples, witness, kept);
        return kept;
    }

    /// The point has no T, and need not be reduced.
    LANEWISE_SHARED static Number ecm(const Ring& ring, const Program& program, typename Curve::Point& p,
                                      Multiples<Ring> multiples) {
        p = {reduced(ring, p.x), reduced(ring, p.y), reduced(ring, p.z), {}};
        Curve::double_repeatedly(ring, p, program.twos);
        typename Curve::Base base = Curve::prepare(ring, p);
        Number kept{};
        for (size_t i = program.first_stage.begin; i < program.first_stage.end; ++i) {
            const unsigned link = program.code[i];
            const bool ends_block = (link & Link::ends_block) != 0;
            Curve::double_repeatedly(ring, p, link >> Link::doublings_shift);
            Curve::add(ring, p, base, (link & Link::subtracts) != 0, ends_block);
            if (ends_block) {
                base = Curve::prepare(ring, p);
                ring.copy_unless_zero(kept, p.x);
            }
        }
        const Number witness = p.x;
        for (size_t i = 0; i < 3; ++i) {
            if (i != 0) {
                Curve::double_repeatedly(ring, p, 1);
            }
            multiples[i] = {reduced(ring, ring.sum(p.z, p.y)), reduced(ring, ring.difference(p.z, p.y))};
        }
        SecondStage<Ring>::run(ring, program, multiples, witness, kept);
        return kept;
    }
};

}  // namespace lanewise::factor
