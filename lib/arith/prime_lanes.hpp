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
        Word words[ceil_div(Bits, 64)];

        LANEWISE_INLINE void set_word(size_t lane, size_t i, uint64_t value) {
            store(reinterpret_cast<uint8_t*>(words + i) + 8 * lane, value);
        }
        [[nodiscard]] LANEWISE_INLINE Word bit(size_t index) const {
            return words[index / 64] >> index % 64 & 1;
        }
    };

    LANEWISE_INLINE static size_t length(Words n) {
        return 64 * n.size - static_cast<size_t>(__builtin_clzll(n.data[n.size - 1]));
    }

    /// It finds 2^-e, since that needs no division to begin: if x stands for 2^-f, a squaring that doubles or
    /// not makes f into 2f - 1 or 2f, and for a small f, x is just a power of two below R. With f = 1 + e's
    /// leading bits, that leads to f = e + 1. Each e is (n - 1) / 2, shifted up to the length of the longest.
    static void screen(Screened* results, const Words* numbers, size_t count) {
        constexpr size_t leading = 7;
        const size_t groups = ceil_div(count, lanes);
        size_t bits = 16;
        for (size_t i = 0; i < count; ++i) {
            bits = length(numbers[i]) > bits ? length(numbers[i]) : bits;
        }
        const size_t steps = bits - 1 - leading;
        Field fields[Groups] = {};
        Number powers[Groups] = {};
        Exponent complements[Groups] = {};
        for (size_t g = 0; g < groups; ++g) {
            Number n{};
            for (size_t lane = 0; lane < lanes; ++lane) {
                const Words number = numbers[lesser(g * lanes + lane, count - 1)];
                const auto exponent_at = [&, offset = 1 + length(number) -
                                                      bits](size_t bit) LANEWISE_INLINE_LAMBDA {
                    constexpr uint64_t one = 1;
                    return number.at_bit(bit + offset) ^ Words { &one, 1 }.at_bit(bit + offset);
                };
                n.set(lane, number);
                for (size_t i = 0; i < ceil_div(Bits, 64); ++i) {
                    complements[g].set_word(lane, i, ~exponent_at(64 * i));
                }
                const size_t start = Field::r_bits - 1 - exponent_at(steps);
                store(reinterpret_cast<uint8_t*>(powers[g].limb + start / M::radix) + 8 * lane,
                      pow2(start % M::radix));
            }
            fields[g] = Field(n);
        }
        for (size_t bit = steps; bit-- > 0;) {
            for (size_t g = 0; g < groups; ++g) {
                powers[g] = fields[g].square(powers[g], complements[g].bit(bit));
            }
        }
        for (size_t g = 0; g < groups; ++g) {
            const Number power = fields[g].multiply(powers[g], {{Word{} + 2}});
            Word not_one{};
            Word not_minus_one{};
            for (size_t i = 0; i < Field::limbs; ++i) {
                const uint64_t one = i == 0 ? 1 : 0;
                not_one |= power.limb[i] ^ one;
                not_minus_one |= power.limb[i] ^ one ^ fields[g].modulus().limb[i];
            }
            for (size_t lane = 0, i = g * lanes; lane < lanes && i < count; ++lane, ++i) {
                const auto is_zero = [&](const Word& word) LANEWISE_INLINE_LAMBDA {
                    return load<uint64_t>(reinterpret_cast<const uint8_t*>(&word) + 8 * lane) == 0;
                };
                const bool odd_exponent = length(numbers[i]) == bits && numbers[i].data[0] % 4 == 3;
                const Screened if_one = odd_exponent ? Screened::strong : Screened::passed;
                results[i] = is_zero(not_minus_one) ? Screened::strong
                             : is_zero(not_one)     ? if_one
                                                    : Screened::composite;
            }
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
                for (size_t i = 0; i < ceil_div(Bits, 64); ++i) {
                    index.set_word(lane, i, job.index.at_bit(64 * i));
                }
                bits = length(job.index) > bits ? length(job.index) : bits;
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
