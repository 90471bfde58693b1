// ChaCha20 and Poly1305 in one pass.
//
// In a set of 16 vectors, lane j of vector i is word i of block j. The rounds have only four independent
// chains, too few to fill the vector units, so a share of the MAC is issued between the rounds and runs in
// the gaps.
#pragma once

#include "arith/lanes.hpp"
#include "crypto/aead/kernels.hpp"

namespace lanewise::aead {

/// A batch is Ops::sets sets of 16 vectors, whose rounds are interleaved.
/// Ops::rotate<N> rotates 32-bit lanes left. Ops::transpose takes the vectors of a set to keystream
/// order. Ops::Mac is built from a Poly1305, absorbs Mac::step_bytes at a time, and is written back by
/// `finish`.
template <class L, class Ops>
class Fused {
public:
    static constexpr Kernels kernels() { return {L::backend, batch_bytes, run<true>, run<false>, stream}; }

private:
    using V = typename L::U32;
    using Mac = typename Ops::Mac;
    static constexpr size_t vectors = 16 * Ops::sets;
    static constexpr size_t batch_bytes = vectors * L::bytes;

    /// The MAC of a batch is shared among 16 of the 20 rounds.
    static constexpr size_t mac_loops = 8;
    static constexpr size_t steps_per_loop = batch_bytes / Mac::step_bytes / mac_loops;

    /// One line of the four quarter-rounds on columns (Skew 0) or on diagonals (Skew 1).
    template <size_t Skew, size_t Line>
    LANEWISE_INLINE static void line(V* x) {
        constexpr int rotations[4] = {16, 12, 8, 7};
        LANEWISE_UNROLL
        for (size_t i = 0; i < 4; ++i) {
            V& a = x[i];
            V& b = x[4 + (i + Skew) % 4];
            V& c = x[8 + (i + 2 * Skew) % 4];
            V& d = x[12 + (i + 3 * Skew) % 4];
            if constexpr (Line % 2 == 0) {
                a += b;
                d = Ops::template rotate<rotations[Line]>(d ^ a);
            } else {
                c += d;
                b = Ops::template rotate<rotations[Line]>(b ^ c);
            }
        }
    }

    /// Two rounds, with Steps steps of the MAC spread evenly through them.
    template <size_t Steps>
    LANEWISE_INLINE static void double_round(V* x, Mac* mac, const uint8_t* ciphertext) {
        constexpr size_t lines = 8 * Ops::sets;
        unrolled<lines>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            line<I / Ops::sets / 4, I / Ops::sets % 4>(x + I % Ops::sets * 16);
            if constexpr (I * Steps % lines < Steps) {
                mac->absorb(ciphertext + I * Steps / lines * Mac::step_bytes);
            }
        });
    }

    /// One batch of the cipher. With WithMac, also absorbs the batch at `ciphertext`.
    template <bool WithMac>
    LANEWISE_INLINE static void batch(uint8_t* out, const uint8_t* in, const uint32_t* state, V counter,
                                      Mac* mac, const uint8_t* ciphertext) {
        const auto initial = [&](size_t i) LANEWISE_INLINE_LAMBDA {
            return i % 16 == 12 ? counter + static_cast<uint32_t>(i / 16 * L::bytes / 4)
                                : V{} + state[i % 16];
        };
        V x[vectors];
        LANEWISE_UNROLL
        for (size_t i = 0; i < vectors; ++i) {
            x[i] = initial(i);
        }
        constexpr size_t fused_loops = WithMac ? mac_loops : 0;
        _Pragma("GCC unroll 1") for (size_t i = 0; i != fused_loops; ++i) {
            double_round<steps_per_loop>(x, mac, ciphertext + i * (batch_bytes / mac_loops));
        }
        _Pragma("GCC unroll 2") for (size_t i = fused_loops; i < 10; ++i) {
            double_round<0>(x, mac, ciphertext);
        }
        LANEWISE_UNROLL
        for (size_t i = 0; i < vectors; ++i) {
            x[i] += initial(i);
        }
        LANEWISE_UNROLL
        for (size_t i = 0; i < vectors; i += 16) {
            Ops::transpose(x + i);
        }
        LANEWISE_UNROLL
        for (size_t i = 0; i < vectors; ++i) {
            store(out + i * L::bytes, load<V>(in + i * L::bytes) ^ x[i]);
        }
    }

    static void stream(uint8_t* out, size_t size, const uint32_t* state) {
        static constexpr uint8_t zeros[batch_bytes] = {};
        V counter = L::template iota<V>() + state[12];
        for (size_t done = 0; done < size; done += batch_bytes, counter += uint32_t{batch_bytes / 64}) {
            batch<false>(out + done, zeros, state, counter, nullptr, nullptr);
        }
    }

    /// When sealing, the MAC runs one batch behind the cipher, whose output it needs.
    template <bool Sealing>
    static void run(Poly1305& poly, uint8_t* out, const uint8_t* in, size_t size, const uint32_t* state) {
        constexpr auto blocks = static_cast<uint32_t>(batch_bytes / 64);
        constexpr size_t lag = Sealing ? batch_bytes : 0;
        const uint8_t* const ciphertext = Sealing ? out : in;
        Mac mac(poly);
        V counter = L::template iota<V>() + state[12];
        if constexpr (Sealing) {
            batch<false>(out, in, state, counter, &mac, ciphertext);
            counter += blocks;
        }
        for (size_t done = lag; done < size; done += batch_bytes, counter += blocks) {
            batch<true>(out + done, in + done, state, counter, &mac, ciphertext + done - lag);
        }
        for (size_t done = size - lag; done < size; done += Mac::step_bytes) {
            mac.absorb(ciphertext + done);
        }
        mac.finish(poly);
    }
};

}  // namespace lanewise::aead
