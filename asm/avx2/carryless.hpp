// The Multiplier of analysis/rho/carryless_field.hpp, but for its products.
#pragma once

#include "analysis/rho/rules.hpp"
#include "avx2/walk_lanes.hpp"

namespace lanewise::avx2 {

/// Products::of<Words>(a, b) is PCLMULQDQ on both halves.
template <class Products>
struct Carryless : WalkLanes {
    using Word = Lanes::U64;
    static constexpr rho::MapLayout layout = rho::MapLayout::nibbles;
    static constexpr size_t mapped_together = 8;

    struct Wide {
        Word even, odd;

        LANEWISE_INLINE Wide operator^(const Wide& b) const { return {even ^ b.even, odd ^ b.odd}; }
    };

    LANEWISE_INLINE static Wide multiply(Word a, Word b) {
        return {as<Word>(Products::template of<0x00>(raw(a), raw(b))),
                as<Word>(Products::template of<0x11>(raw(a), raw(b)))};
    }

    LANEWISE_INLINE static Wide square(Word a) { return multiply(a, a); }
    LANEWISE_INLINE static Word low(const Wide& w) {
        return as<Word>(_mm256_unpacklo_epi64(raw(w.even), raw(w.odd)));
    }
    LANEWISE_INLINE static Word high(const Wide& w) {
        return as<Word>(_mm256_unpackhi_epi64(raw(w.even), raw(w.odd)));
    }

    LANEWISE_INLINE static Word shift_down(Word high, Word low, size_t count) {
        return as<Word>(_mm256_srlv_epi64(raw(low), raw(Word{} + count)) |
                        _mm256_sllv_epi64(raw(high), raw(Word{} + (64 - count))));
    }

    LANEWISE_INLINE static Word weight(Word a) {
        const __m128i counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
        const __m256i both = _mm256_broadcastsi128_si256(counts);
        const Lanes::Operand nibbles = Lanes::operand(a);
        return as<Word>(_mm256_sad_epu8(
            _mm256_shuffle_epi8(both, nibbles.low) + _mm256_shuffle_epi8(both, nibbles.high), __m256i{}));
    }

    /// With byte i of all 32 lanes in one vector, a table of 16 images is one shuffle.
    template <class Number>
    LANEWISE_OUTLINED static void map(const uint64_t* table, size_t bytes, Number* a, Number* b) {
        constexpr size_t limbs = sizeof(Number) / sizeof(Word);
        constexpr size_t block = limbs == 3 ? 3 : 4;
        Lanes::Operand digits[2][8 * limbs];
        for (size_t i = 0; i < 2 * limbs; ++i) {
            Word rows[8];
            unrolled<8>([&]<size_t I>()
                            LANEWISE_INLINE_LAMBDA { rows[I] = (i % 2 == 0 ? a : b)[I].limb[i / 2]; });
            interleave<4>(rows);
            unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                digits[i % 2][i / 2 * 8 + I] = Lanes::operand(rows[I]);
            });
        }
        Word images[2][8 * limbs];
        for (size_t first = 0; first < 8 * limbs; first += block) {
            const auto* maps = reinterpret_cast<const Lanes::ByteMap*>(table) + first;
            Word sums[2 * block] = {};
            for (size_t i = 0; first < bytes && i < bytes; ++i, maps += 8 * limbs) {
                unrolled<2 * block>([&]<size_t K>() LANEWISE_INLINE_LAMBDA {
                    sums[K] ^= Lanes::apply(maps[K / 2], digits[K % 2][i]);
                });
            }
            unrolled<2 * block>([&]<size_t K>()
                                    LANEWISE_INLINE_LAMBDA { images[K % 2][first + K / 2] = sums[K]; });
        }
        for (size_t i = 0; i < 2 * limbs; ++i) {
            Word rows[8];
            unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { rows[I] = images[i % 2][i / 2 * 8 + I]; });
            interleave<3>(rows);
            unrolled<8>([&]<size_t I>()
                            LANEWISE_INLINE_LAMBDA { (i % 2 == 0 ? a : b)[I].limb[i / 2] = rows[I]; });
        }
    }

private:
    LANEWISE_INLINE static __m256i raw(Word a) { return Lanes::raw(a); }

    /// A byte's place has three bits for its row, and four for where it is in its half. Each round rotates
    /// those seven up by one.
    template <size_t Rounds>
    LANEWISE_INLINE static void interleave(Word* rows) {
        unrolled<Rounds>([&]<size_t>() LANEWISE_INLINE_LAMBDA {
            __m256i next[8];
            unrolled<4>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                next[2 * I] = _mm256_unpacklo_epi8(raw(rows[I]), raw(rows[I + 4]));
                next[2 * I + 1] = _mm256_unpackhi_epi8(raw(rows[I]), raw(rows[I + 4]));
            });
            unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { rows[I] = as<Word>(next[I]); });
        });
    }
};

}  // namespace lanewise::avx2
