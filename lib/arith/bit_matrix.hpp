// Products of matrices over GF(2) through byte maps. Both factors may be secret.
//
// The right factor and the result have L::bits columns, and are held in "byte form": eight vectors stand for
// eight rows, and each of their bytes for one column. The left factor is cut into maps of 8 x 8 bits.
#pragma once

#include "arith/transpose.hpp"

namespace lanewise::arith {

/// The rows that add_map_products takes at a time.
inline constexpr size_t tile_rows = 32;

/// Adds to `count` rows the product of count / 8 by `inputs` maps with 8 * inputs operands. A tile of sums
/// stays in registers, so that each map and each operand is loaded once for several uses.
template <class L>
[[gnu::noinline]] void add_map_products(typename L::Vec* out, size_t count, const typename L::ByteMap* maps,
                                        const typename L::Operand* operands, size_t inputs) {
    using Vec = typename L::Vec;
    constexpr size_t tall = tile_rows / 8;
    constexpr size_t wide = L::bytes / 16;
    for (size_t row = 0; row < count; row += tile_rows, maps += tall * inputs) {
        for (size_t part = 0; part < 8; part += wide) {
            Vec* const tile = out + row + part;
            Vec sums[tall][wide];
            unrolled<tall * wide>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                sums[I / wide][I % wide] = tile[I / wide * 8 + I % wide];
            });
            for (size_t k = 0; k < inputs; ++k) {
                const auto* const column = operands + 8 * k + part;
                unrolled<tall * wide>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                    sums[I / wide][I % wide] ^= L::apply(maps[I / wide * inputs + k], column[I % wide]);
                });
            }
            unrolled<tall * wide>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                tile[I / wide * 8 + I % wide] = sums[I / wide][I % wide];
            });
        }
    }
}

/// Applies one matrix to up to L::bits bit strings, a strip of L::bits of its columns at a time. In the
/// result, byte b of vector 8i + j is byte i of the product for string j * L::bytes + b.
template <class L>
class StripProduct {
public:
    using Vec = typename L::Vec;

    /// piece(i) is the part of string i < count that meets the strip.
    template <class Piece>
    void set_strings(size_t count, Piece piece) {
        for (size_t group = 0; group < 8; ++group) {
            transpose_bytes<L>(
                [&](size_t b) LANEWISE_INLINE_LAMBDA {
                    return group * L::bytes + b < count ? piece(group * L::bytes + b) : Vec{};
                },
                [&](size_t k, Vec v) LANEWISE_INLINE_LAMBDA { operands_[8 * k + group] = L::operand(v); });
        }
    }

    /// Adds the strip's share to `out`, which has `count` rounded up to tile_rows vectors. row(i) is row
    /// i < count of the strip, of which the first `bytes` are used.
    template <class Row>
    void add_to(Vec* out, size_t count, size_t bytes, Row row) {
        for (size_t first = 0; first < count; first += tile_rows) {
            for (size_t i = 0; i < tile_rows; i += 8) {
                Vec rows[8];
                LANEWISE_UNROLL
                for (size_t j = 0; j < 8; ++j) {
                    rows[j] = first + i + j < count ? row(first + i + j) : Vec{};
                }
                make_maps(maps_ + i / 8 * bytes, rows);
            }
            add_map_products<L>(out + first, tile_rows, maps_, operands_, bytes);
        }
    }

private:
    /// The L::bytes maps of eight rows, which are overwritten.
    LANEWISE_INLINE static void make_maps(typename L::ByteMap* maps, Vec* rows) {
        if constexpr (requires { L::byte_maps(maps, rows); }) {
            L::byte_maps(maps, rows);
        } else {
            transpose<L, 1>(rows);
            transpose<L, 8>(rows);
            for (size_t k = 0; k < L::bytes; ++k) {
                maps[k] = L::byte_map(rows[k % 8][k / 8]);
            }
        }
    }

    typename L::Operand operands_[8 * L::bytes];
    typename L::ByteMap maps_[tile_rows / 8 * L::bytes];
};

}  // namespace lanewise::arith
