// Key generation's choice of a code: its polynomial and its support. See Kernels for the contracts.
#pragma once

#include "arith/sorting_network.hpp"
#include "crypto/mcbits/berlekamp_massey.hpp"

namespace lanewise::mcbits {

/// Replaces y^t by the lower terms of the code's modulus, a block at a time from the top, until the degree is
/// below t. `constant` multiplies by the modulus's constant term.
template <class L, class F, size_t Capacity>
void reduce_product(arith::PackedArray<L, Capacity>& product, const Code& code,
                    const arith::Multiplier<L, F>& constant) {
    const size_t t = code.t;
    for (size_t degree = 2 * t - 2; degree >= t;) {
        const size_t top = degree;
        const size_t low = top < t + L::bytes ? t : top + 1 - L::bytes;
        const arith::Packed<L> excess = product.get_block(low);
        product.set_block(low, arith::Packed<L>{});
        product.set_block(low - t, product.get_block(low - t) + constant * excess);
        degree = low - 1;
        for (const size_t e : code.exponents) {
            if (e != 0) {
                product.set_block(low - t + e, product.get_block(low - t + e) + excess);
                degree = degree < top - t + e ? top - t + e : degree;
            }
        }
    }
}

/// The specification solves a linear system for the minimal polynomial g of beta. But g is irreducible, so it
/// is also the shortest recurrence of the constant coefficients of 1, beta, beta^2, ..., and Berlekamp-Massey
/// finds it from 2t of them. That recurrence is shorter than t exactly when the system is singular.
template <class L, class F>
uint64_t irreducible(const Code& code, uint16_t* g, const uint8_t* words) {
    const size_t t = code.t;
    arith::Multiplier<L, F> beta[max_t];
    for (size_t j = 0; j < t; ++j) {
        beta[j] = arith::Multiplier<L, F>(F::from_word(load<uint16_t>(words + 2 * j)));
    }
    const arith::Multiplier<L, F> constant(code.constant);

    // Coefficient i of the power is entry max_t + i, with zeros around it so that it can be read shifted.
    arith::PackedArray<L, 3 * max_t + L::bytes> power{};
    arith::PackedArray<L, 2 * max_t + 2 * L::bytes> product{};
    uint16_t terms[2 * max_t];
    power.set(max_t, 1);
    for (size_t k = 0; k < 2 * t; ++k) {
        terms[k] = power.get(max_t);
        for (size_t i = 0; i < 2 * t; i += L::bytes) {
            arith::Packed<L> sum{};
            for (size_t j = i < t ? 0 : i - t + 1; j < lesser(t, i + L::bytes); ++j) {
                sum = sum + beta[j] * power.get_block(max_t + i - j);
            }
            product.set_block(i, sum);
        }
        reduce_product(product, code, constant);
        for (size_t i = 0; i < t; i += L::bytes) {
            power.set_block(max_t + i, product.get_block(i));
        }
    }
    const uint64_t full_degree = berlekamp_massey<L, F>(g, terms, t);
    wipe_objects(beta, power, product, terms);
    return full_degree;
}

template <class L>
uint64_t field_ordering(const Code& code, uint16_t* pi, const uint8_t* words, void* scratch) {
    using Network = arith::SortingNetwork<L, typename L::U64>;
    const size_t q = pow2(code.m);
    const size_t rows = q / Network::lanes;
    auto* const matrix = static_cast<typename L::U64*>(scratch);
    for (size_t i = 0; i < q; ++i) {
        matrix[i / Network::lanes][i % Network::lanes] = uint64_t{load<uint32_t>(words + 4 * i)} << 16 | i;
    }
    Network::sort(matrix, ceil_log2(rows), 0);

    uint64_t distinct = ~uint64_t{0};
    uint64_t previous = pow2(32);
    for (size_t column = 0; column < Network::lanes; ++column) {
        for (size_t row = 0; row < rows; ++row) {
            const uint64_t entry = matrix[row][column];
            pi[column * rows + row] = static_cast<uint16_t>(entry);
            distinct &= ct::nonzero_mask(entry >> 16 ^ previous);
            previous = entry >> 16;
        }
    }
    return distinct;
}

}  // namespace lanewise::mcbits
