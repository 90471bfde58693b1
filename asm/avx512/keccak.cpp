// One Keccak state in 25 vector registers: nothing spills, and ternary logic halves the instructions.
#include "crypto/sha3/keccak.hpp"

#include "avx512/lanes.hpp"

namespace lanewise::avx512 {
namespace {

struct KeccakLane {
    using Word [[gnu::vector_size(16)]] = long long;

    LANEWISE_INLINE static Word from(uint64_t x) { return _mm_cvtsi64_si128(as<long long>(x)); }
    LANEWISE_INLINE static uint64_t value(Word x) { return as<uint64_t>(_mm_cvtsi128_si64(x)); }
    LANEWISE_INLINE static Word xor3(Word a, Word b, Word c) {
        return _mm_ternarylogic_epi64(a, b, c, in_a ^ in_b ^ in_c);
    }
    LANEWISE_INLINE static Word chi(Word a, Word b, Word c) {
        return _mm_ternarylogic_epi64(a, b, c, in_a ^ (~in_b & in_c));
    }
    template <int N>
    LANEWISE_INLINE static Word rotate(Word x) {
        return N == 0 ? x : _mm_rol_epi64(x, N);
    }
};

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::sha3 {

constinit const Kernels Kernels::avx512 = {Backend::avx512, keccak_permute<avx512::KeccakLane>};

}  // namespace lanewise::sha3
