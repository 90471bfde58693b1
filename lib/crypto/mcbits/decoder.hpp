// The McBits decoder for one ciphertext, bitsliced across the points of the field (McBits, sections 3 to 6).
//
// The specification accepts an error vector if it has weight t and the same 2t syndromes as the received word
// v. We do not compute syndromes twice, but ask that the weight and the length of the recurrence are both t.
// That is the same: v then differs from a word of the Reed-Solomon supercode by t nonzero values y_i. As v is
// binary, S(x) = sum v_i / (x - a_i) obeys S' = S^2, so sum sqrt(y_i^2 + y_i) / (x - a_i) = 0 modulo g. The
// numerator has degree below t, hence every y_i is 1. The tests compare with a decoder that does the full
// check.
#pragma once

#include "arith/additive_fft.hpp"
#include "arith/benes.hpp"
#include "crypto/mcbits/berlekamp_massey.hpp"

namespace lanewise::mcbits {

template <class L, class F>
class Decoder {
public:
    using Vec = typename L::Vec;
    using Block = arith::Sliced<L, F>;
    using Benes = arith::Benes<L, F::m>;
    static constexpr size_t blocks = Benes::vectors;

    /// See Kernels::decode.
    static uint64_t decode(const Code& code, Word& error, const uint8_t* syndrome, const uint8_t* g,
                           const uint8_t* control) {
        Decoder state(code.t);
        state.compute_scaling(g);
        state.receive(code, syndrome, control);
        for (size_t i = 0; i < blocks; ++i) {
            state.values_[i] &= state.bits_[i];
        }
        return state.finish(code, error, control);
    }

    /// See Kernels::scaling.
    static void prepare(const Code& code, uint8_t* scaling, const uint8_t* g) {
        Decoder state(code.t);
        state.compute_scaling(g);
        for (size_t b = 0; b < F::m; ++b) {
            for (size_t i = 0; i < blocks; ++i) {
                store(scaling + (b * blocks + i) * L::bytes, state.values_[i].plane[b]);
            }
        }
        wipe_objects(state);
    }

    /// See Kernels::decode_prepared.
    static uint64_t decode(const Code& code, Word& error, const uint8_t* syndrome, const DecodingKey& key) {
        Decoder state(code.t);
        state.receive_scaled(code, syndrome, key);
        return state.finish(code, error, key.control);
    }

    /// Takes the mask of a locator's roots in split form 0, and overwrites it. Writes those among the first n
    /// positions in whole 64-bit words, and returns their number.
    static uint64_t place_roots(uint8_t* error, Vec* roots, size_t n, const uint8_t* control) {
        Benes::permute(roots, control);
        uint64_t weight = 0;
        for (size_t i = 0; 64 * i < n; ++i) {
            const uint64_t word =
                roots[i / L::words][i % L::words] & (~uint64_t{0} >> (64 - lesser(64, n - 64 * i)));
            store(error + 8 * i, word);
            weight += ct::popcount(word);
        }
        return weight;
    }

    // Each stage writes what the next one reads, so zeroing 30 KB first would be wasted.
    explicit Decoder(size_t t) : t_(t) {}  // NOLINT(*-member-init, *UninitializedObject)

    /// The 2t power sums of a received word, side by side. The caller wipes the decoder in the end.
    const Block& power_sums(const Code& code, const uint8_t* syndrome, const DecodingKey& key) {
        receive_scaled(code, syndrome, key);
        Fft::power_sums(coefficients_, values_, ceil_log2(2 * t_));
        return coefficients_;
    }

private:
    using Fft = arith::AdditiveFft<L, F>;

    /// Evaluates polynomial_, which is monic of degree t, into values_.
    void evaluate() {
        const size_t levels = ceil_log2(t_);
        polynomial_[t_] = 1;
        coefficients_.slice(polynomial_, lesser(t_ + 1, pow2(levels)));
        Fft::evaluate(values_, coefficients_, levels);
        if (t_ == pow2(levels)) {
            Fft::add_frobenius(values_, levels);
        }
    }

    /// Leaves 1 / g(a)^2 in values_.
    void compute_scaling(const uint8_t* g) {
        for (size_t i = 0; i < t_; ++i) {
            polynomial_[i] = F::from_word(load<uint16_t>(g + 2 * i));
        }
        evaluate();
        Block::invert_all(values_, products_, blocks);
        for (Block& block : values_) {
            block.square();
        }
    }

    /// Leaves the received word, which is the syndrome followed by zeros, in bits_ in the order of the
    /// points.
    void receive(const Code& code, const uint8_t* syndrome, const uint8_t* control) {
        __builtin_memset(bits_, 0, sizeof bits_);
        __builtin_memcpy(bits_, syndrome, syndrome_bytes(code));
        Benes::unpermute(bits_, control);
    }

    /// Leaves it in values_, times 1 / g(a)^2.
    void receive_scaled(const Code& code, const uint8_t* syndrome, const DecodingKey& key) {
        receive(code, syndrome, key.control);
        for (size_t i = 0; i < blocks; ++i) {
            LANEWISE_UNROLL
            for (size_t b = 0; b < F::m; ++b) {
                values_[i].plane[b] = bits_[i] & load<Vec>(key.scaling + (b * blocks + i) * L::bytes);
            }
        }
    }

    /// Goes on from the scaled word in values_, and wipes all.
    uint64_t finish(const Code& code, Word& error, const uint8_t* control) {
        Fft::power_sums(coefficients_, values_, ceil_log2(2 * t_));
        coefficients_.unslice(syndromes_, 2 * t_);
        const uint64_t full_length = berlekamp_massey<L, F>(polynomial_, syndromes_, t_);
        evaluate();
        for (size_t i = 0; i < blocks; ++i) {
            bits_[i] = values_[i].zeros();
        }
        error = {};
        const uint64_t weight = place_roots(error.bytes, bits_, code.n, control);
        wipe_objects(*this);
        return full_length & ct::equal_mask(weight, code.t);
    }

    Block values_[blocks];
    Block products_[blocks];
    Block coefficients_;
    Vec bits_[blocks];
    size_t t_;
    uint16_t syndromes_[2 * max_t];
    uint16_t polynomial_[max_t + 1];
};

}  // namespace lanewise::mcbits
