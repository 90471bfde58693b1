// Binary fields with any polynomial of a degree up to 191, in plain code. Nothing here takes constant time.
#pragma once

#include <array>
#include <vector>

#include "arith/integer.hpp"

namespace lanewise::arith {

/// A polynomial over GF(2), or any other row of bits.
struct Bits {
    static constexpr size_t words = 3;
    std::array<uint64_t, words> word = {};

    /// For a natural number that fits.
    [[nodiscard]] static Bits of(const Integer& n);
    [[nodiscard]] static Bits unit(size_t index) { return Bits{{1}} << index; }

    [[nodiscard]] Integer integer() const { return from_words(word); }
    [[nodiscard]] bool has(size_t index) const { return (word[index / 64] >> index % 64 & 1) != 0; }
    [[nodiscard]] bool is_zero() const { return (word[0] | word[1] | word[2]) == 0; }
    [[nodiscard]] size_t length() const;
    [[nodiscard]] size_t weight() const;

    bool operator==(const Bits&) const = default;

    Bits operator^(const Bits& b) const {
        return {{word[0] ^ b.word[0], word[1] ^ b.word[1], word[2] ^ b.word[2]}};
    }

    Bits& operator^=(const Bits& b) { return *this = *this ^ b; }

    /// What goes beyond the last word is lost.
    Bits operator<<(size_t count) const {
        Bits a = *this;
        for (; count >= 64; count -= 64) {
            a = {{0, a.word[0], a.word[1]}};
        }
        const auto join = [&](uint64_t high, uint64_t low) {
            return high << count | low >> 1 >> (63 - count);
        };
        return {{a.word[0] << count, join(a.word[1], a.word[0]), join(a.word[2], a.word[1])}};
    }
};

/// A square matrix over GF(2).
struct LinearMap {
    std::vector<Bits> columns;  ///< The images of the units.

    [[nodiscard]] Bits operator()(const Bits& a) const;
    [[nodiscard]] std::optional<LinearMap> inverse() const;
};

/// Polynomials in z modulo one of a degree from 2 on. They are a field if that is irreducible.
class Gf2m {
public:
    static constexpr size_t max_degree = 64 * Bits::words - 1;

    explicit Gf2m(const Integer& modulus) : modulus_(Bits::of(modulus)), degree_(modulus_.length() - 1) {}

    [[nodiscard]] size_t degree() const { return degree_; }
    [[nodiscard]] bool is_field() const;

    [[nodiscard]] Bits multiply(const Bits& a, const Bits& b) const;

    /// a^(2^times).
    [[nodiscard]] Bits square(Bits a, size_t times = 1) const;

    /// Zero, if there is no inverse.
    [[nodiscard]] Bits invert(const Bits& a) const;

    /// z^2m over the modulus, less z^m.
    [[nodiscard]] Bits reciprocal() const;

private:
    Bits modulus_;
    size_t degree_;
};

/// The irreducible trinomial of that degree with the least middle term, or else the least pentanomial.
[[nodiscard]] Integer sparse_irreducible(size_t degree);

}  // namespace lanewise::arith
