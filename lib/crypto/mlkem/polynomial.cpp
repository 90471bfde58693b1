#include "crypto/mlkem/polynomial.hpp"

#include "base/bits.hpp"
#include "base/ct.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::mlkem768 {
namespace {

/// floor(a / q) for a < 2^26, with no division: the reciprocal is too large by less than q / 2^38 < 2^-26.
constexpr uint32_t quotient(uint32_t a) {
    constexpr uint64_t reciprocal = ceil_div(pow2(38), q);
    return static_cast<uint32_t>(a * reciprocal >> 38);
}

/// a mod q for a < 2^26. It has no comparison that a compiler could turn into a branch.
constexpr uint16_t reduce(uint32_t a) {
    return static_cast<uint16_t>(a - quotient(a) * q);
}

/// zeta[k] is 17 to the power of k with its 7 bits reversed.
constexpr auto zeta = [] {
    std::array<uint16_t, 128> table{};
    uint16_t power = 1;
    for (size_t exponent = 0; exponent < table.size(); ++exponent) {
        size_t reversed = 0;
        for (size_t bit = 0; bit < 7; ++bit) {
            reversed |= (exponent >> bit & 1) << (6 - bit);
        }
        table[reversed] = power;
        power = reduce(power * 17U);
    }
    return table;
}();

constexpr uint32_t inverse_of_128 = 3303;
static_assert(reduce(inverse_of_128 * 128) == 1);

}  // namespace

Polynomial Polynomial::uniform_vartime(ByteView rho, size_t row, size_t column) {
    auto stream = sha3::Sponge::shake128();
    stream.absorb(rho).absorb(std::array{static_cast<uint8_t>(column), static_cast<uint8_t>(row)});
    Polynomial result;
    std::array<uint8_t, 168> block{};
    for (size_t count = 0; count < degree;) {
        stream.squeeze(block);
        for (size_t bit = 0; bit < 8 * block.size() && count < degree; bit += 12) {
            result.c_[count] = (load<uint16_t>(&block[bit / 8]) >> bit % 8) & 0xfff;
            count += result.c_[count] < q ? 1U : 0U;
        }
    }
    return result;
}

Polynomial Polynomial::noise(ByteView seed, size_t counter) {
    Secret<degree / 2> bytes;
    sha3::shake256(bytes, {seed, std::array{static_cast<uint8_t>(counter)}});
    Polynomial result;
    for (size_t i = 0; i < degree / 2; ++i) {
        const uint32_t pairs = (bytes.data()[i] & 0x55U) + (bytes.data()[i] >> 1 & 0x55U);
        result.c_[2 * i] = reduce(q + (pairs & 3) - (pairs >> 2 & 3));
        result.c_[2 * i + 1] = reduce(q + (pairs >> 4 & 3) - (pairs >> 6));
    }
    return result;
}

void Polynomial::encode(ByteSpan out, size_t bits) const {
    uint32_t buffer = 0;
    size_t filled = 0;
    size_t next = 0;
    for (const uint32_t c : c_) {
        buffer |= (bits == 12 ? c : quotient((c << bits) + q / 2) & ((1U << bits) - 1)) << filled;
        for (filled += bits; filled >= 8; filled -= 8, buffer >>= 8) {
            out[next++] = static_cast<uint8_t>(buffer);
        }
    }
}

Polynomial Polynomial::decode(ByteView in, size_t bits) {
    // The barrier keeps the compiler from learning that a message's coefficients have only two values.
    const auto mask = static_cast<uint32_t>(ct::barrier(pow2(bits) - 1));
    Polynomial result;
    uint32_t buffer = 0;
    size_t filled = 0;
    size_t next = 0;
    for (uint16_t& c : result.c_) {
        for (; filled < bits; filled += 8) {
            buffer |= uint32_t{in[next++]} << filled;
        }
        const uint32_t value = buffer & mask;
        c = reduce(bits == 12 ? value : (value * q + (1U << (bits - 1))) >> bits);
        buffer >>= bits;
        filled -= bits;
    }
    return result;
}

// The loops count blocks, or a compiler may divide to find how many there are, which the scan forbids.
Polynomial& Polynomial::ntt() {
    for (size_t blocks = 1, length = 128; length >= 2; blocks *= 2, length /= 2) {
        for (size_t block = 0; block < blocks; ++block) {
            const uint32_t root = zeta[blocks + block];
            const size_t start = 2 * length * block;
            for (size_t j = start; j < start + length; ++j) {
                const uint32_t product = root * c_[j + length];
                c_[j + length] = reduce(c_[j] + q * q - product);
                c_[j] = reduce(c_[j] + product);
            }
        }
    }
    return *this;
}

Polynomial& Polynomial::inverse_ntt() {
    for (size_t blocks = 64, length = 2; length <= 128; blocks /= 2, length *= 2) {
        for (size_t block = 0; block < blocks; ++block) {
            const uint32_t root = zeta[2 * blocks - 1 - block];
            const size_t start = 2 * length * block;
            for (size_t j = start; j < start + length; ++j) {
                const uint32_t first = c_[j];
                c_[j] = reduce(first + c_[j + length]);
                c_[j + length] = reduce(root * (c_[j + length] + q - first));
            }
        }
    }
    for (uint16_t& c : c_) {
        c = reduce(c * inverse_of_128);
    }
    return *this;
}

Polynomial& Polynomial::operator+=(const Polynomial& other) {
    for (size_t i = 0; i < degree; ++i) {
        c_[i] = reduce(uint32_t{c_[i]} + other.c_[i]);
    }
    return *this;
}

Polynomial& Polynomial::operator-=(const Polynomial& other) {
    for (size_t i = 0; i < degree; ++i) {
        c_[i] = reduce(c_[i] + q - other.c_[i]);
    }
    return *this;
}

void Polynomial::add_product(const Polynomial& a, const Polynomial& b) {
    for (size_t i = 0; i < degree; i += 2) {
        // The two pairs of each group of four work modulo X^2 - zeta and X^2 + zeta.
        const uint32_t root = i % 4 == 0 ? zeta[64 + i / 4] : q - zeta[64 + i / 4];
        const uint32_t a0 = a.c_[i];
        const uint32_t a1 = a.c_[i + 1];
        c_[i] = reduce(c_[i] + a0 * b.c_[i] + root * reduce(a1 * b.c_[i + 1]));
        c_[i + 1] = reduce(c_[i + 1] + a0 * b.c_[i + 1] + a1 * b.c_[i]);
    }
}

}  // namespace lanewise::mlkem768
