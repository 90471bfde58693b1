// The counters of a bit-flipping decoder (Chou's thesis, section 5.4): a bitsliced sum of rotations of the
// syndrome, each by a secret amount.
//
// The thesis makes each rotation from the syndrome, with a masked stage for every bit of the amount. Here the
// amounts are sorted, and each rotation comes from the one before by a short step. The sum is a tree of
// carry-save adders, which costs one full adder for each term.
#pragma once

#include "crypto/qcbits/cyclic.hpp"
#include "crypto/qcbits/shifter.hpp"

namespace lanewise::qcbits {

template <class L, class Shifter>
class Counters {
public:
    /// See Kernels::count.
    static void count(const Shape& shape, const Threshold* thresholds, size_t threshold_count,
                      const uint64_t* s, const Step* steps, size_t length, uint64_t* work) {
        Counters counters(shape, s, work);
        for (size_t i = 0; i < length; i += sweep_steps) {
            counters.sweep(steps + i, std::make_index_sequence<sweep_steps>());
        }
        counters.compare(thresholds, threshold_count);
        for (size_t k = 0; k < threshold_count; ++k) {
            trim<L>(shape, thresholds[k].positions);
        }
    }

private:
    using Vec = typename L::Vec;

    static constexpr size_t sweep_steps = pow2(Shifter::log_sweep);

    /// The vectors after the end of the rotation that a sweep depends on.
    static constexpr size_t lead = sweep_steps * Shifter::lookahead;
    static_assert((lead + 1) * L::bits <= least_r);

    Counters(const Shape& shape, const uint64_t* s, uint64_t* work)
        : vectors_(ceil_div(shape.r, L::bits)),
          overhang_(static_cast<uint32_t>(vectors_ * L::bits - shape.r)),
          rotation_(reinterpret_cast<Vec*>(work)) {
        copy_periodic(shape, work, s);
        for (size_t i = 0; i < vectors_; ++i) {
            rotation_[i] = deal<L>(rotation_[i]);
            zeros()[i] = Vec{};
            unrolled<Shifter::log_sweep>([&]<size_t Level>()
                                             LANEWISE_INLINE_LAMBDA { term(Level, 0)[i] = Vec{}; });
        }
        unrolled<Shifter::log_sweep>([&]<size_t Level>() LANEWISE_INLINE_LAMBDA { held_[Level] = 1; });
    }

    /// For each bit of the counts, there is room for two terms of that weight.
    [[nodiscard]] LANEWISE_INLINE Vec* term(size_t level, size_t which) const {
        return zeros() + (1 + 2 * level + which) * vectors_;
    }

    [[nodiscard]] LANEWISE_INLINE Vec* zeros() const { return rotation_ + vectors_ + 16 / L::words; }

    /// Takes a few steps in one pass, and adds what they give.
    template <size_t... K>
    void sweep(const Step* steps, std::index_sequence<K...> /*steps*/) {
        // The carry out of those terms goes up through the levels that are full, and stays in the next.
        size_t top = Shifter::log_sweep;
        for (; held_[top] == 2; ++top) {
            held_[top] = 1;
        }
        const size_t vectors = vectors_;
        Vec* const rotation = rotation_;
        Vec* const lowest = term(0, 0);
        Vec* const full = term(top, 0);
        Vec* const target = term(top, held_[top]++);

        Shifter shifters[] = {Shifter(steps[K].distance)...};
        const Vec counted[] = {L::splat(0 - uint64_t{steps[K].counted})...};

        // The rotation has period r, so what lies after its end is its start, shifted by the overhang.
        Shifter wrap(overhang_);
        wrap.push(rotation[lead]);
        unrolled<lead>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            Vec v = wrap.push(rotation[lead - 1 - I]);
            ((v = shifters[K].push(v)), ...);
        });

        for (size_t i = vectors; i-- > 0;) {
            Vec v = rotation[i];
            Vec terms[] = {(v = shifters[K].push(v)) & counted[K]...};
            rotation[i] = v;
            Vec* held = lowest;
            unrolled<Shifter::log_sweep>([&]<size_t Level>() LANEWISE_INLINE_LAMBDA {
                Vec sum = held[i];
                unrolled<(sweep_steps >> (Level + 1))>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                    terms[J] = L::full_add(sum, terms[2 * J], terms[2 * J + 1]);
                });
                held[i] = sum;
                held += 2 * vectors;
            });
            for (; held != full; held += 2 * vectors) {
                terms[0] = L::full_add(held[i], held[vectors + i], terms[0]);
            }
            target[i] = terms[0];
        }
    }

    /// Adds up what the levels hold. The highest bit in which a count and a threshold differ decides.
    void compare(const Threshold* thresholds, size_t threshold_count) const {
        const Vec* terms[count_bits][2];
        for (size_t i = 0; i < 2 * count_bits; ++i) {
            terms[i / 2][i % 2] = i % 2 < held_[i / 2] ? term(i / 2, i % 2) : zeros();
        }
        for (size_t k = 0; k < threshold_count; ++k) {
            Vec least[count_bits];
            uint64_t* const out = thresholds[k].positions;
            unrolled<count_bits>([&]<size_t B>() LANEWISE_INLINE_LAMBDA {
                least[B] = L::bit_mask(L::splat(thresholds[k].least), B);
            });
            for (size_t i = 0, vectors = vectors_; i < vectors; ++i) {
                Vec carry{};
                Vec enough = ~Vec{};
                unrolled<count_bits>([&]<size_t B>() LANEWISE_INLINE_LAMBDA {
                    Vec bit = terms[B][0][i];
                    carry = L::full_add(bit, terms[B][1][i], carry);
                    enough = L::select(bit ^ least[B], bit, enough);
                });
                store(out + i * L::words, deal<L, true>(enough));
            }
        }
    }

    size_t vectors_;
    uint32_t overhang_;
    Vec* rotation_;
    size_t held_[count_bits] = {};  ///< How many terms each level has.
};

}  // namespace lanewise::qcbits
