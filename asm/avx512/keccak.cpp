// One, two or eight Keccak states in 25 vector registers: nothing spills, and ternary logic halves the
// instructions.
#include "avx512/keccak_lanes.hpp"
#include "crypto/sha3/make_kernels.hpp"

namespace lanewise::avx512 {
namespace {

struct KeccakLane {
    using Word = arith::WordPair;

    LANEWISE_INLINE static Word from(uint64_t x) { return Word{x, x}; }
    LANEWISE_INLINE static uint64_t value(Word x) { return x[0]; }
    template <int Table>
    LANEWISE_INLINE static Word logic(Word a, Word b, Word c) {
        return as<Word>(_mm_ternarylogic_epi64(as<__m128i>(a), as<__m128i>(b), as<__m128i>(c), Table));
    }
    LANEWISE_INLINE static Word xor3(Word a, Word b, Word c) { return logic<in_a ^ in_b ^ in_c>(a, b, c); }
    LANEWISE_INLINE static Word chi(Word a, Word b, Word c) { return logic<in_a ^ (~in_b & in_c)>(a, b, c); }
    template <int N>
    LANEWISE_INLINE static Word rotate(Word x) {
        return N == 0 ? x : as<Word>(_mm_rol_epi64(as<__m128i>(x), N));
    }
};

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::sha3 {

constinit const Kernels Kernels::avx512 = make_kernels<avx512::Lanes, avx512::EightKeccakLanes>(
    arith::keccak_permute<avx512::KeccakLane>, arith::keccak_permute_two<avx512::KeccakLane>);

}  // namespace lanewise::sha3
