// A Benes network on 2^M bits (McBits, section 5), with Classic McEliece's layout of the control bits.
// Both the bits and the permutation are secret.
//
// Layer l has the stride 2^s, s = min(l, 2M - 2 - l). Its j-th control bit swaps the bits x and x + 2^s,
// where x is the j-th index whose bit s is clear. In split form s (see additive_fft.hpp) those are bit j of
// each half, so the control bits are used just as they are stored. The natural order is split form M - 1.
#pragma once

#include "arith/lanes.hpp"

namespace lanewise::arith {

template <class L, size_t M>
class Benes {
public:
    using Vec = typename L::Vec;

    static constexpr size_t vectors = pow2(M) / L::bits;

    /// Takes bits v in split form 0, and leaves v[pi(0)], v[pi(1)], ... in the natural order.
    [[gnu::noinline]] static void permute(Vec* bits, const uint8_t* control) {
        run(bits, control, layer_bytes);
        unrolled<M - 1>([&]<size_t S>() { change_form<S>(bits); });
    }

    /// The inverse of `permute`.
    [[gnu::noinline]] static void unpermute(Vec* bits, const uint8_t* control) {
        unrolled<M - 1>([&]<size_t Step>() { change_form<M - 2 - Step>(bits); });
        run(bits, control + (2 * M - 2) * layer_bytes, -layer_bytes);
    }

private:
    static constexpr size_t half = vectors / 2;
    static constexpr std::ptrdiff_t layer_bytes = pow2(M) / 16;

    static void run(Vec* __restrict bits, const uint8_t* layer, std::ptrdiff_t next) {
        swap_halves(bits, layer);
        unrolled<2 * M - 2>([&]<size_t Step>() {
            change_form<lesser(Step, 2 * M - 3 - Step)>(bits);
            layer += next;
            swap_halves(bits, layer);
        });
    }

    static void swap_halves(Vec* bits, const uint8_t* layer) {
        for (size_t i = 0; i < half; ++i) {
            const Vec swap = load<Vec>(layer + i * L::bytes);
            const Vec low = L::select(swap, bits[half + i], bits[i]);
            bits[half + i] = L::select(swap, bits[i], bits[half + i]);
            bits[i] = low;
        }
    }

    /// Goes from split form S to S + 1, or back.
    template <size_t S>
    static void change_form(Vec* bits) {
        constexpr size_t distance = pow2(S) / L::bits;
        for (size_t i = 0; i < half; ++i) {
            if constexpr (distance == 0) {
                L::template exchange<pow2(S)>(bits[i], bits[half + i]);
            } else if ((i & distance) != 0) {
                const Vec moved = bits[i];
                bits[i] = bits[half + i - distance];
                bits[half + i - distance] = moved;
            }
        }
    }
};

}  // namespace lanewise::arith
