#include "crypto/curve25519/scalars.hpp"

#include "base/scratch.hpp"
#include "base/sodium.hpp"

namespace lanewise::curve25519 {
namespace {

struct Halves {
    uint128_t low, high;

    friend bool operator<(const Halves& a, const Halves& b) {
        return a.high != b.high ? a.high < b.high : a.low < b.low;
    }

    friend Halves operator-(const Halves& a, const Halves& b) {
        return {a.low - b.low, a.high - b.high - (a.low < b.low ? 1 : 0)};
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

/// Euclid's algorithm on 8L and k, up to the first remainder below 2^128. Each remainder r is +-t k, with
/// alternating signs and t <= 8L / (the remainder before r). Neighbouring t are coprime, so one of the last
/// two is odd.
ShortQuotient short_quotient_vartime(const Number& k) {
    Halves older = order << 3;
    auto newer = std::bit_cast<Halves>(k);
    uint128_t older_t = 0;
    uint128_t newer_t = 1;
    bool negative = false;
    while (newer.high != 0) {
        for (size_t shift = length_of(older) - length_of(newer) + 1; shift-- > 0;) {
            if (const Halves part = newer << shift; !(older < part)) {
                older = older - part;
                older_t += newer_t << shift;
            }
        }
        std::swap(older, newer);
        std::swap(older_t, newer_t);
        negative = !negative;
    }
    const bool last = newer_t % 2 == 1;
    return {std::bit_cast<Number>(last ? newer : older), std::bit_cast<Number>(Halves{last ? newer_t : older_t, 0}),
            last == negative};
}

}  // namespace lanewise::curve25519
