// SHA-256 on the instructions for it, and SHA-512 with its schedule in vectors.
#include "crypto/sha2/compress512.hpp"
#include "neon/register.hpp"

namespace lanewise::sha2 {

void compress_neon_sha(uint32_t* state, const uint8_t* blocks, size_t count) {
    uint32x4_t abcd = vld1q_u32(state);
    uint32x4_t efgh = vld1q_u32(state + 4);
    for (; count != 0; --count, blocks += 64) {
        const uint32x4_t before[] = {abcd, efgh};
        uint32x4_t w[16];
        LANEWISE_UNROLL
        for (size_t i = 0; i < 16; ++i) {
            w[i] = i < 4 ? vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(blocks + 16 * i)))
                         : vsha256su1q_u32(vsha256su0q_u32(w[i - 4], w[i - 3]), w[i - 2], w[i - 1]);
            const uint32x4_t input = w[i] + vld1q_u32(round_constants<uint32_t>.word + 4 * i);
            const uint32x4_t first = abcd;
            abcd = vsha256hq_u32(abcd, efgh, input);
            efgh = vsha256h2q_u32(efgh, first, input);
        }
        abcd += before[0];
        efgh += before[1];
    }
    vst1q_u32(state, abcd);
    vst1q_u32(state + 4, efgh);
}

constinit const Kernels512 Kernels512::neon = {compress512<lanewise::neon::Register>};

}  // namespace lanewise::sha2
