// ChaCha20 on eight blocks in the vector units, while the integer units run Poly1305.
#include "avx2/lanes.hpp"
#include "crypto/aead/fused.hpp"

namespace lanewise::avx2 {
namespace {

using V = Lanes::U32;

/// aead::Poly1305::absorb in assembly. With the carries left to gcc 12, the whole pass takes about 1.5
/// times as long on Zen 5.
class ScalarMac {
public:
    static constexpr size_t step_bytes = 16;

    explicit ScalarMac(const aead::Poly1305& poly)
        : h0_(poly.h[0]),
          h1_(poly.h[1]),
          h2_(poly.h[2]),
          key_{poly.r[0], poly.r[1], poly.r[1] + (poly.r[1] >> 2)} {}

    LANEWISE_INLINE void absorb(const uint8_t* block) {
        uint64_t d0 = 0;
        uint64_t d1 = 0;
        uint64_t low = 0;
        uint64_t high = 0;
        uint64_t carry = 0;
        asm("add   %[m0], %[h0]\n\t"
            "adc   %[m1], %[h1]\n\t"
            "adc   $1, %[h2]\n\t"
            // (h0, carry) = h0 r0 + h1 wrapped; (d0, d1) = h0 r1 + h1 r0.
            "mov   %[h0], %%rdx\n\t"
            "mulx  %[r0], %[h0], %[carry]\n\t"
            "mulx  %[r1], %[d0], %[d1]\n\t"
            "mov   %[h1], %%rdx\n\t"
            "mulx  %[wrapped], %[low], %[high]\n\t"
            "mulx  %[r0], %[h1], %%rdx\n\t"
            "add   %[low], %[h0]\n\t"
            "adc   %[high], %[carry]\n\t"
            // (h1, h2) = (d0, d1) + carry + h2 (wrapped, r0).
            "mov   %[h2], %[low]\n\t"
            "imul  %[wrapped], %[low]\n\t"
            "imul  %[r0], %[h2]\n\t"
            "add   %[low], %[d0]\n\t"
            "adc   %[d1], %[h2]\n\t"
            "add   %[d0], %[h1]\n\t"
            "adc   %%rdx, %[h2]\n\t"
            "add   %[carry], %[h1]\n\t"
            "adc   $0, %[h2]\n\t"
            // Fold the bits from 2^130 up.
            "mov   %[h2], %[low]\n\t"
            "shr   $2, %[low]\n\t"
            "and   $3, %[h2]\n\t"
            "lea   (%[low], %[low], 4), %[low]\n\t"
            "add   %[low], %[h0]\n\t"
            "adc   $0, %[h1]\n\t"
            "adc   $0, %[h2]"
            : [h0] "+&r"(h0_), [h1] "+&r"(h1_), [h2] "+&r"(h2_), [d0] "=&r"(d0), [d1] "=&r"(d1),
              [low] "=&r"(low), [high] "=&r"(high), [carry] "=&r"(carry)
            : [m0] "m"(word(block, 0)), [m1] "m"(word(block, 1)), [r0] "m"(key_[0]), [r1] "m"(key_[1]),
              [wrapped] "m"(key_[2])
            : "rdx", "cc");
    }

    LANEWISE_INLINE void finish(aead::Poly1305& poly) const { poly.assign(h0_, h1_, h2_); }

private:
    using Bytes8 = uint8_t[8];

    LANEWISE_INLINE static const Bytes8& word(const uint8_t* block, size_t index) {
        return *reinterpret_cast<const Bytes8*>(block + 8 * index);
    }

    uint64_t h0_;
    uint64_t h1_;
    uint64_t h2_;
    uint64_t key_[3];
};

struct AeadOps {
    using Mac = ScalarMac;
    static constexpr size_t sets = 1;

    template <int N>
    LANEWISE_INLINE static V rotate(V x) {
        if constexpr (N % 8 == 0) {
            const V bytes = Lanes::iota<V>() % 4 * 0x04040404 + 0x03020100;
            return as<V>(_mm256_shuffle_epi8(Lanes::raw(x), Lanes::raw(bytes << N | bytes >> (32 - N))));
        } else {
            return x << N | x >> (32 - N);
        }
    }

    LANEWISE_INLINE static void transpose(V* x) {
        // quads[g][j] has words 4g to 4g + 3 of block j in its low half, and of block j + 4 in its high half.
        __m256i quads[4][4];
        LANEWISE_UNROLL
        for (size_t g = 0; g < 4; ++g) {
            const __m256i ab_low = _mm256_unpacklo_epi32(Lanes::raw(x[4 * g]), Lanes::raw(x[4 * g + 1]));
            const __m256i ab_high = _mm256_unpackhi_epi32(Lanes::raw(x[4 * g]), Lanes::raw(x[4 * g + 1]));
            const __m256i cd_low = _mm256_unpacklo_epi32(Lanes::raw(x[4 * g + 2]), Lanes::raw(x[4 * g + 3]));
            const __m256i cd_high = _mm256_unpackhi_epi32(Lanes::raw(x[4 * g + 2]), Lanes::raw(x[4 * g + 3]));
            quads[g][0] = _mm256_unpacklo_epi64(ab_low, cd_low);
            quads[g][1] = _mm256_unpackhi_epi64(ab_low, cd_low);
            quads[g][2] = _mm256_unpacklo_epi64(ab_high, cd_high);
            quads[g][3] = _mm256_unpackhi_epi64(ab_high, cd_high);
        }
        LANEWISE_UNROLL
        for (size_t i = 0; i < 8; ++i) {
            const size_t g = i % 2 * 2;
            x[i] = as<V>(_mm256_permute2x128_si256(quads[g][i / 2], quads[g + 1][i / 2], 0x20));
            x[i + 8] = as<V>(_mm256_permute2x128_si256(quads[g][i / 2], quads[g + 1][i / 2], 0x31));
        }
    }
};

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::aead {

constinit const Kernels Kernels::avx2 = Fused<avx2::Lanes, avx2::AeadOps>::kernels();

}  // namespace lanewise::aead
