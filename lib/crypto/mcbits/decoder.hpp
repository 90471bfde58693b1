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
    /// See Kernels::decode.
    static uint64_t decode(const Code& code, Word& error, const uint8_t* syndrome, const uint8_t* g,
                           const uint8_t* control) {
        Decoder state(code.t);
        state.compute_scaling(g);
        state.compute_syndromes(syndrome, syndrome_bytes(code), control);
        const uint64_t full_length = berlekamp_massey<L, F>(state.polynomial_, state.syndromes_, code.t);
        const uint64_t weight = state.find_roots(error, code.n, control);
        wipe_objects(state);
        return full_length & ct::equal_mask(weight, code.t);
    }

private:
    using Fft = arith::AdditiveFft<L, F>;
    using Benes = arith::Benes<L, F::m>;
    using Block = arith::Sliced<L, F>;
    static constexpr size_t blocks = Benes::vectors;

    // Each stage writes what the next one reads, so zeroing 30 KB first would be wasted.
    explicit Decoder(size_t t) : t_(t) {}  // NOLINT(*-member-init, *UninitializedObject)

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
            polynomial_[i] = load<uint16_t>(g + 2 * i) & (F::size - 1);
        }
        evaluate();
        Block::invert_all(values_, products_, blocks);
        for (Block& block : values_) {
            block.square();
        }
    }

    /// The received word is the syndrome followed by zeros.
    void compute_syndromes(const uint8_t* syndrome, size_t size, const uint8_t* control) {
        __builtin_memset(bits_, 0, sizeof bits_);
        __builtin_memcpy(bits_, syndrome, size);
        Benes::unpermute(bits_, control);
        for (size_t i = 0; i < blocks; ++i) {
            values_[i] &= bits_[i];
        }
        Fft::power_sums(coefficients_, values_, ceil_log2(2 * t_));
        coefficients_.unslice(syndromes_, 2 * t_);
    }

    /// Marks the locator's roots among the first n positions, and counts them.
    uint64_t find_roots(Word& error, size_t n, const uint8_t* control) {
        evaluate();
        for (size_t i = 0; i < blocks; ++i) {
            bits_[i] = values_[i].zeros();
        }
        Benes::permute(bits_, control);
        error = {};
        uint64_t weight = 0;
        for (size_t i = 0; 64 * i < n; ++i) {
            const uint64_t word =
                bits_[i / L::words][i % L::words] & (~uint64_t{0} >> (64 - lesser(64, n - 64 * i)));
            store(error.bytes + 8 * i, word);
            weight += ct::popcount(word);
        }
        return weight;
    }

    Block values_[blocks];
    Block products_[blocks];
    Block coefficients_;
    typename L::Vec bits_[blocks];
    size_t t_;
    uint16_t syndromes_[2 * max_t];
    uint16_t polynomial_[max_t + 1];
};

}  // namespace lanewise::mcbits
