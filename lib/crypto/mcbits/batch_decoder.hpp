// The McBits decoder for a batch (McBits, sections 3 to 6). It accepts the same words as decoder.hpp.
//
// Each stage has the layout in which it is cheapest, and transpositions lie between them:
//
//   power sums         Under one key, one matrix product for the whole batch. Under several, the transposed
//                      FFT of each ciphertext, since every lane would need its own factors.
//   Berlekamp-Massey   One ciphertext in each bit lane. This is most of the time.
//   roots              One in each byte lane, in eight groups, where a product with a constant is cheapest.
//   permutation        One at a time, with the control bits as they are stored.
//
// Ciphertext j * L::bytes + b has byte b of group j, which is bit lane 8b + j.
#pragma once

#include "arith/batch_fft.hpp"
#include "arith/bit_matrix.hpp"
#include "crypto/mcbits/batch_berlekamp_massey.hpp"
#include "crypto/mcbits/decoder.hpp"

namespace lanewise::mcbits {

/// It lives in scratch memory, and needs no construction.
template <class L, class F>
class BatchDecoder {
public:
    /// See Kernels::decode_batch.
    void decode(const Code& code, Strided<uint8_t> errors, uint64_t* decoded,
                Strided<const uint8_t> syndromes, const DecodingKey* const* keys, size_t count) {
        size_t same = 1;
        while (same < count && keys[same] == keys[0]) {
            ++same;
        }
        if (same == count) {
            sum_by_matrix(code, syndromes, *keys[0], count);
        } else {
            sum_by_fft(code, syndromes, keys, count);
        }
        const Vec full_length = batch_berlekamp_massey<L, F>(connection_, room_.shifted, terms(), code.t);

        const size_t groups = ceil_div(count, L::bytes);
        pack_locators(code.t, groups);
        find_roots(groups);
        for (size_t i = 0; i < count; ++i) {
            const size_t group = i / L::bytes;
            const size_t lane = i % L::bytes * 8 + group;
            if (i % L::bytes == 0) {
                transpose_roots(group);
            }
            if (i + 1 < count && keys[i + 1] != keys[i]) {
                prefetch(keys[i + 1]->control, control_bytes(code));
            }
            const uint64_t weight =
                Single::place_roots(errors[i], words_[i % L::bytes], code.n, keys[i]->control);
            decoded[i] = ct::bit_mask(full_length[lane / 64] >> lane % 64) & ct::equal_mask(weight, code.t);
        }
    }

private:
    using Vec = typename L::Vec;
    using Block = arith::Sliced<L, F>;
    using Single = Decoder<L, F>;
    using Fft = arith::BatchFft<L, F>;
    using Values = typename Fft::Values;
    static constexpr size_t m = F::m;
    static constexpr size_t max_rows = round_up(2 * max_t * m, arith::tile_rows);
    static_assert(max_t < pow2(Fft::max_levels + 1));

    Block* terms() { return reinterpret_cast<Block*>(sums_); }

    /// The matrix has a_i^j / g(a_i)^2 in column i < r. It is made anew, which costs a batch 2%.
    void sum_by_matrix(const Code& code, Strided<const uint8_t> syndromes, const DecodingKey& key,
                       size_t count) {
        auto& [product, points, scaling, powers] = room_.matrix;
        const size_t rows = 2 * code.t * m;
        find_columns(points, scaling, key);
        __builtin_memset(sums_, 0, round_up(rows, arith::tile_rows) * L::bytes);
        for (size_t strip = 0; strip * L::bits < redundancy(code); ++strip) {
            const size_t offset = strip * L::bytes;
            const size_t bytes = lesser(L::bytes, syndrome_bytes(code) - offset);
            product.set_strings(count, [&](size_t i) LANEWISE_INLINE_LAMBDA {
                return load_at_most<Vec>(syndromes[i] + offset, (count - 1 - i) * syndromes.stride + bytes);
            });
            powers[0] = scaling[strip];
            for (size_t j = 1; j < 2 * code.t; ++j) {
                powers[j].set_product(powers[j - 1], points[strip]);
            }
            const auto* const planes = reinterpret_cast<const Vec*>(powers);
            product.add_to(sums_, rows, bytes,
                           [&](size_t row) LANEWISE_INLINE_LAMBDA { return planes[row]; });
        }
        for (size_t row = 0; row < rows; row += 8) {
            arith::transpose<L, 1>(sums_ + row);
        }
    }

    /// Puts the points and their scaling through the network, one plane at a time, into the support's order.
    void find_columns(Block* points, Block* scaling, const DecodingKey& key) {
        Vec* const bits = words_[0];
        const auto permute_into = [&](Block* blocks, size_t plane) {
            Single::Benes::permute(bits, key.control);
            for (size_t i = 0; i < Single::blocks; ++i) {
                blocks[i].plane[plane] = bits[i];
            }
        };
        for (size_t b = 0; b < m; ++b) {
            // Plane b is bit m - 1 - b of the point's number, whose bit 0 is the top one in split form 0.
            const size_t stride = pow2(b == m - 1 ? m - 1 : m - 2 - b);
            for (size_t word = 0; word < F::size / 64; ++word) {
                bits[word / L::words][word % L::words] = arith::stride_word(stride, word);
            }
            permute_into(points, b);
            __builtin_memcpy(bits, key.scaling + b * F::size / 8, F::size / 8);
            permute_into(scaling, b);
        }
    }

    void sum_by_fft(const Code& code, Strided<const uint8_t> syndromes, const DecodingKey* const* keys,
                    size_t count) {
        // Byte k of a ciphertext's plane b goes where terms 8k to 8k + 7 will have their plane b.
        const size_t bytes = ceil_div(2 * code.t, 8);
        static_assert(2 * max_t <= L::bits);
        Single single(code.t);
        for (size_t group = 0; group < 8; ++group) {
            for (size_t b = 0; b < L::bytes; ++b) {
                const size_t i = group * L::bytes + b;
                if (i + 1 < count && keys[i + 1] != keys[i]) {
                    prefetch(keys[i + 1]->control, control_bytes(code));
                    prefetch(keys[i + 1]->scaling, scaling_bytes(code));
                }
                room_.each[b] = i < count ? single.power_sums(code, syndromes[i], *keys[i]) : Block{};
            }
            for (size_t plane = 0; plane < m; ++plane) {
                arith::transpose_bytes<L>([&](size_t b)
                                              LANEWISE_INLINE_LAMBDA { return room_.each[b].plane[plane]; },
                                          [&](size_t k, Vec v) LANEWISE_INLINE_LAMBDA {
                                              if (k < bytes) {
                                                  terms()[8 * k + group].plane[plane] = v;
                                              }
                                          });
            }
        }
        wipe_objects(single);
        for (Block* eight = terms(); eight < terms() + 8 * bytes; eight += 8) {
            for (size_t plane = 0; plane < m; ++plane) {
                Vec rows[8];
                unrolled<8>([&]<size_t J>() LANEWISE_INLINE_LAMBDA { rows[J] = eight[J].plane[plane]; });
                arith::transpose<L, 1>(rows);
                unrolled<8>([&]<size_t J>() LANEWISE_INLINE_LAMBDA { eight[J].plane[plane] = rows[J]; });
            }
        }
    }

    /// The locator is x^t * A(1 / x).
    void pack_locators(size_t t, size_t groups) {
        auto& locators = room_.search.locators;
        for (size_t i = 0; i <= t; ++i) {
            Vec planes[16] = {};
            __builtin_memcpy(planes, connection_ + t - i, sizeof(Block));
            arith::transpose<L, 1>(planes);
            arith::transpose<L, 1>(planes + 8);
            for (size_t group = 0; group < groups; ++group) {
                locators[group][i] = {planes[group], planes[8 + group]};
            }
        }
        fft_.prepare(t);
        for (size_t group = 0; group < groups; ++group) {
            fft_.change_basis(locators[group]);
        }
    }

    /// Byte b of roots[j][k] becomes byte k of a ciphertext's mask of roots, in split form 0.
    void find_roots(size_t groups) {
        auto& [locators, values, roots] = room_.search;
        do {
            for (size_t group = 0; group < groups; ++group) {
                fft_.evaluate(values, locators[group]);
                Vec* const even = roots[group] + fft_.first_point() / 16;
                for (size_t i = 0; i < fft_.block_size() / 16; ++i) {
                    even[i] = mark_zeros(values + 16 * i);
                    even[F::size / 16 + i] = mark_zeros(values + 16 * i + 1);
                }
            }
        } while (fft_.next_block());
    }

    /// In each byte lane, bit j says whether values[2j] is zero.
    LANEWISE_INLINE static Vec mark_zeros(const Values* values) {
        const Vec top = L::splat(0x80 * arith::byte_ones);
        Vec nonzero{};
        LANEWISE_UNROLL
        for (size_t j = 0; j < 8; ++j) {
            const Vec any = values[2 * j].low | values[2 * j].high;
            nonzero = L::select(top, any | ((any & ~top) + ~top), nonzero >> 1);
        }
        return ~nonzero;
    }

    void transpose_roots(size_t group) {
        for (size_t i = 0; i < Single::blocks; ++i) {
            const Vec* const tile = room_.search.roots[group] + i * L::bytes;
            arith::transpose_bytes<L>([&](size_t k) LANEWISE_INLINE_LAMBDA { return tile[k]; },
                                      [&](size_t b, Vec v) LANEWISE_INLINE_LAMBDA { words_[b][i] = v; });
        }
    }

    struct Matrix {
        arith::StripProduct<L> product;
        Block points[Single::blocks];
        Block scaling[Single::blocks];
        Block powers[2 * max_t];
    };

    struct Search {
        Values locators[8][max_t + 1];
        Values values[pow2(Fft::max_levels)];
        Vec roots[8][F::size / 8];
    };

    /// What only one stage needs.
    union {
        Matrix matrix;
        Block each[L::bytes];
        Block shifted[max_t + 2];
        Search search;
    } room_;

    Vec sums_[max_rows];
    Block connection_[max_t + 1];
    Vec words_[L::bytes][Single::blocks];
    Fft fft_;
};

}  // namespace lanewise::mcbits
