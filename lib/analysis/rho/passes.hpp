// A round of walks on the CPU: one pass that multiplies the denominators up, and one that divides them out.
//
// Beyond what montgomery.hpp asks, the field's Multiplier has these members:
//   signs(word)                      The top bit of each lane.
//   gather(a, b, table, offsets)     Fills each lane of a and b with the two words at its offset.
#pragma once

#include <new>

#include "analysis/rho/field.hpp"
#include "analysis/rho/kernels.hpp"
#include "analysis/rho/step.hpp"
#include "arith/interleaved.hpp"

namespace lanewise::rho {

template <class M, size_t Count>
struct Bundle : arith::Interleaved<M, Count> {
    using Word = typename arith::Interleaved<M, Count>::Word;
    static constexpr size_t width = sizeof(typename M::Word) / 8;

    LANEWISE_INLINE static uint32_t signs(const Word& word) {
        uint32_t all = 0;
        unrolled<Count>([&]<size_t I>()
                            LANEWISE_INLINE_LAMBDA { all |= M::signs(word.part[I]) << I * width; });
        return all;
    }

    LANEWISE_INLINE static void gather(Word& a, Word& b, const uint64_t* table, const size_t* offsets) {
        unrolled<Count>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            M::gather(a.part[I], b.part[I], table, offsets + I * width);
        });
    }
};

/// Those members for a single lane.
template <class M>
struct Single : M {
    LANEWISE_INLINE static uint32_t signs(uint64_t word) { return static_cast<uint32_t>(word >> 63); }

    LANEWISE_INLINE static void gather(uint64_t& a, uint64_t& b, const uint64_t* table,
                                       const size_t* offsets) {
        a = table[offsets[0]];
        b = table[offsets[0] + 1];
    }
};

template <class Steps>
class Passes {
    using Field = typename Steps::Field;
    using M = typename Field::Multiplier;
    using Number = typename Field::Number;
    using Word = typename Field::Word;
    static constexpr size_t lanes = Field::lanes;
    static constexpr size_t limbs = Field::limbs;
    static constexpr size_t row_words = Steps::row_size * limbs;

    struct Pack {
        Number point[Steps::coordinates];
        Heading<Word> heading;
        typename Steps::Pending pending;
        Number before;  ///< The product of the earlier packs' denominators.
    };

    static Number broadcast(const uint64_t* from) {
        Number number;
        for (size_t i = 0; i < limbs; ++i) {
            number.limb[i] = Word{} + from[i];
        }
        return number;
    }

    static void prepare(void* memory, const Rules& rules, const uint64_t* numbers) {
        Number constants[constant_count];
        for (size_t i = 0; i < constant_count; ++i) {
            constants[i] = broadcast(numbers + i * limbs);
        }
        new (memory) Steps(rules, constants);
    }

    LANEWISE_INLINE static void gather(Number* row, const uint64_t* table, const Word& rows) {
        size_t offsets[lanes];
        unrolled<lanes>([&]<size_t I>()
                            LANEWISE_INLINE_LAMBDA { offsets[I] = arith::get_lane(rows, I) * row_words; });
        unrolled<row_words / 2>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            M::gather(row[2 * I / limbs].limb[2 * I % limbs],
                      row[(2 * I + 1) / limbs].limb[(2 * I + 1) % limbs], table + 2 * I, offsets);
        });
    }

    /// Multiplies the lanes together by a butterfly, which leaves in each the product of all the others.
    static void join_lanes(const Field& field, Number product, Number& others, uint64_t* total) {
        for (size_t distance = 1; distance < lanes; distance *= 2) {
            Number partner;
            for (size_t i = 0; i < limbs * lanes; ++i) {
                arith::set_lane(partner, i, arith::get_lane(product, i ^ distance));
            }
            others = distance == 1 ? partner : field.multiply_cold(others, partner);
            product = field.multiply_cold(product, partner);
        }
        for (size_t i = 0; i < limbs; ++i) {
            total[i] = arith::get_lane(product.limb[i], 0);
        }
    }

    static void begin(Round& round) {
        const Steps& steps = *static_cast<const Steps*>(round.stepper);
        const Field& field = steps.field;
        Pack* const packs = reinterpret_cast<Pack*>(round.packs);
        Pack* const end = packs + round.count;
        const uint64_t* const table = round.table;
        Number product = {{Word{} + 1}};
        for (Pack* pack = packs; pack != end; ++pack) {
            if constexpr (Steps::row_size == 0) {
                static_assert(walk_multiple % (lanes * M::mapped_together) == 0);
                if (static_cast<size_t>(pack - packs) % M::mapped_together == 0) {
                    steps.begin(pack, table);
                }
            } else {
                Number row[Steps::row_size];
                gather(row, table, pack->heading.row);
                steps.begin(pack->pending, pack->point, row);
            }
            pack->before = product;
            product = field.multiply(product, pack->pending.denominator);
        }
        join_lanes(field, product, end->before, round.product);
    }

    static size_t finish(Round& round) {
        const Steps& steps = *static_cast<const Steps*>(round.stepper);
        Pack* const packs = reinterpret_cast<Pack*>(round.packs);
        Hits* hits = round.hits;
        Word discarded{};
        Number rest = broadcast(round.product);
        if constexpr (lanes > 1) {
            rest = steps.field.multiply_cold(rest, packs[round.count].before);
        }
        for (size_t i = round.count; i-- > 0;) {
            Pack& pack = packs[i];
            const Number inverse = steps.field.multiply(rest, pack.before);
            rest = steps.field.multiply(rest, pack.pending.denominator);
            discarded = discarded - steps.finish(pack.point, pack.heading, pack.pending, inverse);
            const uint32_t distinguished = M::signs((pack.heading.mark & steps.rules.mark_mask) - 1);
            *hits = {static_cast<uint32_t>(i), distinguished};
            hits += distinguished != 0 ? 1 : 0;
        }
        round.discarded = 0;
        for (size_t lane = 0; lane < lanes; ++lane) {
            round.discarded += arith::get_lane(discarded, lane);
        }
        return static_cast<size_t>(hits - round.hits);
    }

public:
    static constexpr Kernel kernel(size_t bits, bool folded = false) {
        static_assert(walk_multiple % lanes == 0);
        return {Steps::coordinates / 2, bits,         folded,        lanes,   limbs, Field::radix,
                Field::r_bits,          sizeof(Pack), sizeof(Steps), prepare, begin, finish};
    }
};

template <class Field, size_t Genus>
constexpr Kernel prime_kernel(bool folded = false) {
    return Passes<Stepper<Field, Genus>>::kernel(Field::bits - spare_bits(Genus), folded);
}

template <size_t Genus, class M, size_t Limbs>
inline constexpr Kernel kernel_for = prime_kernel<LaneField<M, Limbs>, Genus>();

template <class M>
inline constexpr Kernel folded_kernel = prime_kernel<FoldedField<M>, 1>(true);

}  // namespace lanewise::rho
