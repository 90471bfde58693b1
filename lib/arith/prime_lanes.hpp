// Instantiates PrimeKernels for a multiplier.
#pragma once

#include "arith/montgomery.hpp"
#include "arith/prime_kernels.hpp"

namespace lanewise::arith {

/// Several groups of lanes take turns, so that one's products fill the time that another's carries take.
/// Spare lanes repeat the last number.
template <class M, size_t Bits, size_t Groups>
class PrimeLanes {
public:
    static consteval SizedPrimeKernels kernels() {
        return {Bits, Field::r_bits, Groups * lanes, screen, lucas};
    }

private:
    using Field = Montgomery<M, Bits>;
    using Number = typename Field::Number;
    using Word = typename M::Word;
    static constexpr size_t lanes = Field::lanes;

    struct Exponent {
        static constexpr size_t size = ceil_div(Bits, 64);
        Word words[size];

        [[nodiscard]] LANEWISE_INLINE Word bit(size_t index) const {
            return words[index / 64] >> index % 64 & 1;
        }
    };

    /// One group of the screen. It finds 2^-e, since that needs no division to begin: if x stands for 2^-f, a
    /// squaring that doubles or not makes f into 2f - 1 or 2f, and for a small f, x is just a power of two
    /// below R. With f = 1 + e's leading bits, that leads to f = e + 1. Each e is (n - 1) / 2, shifted up to
    /// one length.
    struct Powers {
        static constexpr size_t leading = 7;
        Field field;
        Number x;
        Exponent complement;

        LANEWISE_INLINE void start(const Words* numbers, size_t count, size_t bits) {
            constexpr uint64_t unit = 1;
            const Words one = {&unit, 1};
            Number n{};
            for (size_t lane = 0; lane < lanes; ++lane) {
                const Words number = numbers[lesser(lane, count - 1)];
                const size_t offset = 1 + number.bits() - bits;
                const auto exponent_at = [&](size_t bit) LANEWISE_INLINE_LAMBDA {
                    return number.at_bit(bit + offset) ^ one.at_bit(bit + offset);
                };
                n.set(lane, number);
                for (size_t i = 0; i < Exponent::size; ++i) {
                    set_lane(complement.words[i], lane, ~exponent_at(64 * i));
                }
                const size_t first = Field::r_bits - 1 - exponent_at(bits - 1 - leading);
                set_lane(x.limb[first / M::radix], lane, pow2(first % M::radix));
            }
            field = Field(n);
        }

        LANEWISE_INLINE void finish(Screened* results, const Words* numbers, size_t count,
                                    size_t bits) const {
            const Number power = field.multiply(x, {{Word{} + 2}});
            Word not_one{};
            Word not_minus_one{};
            for (size_t i = 0; i < Field::limbs; ++i) {
                const Word less_one = power.limb[i] ^ (i == 0 ? 1U : 0U);
                not_one |= less_one;
                not_minus_one |= less_one ^ field.modulus().limb[i];
            }
            for (size_t i = 0; i < lesser(lanes, count); ++i) {
                const bool is_one = get_lane(not_one, i) == 0;
                const bool odd_exponent = numbers[i].bits() == bits && numbers[i].data[0] % 4 == 3;
                const bool strong = get_lane(not_minus_one, i) == 0 || (is_one && odd_exponent);
                results[i] = strong ? Screened::strong : is_one ? Screened::passed : Screened::composite;
            }
        }
    };

    static void screen(Screened* results, const Words* numbers, size_t count) {
        const size_t used = ceil_div(count, lanes);
        size_t bits = 16;
        for (size_t i = 0; i < count; ++i) {
            bits = numbers[i].bits() > bits ? numbers[i].bits() : bits;
        }
        Powers groups[Groups] = {};
        for (size_t g = 0; g < used; ++g) {
            groups[g].start(numbers + g * lanes, count - g * lanes, bits);
        }
        for (size_t bit = bits - 1 - Powers::leading; bit-- > 0;) {
            for (size_t g = 0; g < used; ++g) {
                groups[g].x = groups[g].field.square(groups[g].x, groups[g].complement.bit(bit));
            }
        }
        for (size_t g = 0; g < used; ++g) {
            groups[g].finish(results + g * lanes, numbers + g * lanes, count - g * lanes, bits);
        }
    }

    /// A ladder on V(2k) = V(k)^2 - 2 and V(2k + 1) = V(k) V(k + 1) - P. Its two products hide each other's
    /// latency, so the groups go one after the other.
    static void lucas(const LucasJob* jobs, size_t count) {
        for (size_t first = 0; first < count; first += lanes) {
            Number n{};
            Number terms[2] = {};
            Exponent index{};
            size_t bits = 0;
            for (size_t lane = 0; lane < lanes; ++lane) {
                const LucasJob& job = jobs[lesser(first + lane, count - 1)];
                n.set(lane, job.n);
                terms[0].set(lane, job.start[0]);
                terms[1].set(lane, job.start[1]);
                for (size_t i = 0; i < Exponent::size; ++i) {
                    set_lane(index.words[i], lane, job.index.at_bit(64 * i));
                }
                bits = job.index.bits() > bits ? job.index.bits() : bits;
            }
            const Field field(n);
            const Number minus_two = field.subtract({}, terms[0]);
            const Number minus_p = field.subtract({}, terms[1]);
            while (bits-- > 0) {
                const Word odd = 0 - index.bit(bits);
                const Number square = field.square(Field::select(odd, terms[1], terms[0]), Word{});
                const Number between = Field::add_lazily(field.multiply(terms[0], terms[1]), minus_p);
                const Number doubled = Field::add_lazily(square, minus_two);
                terms[0] = Field::select(odd, between, doubled);
                terms[1] = Field::select(odd, doubled, between);
            }
            for (size_t k = 0; k < 2; ++k) {
                const Number term = field.leave(terms[k]);
                for (size_t i = first; i < lesser(count, first + lanes); ++i) {
                    term.get(jobs[i].terms[k], jobs[i].n.size, i - first);
                }
            }
        }
    }
};

template <class M, size_t Groups>
consteval PrimeKernels make_prime_kernels(Backend backend) {
    return {backend,
            {PrimeLanes<M, 128, Groups>::kernels(), PrimeLanes<M, 192, Groups>::kernels(),
             PrimeLanes<M, 256, Groups>::kernels(), PrimeLanes<M, 384, Groups>::kernels(),
             PrimeLanes<M, 528, Groups>::kernels()}};
}

}  // namespace lanewise::arith
