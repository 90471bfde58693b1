// Any number of squarings at once, as a public permutation of the coefficients.
//
// With the names of Frobenius, coefficient u * backward + t moves to u + t * forward. So the matrix that has
// this coefficient in row u and column t has runs of the input for rows, and runs of the output for columns,
// and the permutation is a transposition.
#pragma once

#include "arith/transpose.hpp"
#include "crypto/qcbits/cyclic.hpp"

namespace lanewise::qcbits {

/// See Kernels::square_repeatedly.
template <class L>
void square_repeatedly(const Shape& shape, uint64_t* a, const Frobenius& map, uint64_t* work) {
    using Vec = typename L::Vec;
    constexpr size_t piece = Frobenius::piece;
    const size_t r = shape.r;
    const size_t forward = map.forward;
    const size_t backward = map.backward;
    const auto add = [r](size_t x, size_t y) LANEWISE_INLINE_LAMBDA { return lesser(x + y, x + y - r); };

    uint64_t* const in = work;
    auto* const tile = reinterpret_cast<Vec*>(work + shape.padded_words());
    auto* const out = reinterpret_cast<uint8_t*>(a);
    copy_periodic(shape, in, a);
    __builtin_memset(a, 0, 8 * shape.words);
    for (size_t first_row = 0, corner = 0; first_row < map.length; first_row += piece) {
        size_t to = first_row;
        size_t from = corner;
        for (size_t first_column = 0; first_column < map.runs; first_column += L::bits) {
            // Each word of the tile's vectors belongs to a square of its own.
            Vec rows[8];
            from = add(corner, first_column);
            for (size_t i = 0; i < piece; i += 8) {
                unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                    rows[I] = bits_at<L>(in, std::exchange(from, add(from, backward)));
                });
                arith::transpose<L, 1>(rows);
                unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { tile[i + I] = rows[I]; });
            }
            for (size_t i = 0; i < 8; ++i) {
                unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                    rows[I] = 8 * I < piece ? tile[i + 8 * I] : Vec{};
                });
                arith::transpose<L, 8>(rows);
                unrolled<8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { tile[i + 8 * I] = rows[I]; });
            }
            // Runs may overlap, but then they agree.
            const size_t columns = lesser(L::bits, map.runs - first_column);
            for (size_t word = 0; 64 * word < columns; ++word) {
                for (size_t i = 0; i < lesser(64, columns - 64 * word); ++i, to = add(to, forward)) {
                    store(out + to / 8, load<uint64_t>(out + to / 8) | tile[i][word] << to % 8);
                }
            }
            from = add(from, r - first_column);
        }
        corner = from;
    }
    a[0] |= bits_at<L>(a, r)[0];
    a[shape.words] = 0;
    trim<L>(shape, a);
}

}  // namespace lanewise::qcbits
