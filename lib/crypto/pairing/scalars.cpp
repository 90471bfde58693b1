// Babai's rounding: the parts are (scalar, 0, ...) less a lattice point near it. Each row's multiplier falls
// short of the exact one by less than 2, so a part is smaller than twice the sum of its column of the basis:
// 16u + 6 for four parts, and 12u^2 + 12u + 4 for two. Their d digits hold 7 / 15 of 16^d, which is more.
#include "crypto/pairing/scalars.hpp"

namespace lanewise::bn {
namespace {

struct Product {
    Number low, high;
};

Product multiply(const Number& a, const Number& b) {
    uint64_t words[8] = {};
    for (size_t i = 0; i < 4; ++i) {
        for (size_t j = 0; j < 4; ++j) {
            const uint128_t sum = uint128_t{a.word[i]} * b.word[j] + words[i + j] + words[i + 4];
            words[i + j] = static_cast<uint64_t>(sum);
            words[i + 4] = static_cast<uint64_t>(sum >> 64);
        }
    }
    return load<Product>(words);
}

/// Modulo 2^256.
void subtract(Number& a, const Number& b) {
    uint64_t borrow = 0;
    for (size_t i = 0; i < 4; ++i) {
        const uint128_t difference = uint128_t{a.word[i]} - b.word[i] - borrow;
        a.word[i] = static_cast<uint64_t>(difference);
        borrow = static_cast<uint64_t>(difference >> 127);
    }
}

}  // namespace

Digits to_digits(const Lattice& lattice, const Number& scalar) {
    Number parts[4] = {scalar};
    for (size_t row = 0; row < lattice.rank; ++row) {
        const Number multiplier = multiply(scalar, lattice.shares[row]).high;
        for (size_t i = 0; i < lattice.rank; ++i) {
            subtract(parts[i], multiply(multiplier, lattice.basis[row][i]).low);
        }
    }
    // Adding 8 to every digit makes them all ordinary ones.
    constexpr uint64_t sevens = 0x7777777777777777;
    const size_t length = Digits::length(lattice.rank);
    Digits digits = {};
    for (size_t i = 0; i < lattice.rank; ++i) {
        subtract(parts[i], {{sevens + 1, sevens, sevens, sevens}});
        for (size_t j = 0; j < length; ++j) {
            digits.digit[i * length + j] =
                static_cast<std::int8_t>((parts[i].word[j / 16] >> 4 * (j % 16) & 15) - 8);
        }
    }
    return digits;
}

}  // namespace lanewise::bn
