// Two Keccak states in 25 registers.
#pragma once

#include "arith/keccak.hpp"
#include "neon/register.hpp"

namespace lanewise::neon {

struct TwoKeccakLanes : arith::PlainKeccakLane<Register, Register::Vec> {
    template <int N>
    LANEWISE_INLINE static Word rotate(Word x) {
        if constexpr (N == 0) {
            return x;
        } else {
            return vsriq_n_u64(x << N, x, 64 - N);
        }
    }
};

}  // namespace lanewise::neon
