// ChaCha20 on 32 blocks, and Poly1305 on eight lanes of 52-bit multipliers.
#include "avx512/lanes.hpp"
#include "crypto/aead/fused.hpp"

namespace lanewise::avx512 {
namespace {

using V = Lanes::U32;
using U64 = Lanes::U64;

/// Eight residues modulo p = 2^130 - 5 in limbs of 44, 44 and 42 bits. Limbs may exceed that by two bits.
struct Residues {
    static constexpr uint64_t mask44 = pow2(44) - 1;
    static constexpr uint64_t mask42 = pow2(42) - 1;

    U64 limb[3];

    /// From w0 + 2^64 w1 + 2^128 w2.
    LANEWISE_INLINE static Residues from_words(U64 w0, U64 w1, U64 w2) {
        return {{w0 & mask44, (w0 >> 44 | w1 << 20) & mask44, w1 >> 24 | w2 << 40}};
    }
};

/// A factor, with its upper limbs also times 20, since 2^132 = 20 modulo p. Those stay below 2^52.
struct Factor {
    U64 limb[5];  ///< limb[2 + k] goes k limbs up from the limb that it multiplies.

    LANEWISE_INLINE explicit Factor(const Residues& r)
        : limb{r.limb[1] * 20, r.limb[2] * 20, r.limb[0], r.limb[1], r.limb[2]} {}

    /// x times this, plus `addend`. Each product is below 2^96, so the high halves are below 2^46.
    [[nodiscard]] LANEWISE_INLINE Residues multiply_add(const Residues& x, const Residues& addend) const {
        U64 low[3];
        U64 high[3];
        LANEWISE_UNROLL
        for (size_t k = 0; k < 3; ++k) {
            __m512i low_sum = Lanes::raw(addend.limb[k]);
            __m512i high_sum = _mm512_setzero_si512();
            LANEWISE_UNROLL
            for (size_t i = 0; i < 3; ++i) {
                low_sum = _mm512_madd52lo_epu64(low_sum, Lanes::raw(x.limb[i]), Lanes::raw(limb[2 + k - i]));
                high_sum =
                    _mm512_madd52hi_epu64(high_sum, Lanes::raw(x.limb[i]), Lanes::raw(limb[2 + k - i]));
            }
            low[k] = as<U64>(low_sum);
            high[k] = as<U64>(high_sum);
        }
        // A high half weighs 2^8 of the next limb; the last one weighs 2^10 * 2^130.
        const U64 wrap = high[2] << 10;
        low[0] += wrap + (wrap << 2);
        low[1] += high[0] << 8;
        low[2] += high[1] << 8;
        // The limbs are now below 2^57, so carries that run side by side add less than 2^17.
        const U64 top = low[2] >> 42;
        return {{(low[0] & Residues::mask44) + top + (top << 2), (low[1] & Residues::mask44) + (low[0] >> 44),
                 (low[2] & Residues::mask42) + (low[1] >> 44)}};
    }
};

/// Each lane runs Horner's rule in r^8 on every eighth block. At the end it is multiplied by its own power of
/// r.
class VectorMac {
public:
    static constexpr size_t step_bytes = 128;

    explicit VectorMac(const aead::Poly1305& poly) : last_(powers(poly)), step_(first_lane(last_)) {}

    LANEWISE_INLINE void absorb(const uint8_t* blocks) {
        const auto first = load<__m512i>(blocks);
        const auto second = load<__m512i>(blocks + 64);
        sum_ = step_.multiply_add(
            sum_, Residues::from_words(as<U64>(_mm512_unpacklo_epi64(first, second)),
                                       as<U64>(_mm512_unpackhi_epi64(first, second)), Lanes::splat(1)));
    }

    LANEWISE_INLINE void finish(aead::Poly1305& poly) const {
        const Residues terms = Factor(last_).multiply_add(sum_, {});
        const auto total = [&](size_t k) {
            return as<uint64_t>(_mm512_reduce_add_epi64(Lanes::raw(terms.limb[k])));
        };
        const uint128_t low = total(0) + (uint128_t{total(1)} << 44);
        const uint128_t high = (low >> 64) + (uint128_t{total(2)} << 24);
        poly.assign(static_cast<uint64_t>(low), static_cast<uint64_t>(high),
                    static_cast<uint64_t>(high >> 64));
    }

private:
    /// The unpacking puts block j of a step in lane 2 (j % 4) + j / 4. That lane gets r^(8 - j).
    static Residues powers(const aead::Poly1305& poly) {
        aead::Poly1305 power = poly;
        power.assign(1, 0, 0);
        U64 words[3] = {};
        for (size_t j = 8; j-- > 0;) {
            power.multiply();
            for (size_t k = 0; k < 3; ++k) {
                words[k][2 * (j % 4) + j / 4] = power.h[k];
            }
        }
        return Residues::from_words(words[0], words[1], words[2]);
    }

    LANEWISE_INLINE static Residues first_lane(const Residues& x) {
        return {{Lanes::splat(x.limb[0][0]), Lanes::splat(x.limb[1][0]), Lanes::splat(x.limb[2][0])}};
    }

    Residues sum_{};
    Residues last_;
    Factor step_;
};

struct AeadOps {
    using Mac = VectorMac;

    /// Two sets spill a little, but hide Zen 5's two-cycle vector latency: a quarter less time there than
    /// one.
    static constexpr size_t sets = 2;

    template <int N>
    LANEWISE_INLINE static V rotate(V x) {
        return as<V>(_mm512_rol_epi32(Lanes::raw(x), N));
    }

    /// Interleaving the two halves of an array rotates the bits of its index by one.
    LANEWISE_INLINE static void transpose(V* x) {
        LANEWISE_UNROLL
        for (size_t step = 0; step < 4; ++step) {
            V next[16];
            LANEWISE_UNROLL
            for (size_t i = 0; i < 8; ++i) {
                const V from = Lanes::iota<V>() / 2 + Lanes::iota<V>() % 2 * 16;
                const auto interleave = [&](V index) LANEWISE_INLINE_LAMBDA {
                    return as<V>(
                        _mm512_permutex2var_epi32(Lanes::raw(x[i]), Lanes::raw(index), Lanes::raw(x[i + 8])));
                };
                next[2 * i] = interleave(from);
                next[2 * i + 1] = interleave(from + 8);
            }
            LANEWISE_UNROLL
            for (size_t i = 0; i < 16; ++i) {
                x[i] = next[i];
            }
        }
    }
};

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::aead {

constinit const Kernels Kernels::avx512 = Fused<avx512::Lanes, avx512::AeadOps>::kernels();

}  // namespace lanewise::aead
