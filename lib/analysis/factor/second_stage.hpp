// Baby steps and giant steps without an inversion (Miele's thesis, section 3.2), for p - 1 and ECM alike.
//
// A multiple of Q is known only up to sign, as (U : W) = (1 + y : 1 - y). Those add by Montgomery's
// differential formula, which has 6 products where the thesis has 8. It holds on a singular curve too, and
// that is the multiplicative group. If vQ = ±uQ modulo a prime, it divides U(v) - U(u) over a common
// denominator.
#pragma once

#include "analysis/factor/kernels.hpp"

namespace lanewise::factor {

/// Both are tight.
template <class Ring>
struct Multiple {
    typename Ring::Number u, w;
};

/// Room for a program's multiples. Those of neighbouring GPU threads alternate.
template <class Ring>
struct Multiples {
    Multiple<Ring>* first;

    LANEWISE_INLINE Multiple<Ring>& operator[](size_t i) const { return first[i * Ring::spacing]; }
};

template <class Ring>
class SecondStage {
public:
    using Number = typename Ring::Number;

    /// The first three multiples are given. `product` is the first stage's witness, which is zero modulo the
    /// primes that it has found. `kept` takes each later one that is not zero modulo all of them.
    LANEWISE_OUTLINED static void run(const Ring& ring, const Program& program, Multiples<Ring> multiples,
                                      const Number& product, Number& kept) {
        for (size_t i = program.sums.begin, next = 3; i < program.sums.end; i += 3) {
            const uint16_t* const terms = program.code + i;
            add(ring, multiples[next++], multiples[terms[0]], multiples[terms[1]], multiples[terms[2]]);
        }
        const uint16_t* const used = program.code + program.used.begin;
        const size_t count = program.used.end - program.used.begin;
        scale_by_those_before(ring, multiples, used, count, 1);
        scale_by_those_before(ring, multiples, used + count - 1, count, -1);
        for (size_t i = 0; i < program.babies; ++i) {
            Number& u = multiples[used[i]].u;
            u = ring.difference({}, u);
        }
        compare(ring, program, multiples, product, kept);
    }

private:
    static constexpr size_t pairs_between_looks = 48;

    LANEWISE_INLINE static void add(const Ring& ring, Multiple<Ring>& sum, const Multiple<Ring>& p,
                                    const Multiple<Ring>& q, const Multiple<Ring>& difference) {
        const Number a = ring.multiply(ring.difference(p.u, p.w), ring.sum(q.u, q.w));
        const Number b = ring.multiply(ring.sum(p.u, p.w), ring.difference(q.u, q.w));
        const Number plus = ring.square(ring.sum(a, b));
        const Number minus = ring.square(ring.difference(a, b));
        sum.u = ring.multiply(plus, difference.w);
        sum.w = ring.multiply(minus, difference.u);
    }

    /// Multiplies each U by the W of all that come before it, in one direction.
    LANEWISE_OUTLINED static void scale_by_those_before(const Ring& ring, Multiples<Ring> multiples,
                                                        const uint16_t* used, size_t count, int step) {
        Number before = multiples[*used].w;
        while (--count != 0) {
            used += step;
            Multiple<Ring>& multiple = multiples[*used];
            const Number including = ring.multiply(before, multiple.w);
            multiple.u = ring.multiply(multiple.u, before);
            before = including;
        }
    }

    /// Two products take turns, since each factor has to wait for the last.
    LANEWISE_INLINE static void compare(const Ring& ring, const Program& program, Multiples<Ring> multiples,
                                        const Number& witness, Number& kept) {
        const auto factor = [&](size_t i) LANEWISE_INLINE_LAMBDA {
            return ring.sum(multiples[program.code[i]].u, multiples[program.code[i + 1]].u);
        };
        Number even = witness;
        Number odd = witness;
        for (size_t i = program.pairs.begin; i < program.pairs.end;) {
            const size_t look = i + 2 * pairs_between_looks;
            for (const size_t end = look < program.pairs.end ? look : program.pairs.end; i < end; i += 4) {
                even = ring.multiply(even, factor(i));
                odd = ring.multiply(odd, factor(i + 2));
            }
            ring.copy_unless_zero(kept, even);
            ring.copy_unless_zero(kept, ring.multiply(even, odd));
        }
    }
};

}  // namespace lanewise::factor
