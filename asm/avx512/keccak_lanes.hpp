// Eight Keccak states, with ternary logic.
#pragma once

#include "arith/keccak.hpp"
#include "avx512/lanes.hpp"

namespace lanewise::avx512 {

struct EightKeccakLanes : arith::PlainKeccakLane<Lanes, Lanes::Vec> {
    LANEWISE_INLINE static Word xor3(Word a, Word b, Word c) {
        return as<Word>(
            _mm512_ternarylogic_epi64(Lanes::raw(a), Lanes::raw(b), Lanes::raw(c), in_a ^ in_b ^ in_c));
    }
    /// The sum of two parities. Five of those fit into the registers beside the state, and ten would not.
    LANEWISE_INLINE static Word join(Word a, Word b) {
        Word sum = a ^ b;
        asm("" : "+v"(sum));
        return sum;
    }
    LANEWISE_INLINE static Word chi(Word a, Word b, Word c) {
        return as<Word>(
            _mm512_ternarylogic_epi64(Lanes::raw(a), Lanes::raw(b), Lanes::raw(c), in_a ^ (~in_b & in_c)));
    }
    template <int N>
    LANEWISE_INLINE static Word rotate(Word x) {
        return N == 0 ? x : as<Word>(_mm512_rol_epi64(Lanes::raw(x), N));
    }
};

}  // namespace lanewise::avx512
