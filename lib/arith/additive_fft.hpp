// The Gao-Mateer additive FFT over a whole small binary field, and its transpose (Chou's thesis, chapter 3;
// McBits, sections 3 and 4). Bitsliced and constant-time.
//
// The 2^k <= 256 coefficients of a polynomial lie side by side in one Sliced. Level l twists, converts to the
// radix x^2 + x, and splits by bit l of the index, all in place. The 2^k constants that remain are broadcast,
// and the levels' butterflies run from k - 1 down to 0.
//
// Point x of the output is the field element whose bits are those of x reversed. Values are held in "split
// form l": two halves, chosen by bit l of x, and indexed by the other bits in order. The butterflies of
// level l then join whole vectors, and one exchange of stride 2^l leads from form l + 1 to form l. The
// result is in form 0, which is where a Benes network starts and ends.
#pragma once

#include "arith/sliced_field.hpp"

namespace lanewise::arith {

template <class L, class F>
class AdditiveFft {
public:
    using Block = Sliced<L, F>;

    static constexpr size_t max_levels = 8;

    /// The number of blocks in each half of the field. An array of values is half 0, then half 1.
    static constexpr size_t half_blocks = F::size / 2 / L::bits;

    /// Evaluates at every point the polynomial with 2^levels coefficients, which are overwritten.
    static void evaluate(Block* values, Block& coefficients, size_t levels) {
        for (size_t level = 0; level < levels; ++level) {
            coefficients.set_product(coefficients, tables.twist[level]);
            convert_radix(coefficients, level, levels);
        }
        Block constants[2];
        broadcast(constants, coefficients, levels);
        for (size_t i = 0; i < half_blocks; ++i) {
            Block& low = values[i] = constants[0];
            Block& high = values[half_blocks + i] = constants[1];
            unrolled<max_levels>([&]<size_t Step>() LANEWISE_INLINE_LAMBDA {
                constexpr size_t level = max_levels - 1 - Step;
                if (level < levels) {
                    low.add_product(high, tables.twiddle[i][level]);
                    LANEWISE_UNROLL
                    for (size_t b = 0; b < m; ++b) {
                        Vec sum = high.plane[b] ^ low.plane[b];
                        if constexpr (level > 0) {
                            L::template exchange<pow2(level - 1)>(low.plane[b], sum);
                        }
                        high.plane[b] = sum;
                    }
                }
            });
        }
    }

    /// Adds a^(2^k) to the value at each point a. This lets `evaluate` serve a monic polynomial of degree
    /// 2^k.
    static void add_frobenius(Block* values, size_t k) {
        // The map is linear, so it is the sum of its values at the position's low and high bits.
        const Element* images = tables.frobenius[k];
        Block base{};
        unrolled<block_bits>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
            Block term{};
            term += images[J + 1];
            term &= L::template stride_bits<pow2(J)>();
            base += term;
        });
        for (size_t i = 0; i < 2 * half_blocks; ++i) {
            Element offset = i < half_blocks ? 0 : images[0];
            for (size_t j = 0; pow2(j) < half_blocks; ++j) {
                offset ^= (i >> j & 1) != 0 ? images[block_bits + j + 1] : 0;
            }
            values[i] += base;
            values[i] += offset;
        }
    }

    /// The transpose of `evaluate`: element j < 2^levels of `sums` is the sum of value(a) * a^j over all
    /// points a. The values are overwritten.
    static void power_sums(Block& sums, Block* values, size_t levels) {
        Block totals[2] = {};
        for (size_t i = 0; i < half_blocks; ++i) {
            Block& low = values[i];
            Block& high = values[half_blocks + i];
            unrolled<max_levels>([&]<size_t Level>() LANEWISE_INLINE_LAMBDA {
                if (Level < levels) {
                    LANEWISE_UNROLL
                    for (size_t b = 0; b < m; ++b) {
                        Vec sum = low.plane[b];
                        if constexpr (Level > 0) {
                            L::template exchange<pow2(Level - 1)>(sum, high.plane[b]);
                        }
                        low.plane[b] = sum ^ high.plane[b];
                    }
                    high.add_product(low, tables.twiddle[i][Level]);
                }
            });
            totals[0] += low;
            totals[1] += high;
        }
        gather(sums, totals, levels);
        for (size_t level = levels; level-- > 0;) {
            convert_radix_transposed(sums, level, levels);
            sums.set_product(sums, tables.twist[level]);
        }
    }

private:
    using Vec = typename L::Vec;
    using Element = typename F::Element;
    static constexpr size_t m = F::m;
    static constexpr size_t block_bits = ceil_log2(L::bits);
    static_assert(half_blocks >= 1 && L::bits >= pow2(max_levels));

    /// In every run of 4 * 2^J coefficients, adds quarter From to its neighbour To.
    template <size_t J, int To, int From>
    LANEWISE_INLINE static Vec add_quarter(Vec v) {
        const Vec odd = L::template stride_bits<pow2(J)>();
        const Vec upper = L::template stride_bits<pow2(J + 1)>();
        const Vec target = (To % 2 != 0 ? odd : ~odd) & (To / 2 != 0 ? upper : ~upper);
        return L::xor_and(v, L::template slide<(From - To) * (1 << J)>(v), target);
    }

    /// Converts the 2^level interleaved polynomials to the radix x^2 + x.
    static void convert_radix(Block& coefficients, size_t level, size_t levels) {
        unrolled<max_levels - 1>([&]<size_t Step>() LANEWISE_INLINE_LAMBDA {
            constexpr size_t j = max_levels - 2 - Step;
            if (j >= level && j + 2 <= levels) {
                for (Vec& plane : coefficients.plane) {
                    plane = add_quarter<j, 1, 2>(add_quarter<j, 2, 3>(plane));
                }
            }
        });
    }

    static void convert_radix_transposed(Block& sums, size_t level, size_t levels) {
        unrolled<max_levels - 1>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
            if (J >= level && J + 2 <= levels) {
                for (Vec& plane : sums.plane) {
                    plane = add_quarter<J, 3, 2>(add_quarter<J, 2, 1>(plane));
                }
            }
        });
    }

    /// Fills halves[h] with copies of half h of the 2^levels constants: split form levels - 1.
    static void broadcast(Block* halves, const Block& constants, size_t levels) {
        const size_t period = pow2(levels - 1);
        for (size_t h = 0; h < 2; ++h) {
            for (size_t b = 0; b < m; ++b) {
                const Vec& plane = constants.plane[b];
                if (period == 128) {
                    halves[h].plane[b] = L::select(L::template stride_bits<64>(), L::splat(plane[2 * h + 1]),
                                                   L::splat(plane[2 * h]));
                    continue;
                }
                uint64_t word = plane[h * period / 64] >> (h * period % 64) & (~uint64_t{0} >> (64 - period));
                for (size_t filled = period; filled < 64; filled *= 2) {
                    word |= word << filled;
                }
                halves[h].plane[b] = L::splat(word);
            }
        }
    }

    /// The transpose of `broadcast`: sums the positions that would hold copies.
    static void gather(Block& sums, const Block* halves, size_t levels) {
        const size_t period = pow2(levels - 1);
        sums = {};
        for (size_t h = 0; h < 2; ++h) {
            for (size_t b = 0; b < m; ++b) {
                const Vec plane = halves[h].plane[b];
                if (period == 128) {
                    sums.plane[b][2 * h] = L::fold(plane & ~L::template stride_bits<64>());
                    sums.plane[b][2 * h + 1] = L::fold(plane & L::template stride_bits<64>());
                    continue;
                }
                uint64_t word = L::fold(plane);
                for (size_t width = 32; width >= period; width /= 2) {
                    word = (word ^ word >> width) & (pow2(width) - 1);
                }
                sums.plane[b][h * period / 64] |= word << (h * period % 64);
            }
        }
    }

    struct Tables {
        Block twist[max_levels];
        Block twiddle[half_blocks][max_levels];
        Element frobenius[max_levels + 1][m];  ///< [k][i] is the 2^k-th power of the point 2^i.
    };

    template <size_t... I>
    static constexpr Vec from_words(const uint64_t* words, std::index_sequence<I...> /*indices*/) {
        return Vec{words[I]...};
    }

    /// Coefficient i belongs to a polynomial in which it has degree i >> level.
    static constexpr void fill_twist(Tables& result, Element factor, size_t level) {
        uint64_t words[m][L::words] = {};
        Element power = 1;
        for (size_t i = 0; i < pow2(max_levels); ++i) {
            if (i != 0 && i % pow2(level) == 0) {
                power = F::multiply(power, factor);
            }
            for (size_t b = 0; b < m; ++b) {
                words[b][i / 64] |= (uint64_t{power} >> b & 1) << (i % 64);
            }
        }
        for (size_t b = 0; b < m; ++b) {
            result.twist[level].plane[b] = from_words(words[b], std::make_index_sequence<L::words>());
        }
    }

    /// At position p of split form `level`, the factor is the sum of basis[j + 1] over p's bits j >= level.
    static constexpr void fill_twiddles(Tables& result, const Element* basis, size_t level) {
        for (size_t b = 0; b < m; ++b) {
            uint64_t words[half_blocks * L::words] = {};
            for (size_t j = level; j < 6; ++j) {
                words[0] ^= (basis[j + 1] >> b & 1) != 0 ? stride_mask(pow2(j)) : 0;
            }
            for (size_t j = 6; j + 1 < m; ++j) {
                const bool flips = j >= level && (basis[j + 1] >> b & 1) != 0;
                for (size_t w = 0; w < pow2(j - 6); ++w) {
                    words[pow2(j - 6) + w] = flips ? ~words[w] : words[w];
                }
            }
            for (size_t i = 0; i < half_blocks; ++i) {
                result.twiddle[i][level].plane[b] =
                    from_words(words + i * L::words, std::make_index_sequence<L::words>());
            }
        }
    }

    static constexpr Tables make_tables() {
        Tables result{};
        Element basis[m] = {};
        for (size_t i = 0; i < m; ++i) {
            basis[i] = static_cast<Element>(pow2(m - 1 - i));
            for (size_t k = 0; k <= max_levels; ++k) {
                const Element root = k == 0 ? basis[i] : result.frobenius[k - 1][i];
                result.frobenius[k][i] = k == 0 ? root : F::multiply(root, root);
            }
        }
        for (size_t level = 0; level < max_levels; ++level) {
            fill_twist(result, basis[level], level);
            const Element scale = F::inverse(basis[level]);
            for (Element& element : basis) {
                element = F::multiply(element, scale);
            }
            fill_twiddles(result, basis, level);
            for (Element& element : basis) {
                element ^= F::multiply(element, element);
            }
        }
        return result;
    }

    static const Tables tables;
};

template <class L, class F>
constinit const typename AdditiveFft<L, F>::Tables AdditiveFft<L, F>::tables = make_tables();

}  // namespace lanewise::arith
