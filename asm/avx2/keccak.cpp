// One Keccak state in general registers, with BMI's rotation and and-not. Two or four are in vectors.
#include "avx2/lanes.hpp"
#include "crypto/sha3/make_kernels.hpp"

namespace lanewise::avx2 {
namespace {

using Lane = arith::PlainKeccakLane<Lanes>;

/// Sixteen registers cannot hold a state, and the compiler's spills cost more than leaving it all in memory.
LANEWISE_INLINE void keep_in_memory(const uint64_t* state) {
    asm volatile("" : : "r"(state) : "memory");
}

LANEWISE_INLINE void round(uint64_t* out, const uint64_t* in, uint64_t constant) {
    uint64_t parity[5];
    uint64_t effect[5];
    unrolled<25>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
        parity[I % 5] = I < 5 ? in[20 + I] : ct::barrier(parity[I % 5] ^ in[I - 5]);
    });
    unrolled<5>([&]<size_t X>() LANEWISE_INLINE_LAMBDA {
        effect[X] = ct::barrier(parity[(X + 4) % 5] ^ Lane::rotate<1>(parity[(X + 1) % 5]));
    });
    keep_in_memory(in);
    arith::keccak_rows<Lane>(
        out, in, constant, [&](uint64_t lane, size_t x) LANEWISE_INLINE_LAMBDA { return lane ^ effect[x]; });
    keep_in_memory(out);
}

void permute(uint64_t* even) {
    uint64_t odd[25];
    for (size_t i = 0; i < 24; i += 2) {
        round(odd, even, arith::keccak_constants.round[i]);
        round(even, odd, arith::keccak_constants.round[i + 1]);
    }
}

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::sha3 {

constinit const Kernels Kernels::avx2 = make_kernels<avx2::Lanes>(
    avx2::permute, arith::keccak_permute_two<arith::PlainKeccakLane<avx2::Lanes, arith::WordPair>>);

}  // namespace lanewise::sha3
