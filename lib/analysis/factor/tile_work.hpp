// Runs a program on the numbers of a tile that one Word of a ring holds: a vector's worth, or a GPU thread's
// one.
#pragma once

#include "analysis/factor/methods.hpp"
#include "arith/lane_gcd.hpp"

namespace lanewise::factor {

template <class Ring>
class TileWork {
public:
    static constexpr size_t bits = Ring::bits;
    static constexpr size_t words = ceil_div(bits, 64);

    /// For the numbers from `first` on.
    LANEWISE_SHARED static void run(const Program& program, uint64_t* tiles, size_t first,
                                    Multiples<Ring> multiples) {
        uint64_t* const rows =
            tiles + first / tile_lanes * tile_size(program.method, words) + first % tile_lanes;
        const Ring ring(read(rows, 0));
        Word result[words];
        if (program.method == Method::fermat) {
            arith::repack<Ring::radix, 64, Word>(result, leave(ring, fermat(ring, rows)).limb);
        } else if (program.method == Method::p_minus_one) {
            gcd(result, leave(ring, Do::p_minus_one(ring, program, multiples)), ring.modulus());
        } else {
            typename Edwards<Ring>::Point point = {
                enter(read(rows, 1)), enter(read(rows, 2)), enter(read(rows, 3)), {}};
            gcd(result, leave(ring, Do::ecm(ring, program, point, multiples)), ring.modulus());
        }
        for (size_t i = 0; i < words; ++i) {
            store(rows + (words + i) * tile_lanes, result[i]);
        }
    }

private:
    using Number = typename Ring::Number;
    using Word = typename Ring::Word;
    using Do = Methods<Ring>;

    // Most rings compute on the limbs of integers, and need neither of these.
    LANEWISE_INLINE static Number enter(const Number& integer) {
        if constexpr (requires { Ring::from_integer(integer); }) {
            return Ring::from_integer(integer);
        } else {
            return integer;
        }
    }

    LANEWISE_INLINE static Number leave([[maybe_unused]] const Ring& ring, const Number& value) {
        if constexpr (requires { ring.to_integer(value); }) {
            return ring.to_integer(value);
        } else {
            return value;
        }
    }

    LANEWISE_SHARED static Number read(const uint64_t* rows, size_t which) {
        Word value[words];
        for (size_t i = 0; i < words; ++i) {
            value[i] = load<Word>(rows + (which * words + i) * tile_lanes);
        }
        Number number;
        arith::repack<64, Ring::radix, Word>(number.limb, value);
        return number;
    }

    /// The bits of n - 1 lead to 2^-n. A product with a plain 2 doubles it, and leaves Montgomery's form.
    LANEWISE_SHARED static Number fermat(const Ring& ring, const uint64_t* rows) {
        Number x = ring.half();
        for (size_t i = words; i-- > 0;) {
            const Word exponent = load<Word>(rows + i * tile_lanes) - (i == 0 ? 1U : 0U);
            Do::raise(ring, x, exponent ^ ~uint64_t{0}, lesser(64, bits - 64 * i));
        }
        return ring.multiply_cold(x, ring.plain(2));
    }

    LANEWISE_OUTLINED static void gcd(Word (&result)[words], const Number& value, const Number& n) {
        Word a[ceil_div(bits + 1, arith::gcd_radix)];
        Word b[ceil_div(bits + 1, arith::gcd_radix)];
        arith::repack<Ring::radix, arith::gcd_radix, Word>(a, value.limb);
        arith::repack<Ring::radix, arith::gcd_radix, Word>(b, n.limb);
        arith::gcd_in_lanes(a, b);
        arith::repack<arith::gcd_radix, 64, Word>(result, b);
    }
};

}  // namespace lanewise::factor
