// The Frobenius walk in bit slices, as Schwabe's thesis has it. Points stay in the normal basis, where sigma
// only moves slices. Factors go to the optimal polynomial basis. circuits/write_koblitz.cpp writes the
// circuits.
#pragma once

#include "analysis/rho/binary_kernels.hpp"
#include "arith/lanes.hpp"
#include "koblitz_circuits.hpp"

namespace lanewise::rho {

template <class L, size_t Degree>
class SlicedPasses {
    using Vec = typename L::Vec;
    using Circuits = sliced::Circuits<L, Degree>;
    using Slices = Vec[Degree];

    struct Pack {
        Slices x, y;
        Vec ended;
        Vec weight[8];
        Slices run;  ///< x + sigma^j(x).

        // In the polynomial basis.
        Slices denominator;
        Slices product;  ///< Of all denominators up to this one.
    };

    /// The factors are in the polynomial basis, and so is the product. It may replace one of them.
    static void multiply(Vec* product, const Vec* a, const Vec* b) {
        Vec wide[2 * Degree - 1];
        Circuits::product(wide, a, b);
        Circuits::reduce(product, wide);
    }

    static void multiply_to_normal(Vec* product, const Vec* a, const Vec* b) {
        Vec wide[2 * Degree - 1];
        Circuits::product(wide, a, b);
        Circuits::reduce_to_normal(product, wide);
    }

    static Vec zeros_of(const Vec* a) {
        Vec any{};
        for (size_t i = 0; i < Degree; ++i) {
            any |= a[i];
        }
        return ~any;
    }

    /// power becomes factor power^(2^times). Only the factor is in the polynomial basis.
    static void square_and_multiply(Vec* power, size_t times, const Vec* factor) {
        Slices turned;
        Slices converted;
        for (size_t i = 0; i < Degree; ++i) {
            turned[i] = power[i < times ? i + Degree - times : i - times];
        }
        Circuits::to_polynomial(converted, turned);
        multiply_to_normal(power, converted, factor);
    }

    /// s^(2^(m - 1) - 1) for s = a^2, by way of s^(2^k - 1) for each k that the bits of m - 1 begin with.
    static void invert(Vec* inverse, const Vec* a) {
        Slices power;
        Slices square;
        multiply_to_normal(power, a, a);
        Circuits::to_polynomial(square, power);
        for (size_t bit = ceil_log2(Degree) - 1; bit-- > 0;) {
            Circuits::to_polynomial(inverse, power);
            square_and_multiply(power, (Degree - 1) >> (bit + 1), inverse);
            if (((Degree - 1) >> bit) % 2 != 0) {
                square_and_multiply(power, 1, square);
            }
        }
        Circuits::to_polynomial(inverse, power);
    }

    static Vec at_most(const Vec* weight, uint64_t cutoff) {
        Vec above{};
        for (size_t i = 0; i < 8; ++i) {
            above = (cutoff >> i) % 2 != 0 ? above & weight[i] : above | weight[i];
        }
        return ~above;
    }

    static bool begin(const SlicedRound& round) {
        Pack* const packs = reinterpret_cast<Pack*>(round.packs);
        for (size_t i = 0; i < round.count; ++i) {
            Pack& pack = packs[i];
            Circuits::weigh(pack.weight, pack.x);
            pack.ended = at_most(pack.weight, round.cutoff);
            Circuits::difference(pack.run, pack.x, pack.weight + 1);
            Circuits::to_polynomial(pack.denominator, pack.run);
            if (i == 0) {
                Circuits::to_polynomial(pack.product, pack.run);
            } else {
                multiply(pack.product, packs[i - 1].product, pack.denominator);
            }
        }
        const Vec stuck = zeros_of(packs[round.count - 1].product);
        uint64_t any = 0;
        for (size_t i = 0; i < L::words; ++i) {
            any |= stuck[i];
        }
        for (size_t i = 0; any != 0 && i < round.count; ++i) {
            packs[i].ended = zeros_of(packs[i].run);
        }
        return any == 0;
    }

    /// In the normal basis, 1 has all bits set.
    static void add(Pack& pack, const Vec* inverse, Vec a) {
        Slices normal;
        Slices slope;
        Slices factor;
        Circuits::difference(normal, pack.y, pack.weight + 1);
        Circuits::to_polynomial(factor, normal);
        multiply_to_normal(normal, factor, inverse);
        Circuits::to_polynomial(slope, normal);
        Vec below = normal[Degree - 1];
        for (size_t i = 0; i < Degree; ++i) {
            const Vec x = below ^ normal[i] ^ pack.run[i] ^ a;
            below = normal[i];
            normal[i] = x ^ pack.x[i];
            pack.x[i] = x;
        }
        Circuits::to_polynomial(factor, normal);
        multiply_to_normal(normal, factor, slope);
        for (size_t i = 0; i < Degree; ++i) {
            pack.y[i] ^= normal[i] ^ pack.x[i];
        }
    }

    static void finish(const SlicedRound& round) {
        Pack* const packs = reinterpret_cast<Pack*>(round.packs);
        const Vec a = L::splat(0 - round.a);
        Slices rest;
        invert(rest, packs[round.count - 1].product);
        for (size_t i = round.count - 1; i > 0; --i) {
            Slices inverse;
            multiply(inverse, rest, packs[i - 1].product);
            multiply(rest, rest, packs[i].denominator);
            add(packs[i], inverse, a);
        }
        add(packs[0], rest, a);
    }

public:
    static constexpr SlicedKernel kernel = {Degree, L::bits, sizeof(Pack) / sizeof(Vec), begin, finish};
};

template <class L>
constexpr SlicedKernels sliced_kernels(Backend backend) {
    return {backend,
            {SlicedPasses<L, sliced_degrees[0]>::kernel, SlicedPasses<L, sliced_degrees[1]>::kernel}};
}

}  // namespace lanewise::rho
