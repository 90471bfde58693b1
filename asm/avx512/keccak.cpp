// One Keccak state, or eight, in 25 vector registers: nothing spills, and ternary logic halves the
// instructions.
#include "avx512/lanes.hpp"
#include "crypto/sha3/make_kernels.hpp"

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

struct EightKeccakLanes : sha3::PlainKeccakLane<Lanes, Lanes::Vec> {
    LANEWISE_INLINE static Word xor3(Word a, Word b, Word c) {
        return as<Word>(
            _mm512_ternarylogic_epi64(Lanes::raw(a), Lanes::raw(b), Lanes::raw(c), in_a ^ in_b ^ in_c));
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

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::sha3 {

constinit const Kernels Kernels::avx512 =
    make_kernels<avx512::Lanes, avx512::KeccakLane, avx512::EightKeccakLanes>();

}  // namespace lanewise::sha3
