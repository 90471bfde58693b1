#include "crypto/curve25519/scalars.hpp"

#include <algorithm>

#include "base/ct.hpp"
#include "base/scratch.hpp"
#include "base/sodium.hpp"

namespace lanewise::curve25519 {
namespace {

/// An integer modulo 2^256.
struct Halves {
    uint128_t low, high;

    friend bool operator<(const Halves& a, const Halves& b) {
        return a.high != b.high ? a.high < b.high : a.low < b.low;
    }

    friend Halves operator-(const Halves& a, const Halves& b) {
        return {a.low - b.low, a.high - b.high - (a.low < b.low ? 1 : 0)};
    }

    friend Halves operator*(const Halves& a, uint64_t b) {
        const uint128_t lowest = uint128_t{static_cast<uint64_t>(a.low)} * b;
        return {a.low * b, a.high * b + (((a.low >> 64) * b + (lowest >> 64)) >> 64)};
    }

    /// By less than 128.
    friend Halves operator<<(const Halves& a, size_t count) {
        return {a.low << count, a.high << count | a.low >> 1 >> (127 - count)};
    }
};

constexpr auto order = std::bit_cast<Halves>(group_order);

uint8_t* bytes_of(Number& number) {
    return reinterpret_cast<uint8_t*>(number.word);
}

const uint8_t* bytes_of(const Number& number) {
    return reinterpret_cast<const uint8_t*>(number.word);
}

size_t length_of(const Halves& a) {
    return bit_length_vartime(std::bit_cast<Number>(a));
}

/// r = t k modulo 8L.
struct Row {
    Halves r, t;
};

/// Lehmer's way: steps on the top 64 bits, whose multiples of the two rows share a word. While both of those
/// numbers are above 2^33, no multiple reaches 2^31, and the dropped bits change a remainder by less than a
/// quarter. Returns false if not even one step is safe.
bool take_many_steps(Row& larger, Row& smaller) {
    const size_t dropped = length_of(larger.r) - 64;
    const auto top = [&](const Row& row) {
        return arith::Words{std::bit_cast<Number>(row.r).word, 4}.at_bit(dropped);
    };
    const uint64_t least = pow2(dropped > 95 ? 33 : 128 - dropped);
    uint64_t a = top(larger);
    uint64_t b = top(smaller);
    uint64_t in_a = 1;
    uint64_t in_b = pow2(32);
    if (b < least) {
        return false;
    }
    uint64_t swapped = 0;
    for (;;) {
        size_t shift = std::countl_zero(b) - std::countl_zero(a);
        shift -= b << shift > a ? 1 : 0;
        const uint64_t rest = a - (b << shift);
        if (rest < least) {
            break;
        }
        // Masks, since no branch predictor can guess this.
        const uint64_t in_rest = in_a + (in_b << shift);
        const uint64_t swap = ct::barrier(0 - static_cast<uint64_t>(rest < b));
        a = std::max(rest, b);
        b = std::min(rest, b);
        in_a = ct::select(swap, in_b, in_rest);
        in_b ^= in_a ^ in_rest;
        swapped ^= swap;
    }
    if (swapped != 0) {
        std::swap(in_a, in_b);
    }
    const auto difference = [](const Row& x, uint64_t of_x, const Row& y, uint64_t of_y) {
        return Row{x.r * of_x - y.r * of_y, x.t * of_x - y.t * of_y};
    };
    const Row first = difference(larger, in_a % pow2(32), smaller, in_a >> 32);
    smaller = difference(smaller, in_b >> 32, larger, in_b % pow2(32));
    larger = first;
    return in_a != 1;
}

}  // namespace

Number clamp(const uint8_t* bytes) {
    auto scalar = load<Number>(bytes);
    scalar.word[0] &= ~uint64_t{7};
    scalar.word[3] = scalar.word[3] % pow2(62) + pow2(62);
    return scalar;
}

Number reduce(std::span<const uint8_t, 64> bytes) {
    Number least;
    crypto_core_ed25519_scalar_reduce(bytes_of(least), bytes.data());
    return least;
}

Number reduce(const Number& number) {
    Secret<64> wide;
    store(wide.data(), number);
    return reduce(wide.span());
}

Number multiply_add(const Number& a, const Number& b, const Number& c) {
    Number product;
    Number sum;
    crypto_core_ed25519_scalar_mul(bytes_of(product), bytes_of(a), bytes_of(b));
    crypto_core_ed25519_scalar_add(bytes_of(sum), bytes_of(product), bytes_of(c));
    wipe_objects(product);
    return sum;
}

bool is_reduced_vartime(const Number& number) {
    return std::bit_cast<Halves>(number) < order;
}

size_t bit_length_vartime(const Number& number) {
    for (size_t words = 4; words > 0; --words) {
        if (number.word[words - 1] != 0) {
            return arith::Words{number.word, words}.bits();
        }
    }
    return 0;
}

/// Euclid's algorithm on 8L and k, up to the first remainder below 2^128. The rows stay a basis, so one of
/// the two t is odd. They have opposite signs, and |t r'| + |t' r| = 8L, so no t reaches 2^128.
ShortQuotient short_quotient_vartime(const Number& k) {
    Row larger = {order << 3, {0, 0}};
    Row smaller = {std::bit_cast<Halves>(k), {1, 0}};
    while (smaller.r.high != 0) {
        if (!take_many_steps(larger, smaller)) {
            size_t shift = length_of(larger.r) - length_of(smaller.r);
            shift -= larger.r < smaller.r << shift ? 1 : 0;
            larger = {larger.r - (smaller.r << shift), larger.t - (smaller.t << shift)};
        }
        if (larger.r < smaller.r) {
            std::swap(larger, smaller);
        }
    }
    const auto [r, t] = smaller.t.low % 2 == 1 ? smaller : larger;
    const bool negative = t.high != 0;
    return {std::bit_cast<Number>(r), std::bit_cast<Number>(negative ? Halves{} - t : t), negative};
}

}  // namespace lanewise::curve25519
