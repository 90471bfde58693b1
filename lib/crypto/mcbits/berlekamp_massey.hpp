// Constant-time Berlekamp-Massey for one sequence (McBits, section 6), without inversions or inner products.
//
// The algorithm keeps a connection polynomial A and an earlier, shifted one B. With S the series of the
// terms, step N needs the discrepancy d, coefficient N of A * S. So we carry A * S and B * S modulo x^2t
// along, which obey the same recurrence, and read d off. One array holds A * S + x^2t * A, another the like
// for B, and a step is two products of an element with an array.
#pragma once

#include "arith/packed_field.hpp"
#include "base/scratch.hpp"
#include "crypto/mcbits/code.hpp"

namespace lanewise::mcbits {

/// Finds the shortest recurrence of 2t terms, and returns the mask of its length being t. If it is, `monic`
/// gets the t lower coefficients of the characteristic polynomial x^t * A(1 / x) / A(0).
template <class L, class F>
uint64_t berlekamp_massey(uint16_t* monic, const uint16_t* terms, size_t t) {
    using Multiplier = arith::Multiplier<L, F>;
    using Packed = arith::Packed<L>;
    arith::PackedArray<L, round_up(3 * max_t + 1, L::bytes)> a{};
    for (size_t i = 0; i <= 2 * t; ++i) {
        a.set(i, i < 2 * t ? terms[i] : 1);
    }
    // It holds B / x, and is shifted as it is read. Nothing may pass from the top of B * S into B itself.
    auto b = a;
    const size_t seam = 2 * t / L::bytes * L::bytes;
    auto keep = ~typename L::Vec{};
    keep[2 * t % L::bytes / 8] ^= uint64_t{0xff} << (2 * t % 8 * 8);

    Multiplier previous(1);
    Multiplier current;
    uint64_t length = 0;
    for (size_t step = 0; step < 2 * t; ++step) {
        const uint16_t discrepancy = a.get(step);
        current = Multiplier(discrepancy);
        const uint64_t grows = ct::nonzero_mask(discrepancy) & ~ct::less_mask(step, 2 * length);
        length = ct::select(grows, step + 1 - length, length);

        // Earlier coefficients of A * S are not needed again, and A has degree at most step + 1. It is cut
        // at degree t, which loses nothing unless the recurrence turns out to be longer.
        const size_t last = 2 * t + lesser(step + 1, t);
        Packed before{};
        for (size_t i = step / L::bytes * L::bytes; i <= last; i += L::bytes) {
            const Packed old_a = a.get_block(i);
            const Packed stored = b.get_block(i);
            const Packed old_b =
                i == seam ? stored.shifted_after(before) & keep : stored.shifted_after(before);
            before = stored;
            b.set_block(i, Packed::select(grows, old_a, old_b));
            a.set_block(i, previous * old_a + current * old_b);
        }
        previous.assign_if(grows, current);
    }

    // A(0) is a product of nonzero discrepancies.
    current = Multiplier(F::inverse(a.get(2 * t)));
    for (size_t i = seam; i <= 3 * t; i += L::bytes) {
        a.set_block(i, current * a.get_block(i));
    }
    for (size_t i = 0; i < t; ++i) {
        monic[i] = a.get(3 * t - i);
    }
    wipe_objects(a, b, previous, current);
    return ct::equal_mask(length, t);
}

}  // namespace lanewise::mcbits
