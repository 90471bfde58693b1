// Classic McEliece as its specification reads: slow, not constant-time, and sharing no arithmetic with the
// library.
#pragma once

#include <optional>

#include "lanewise/mceliece.hpp"

namespace lanewise::test::reference {

using Elements = std::vector<std::uint16_t>;
using Bits = std::vector<std::uint8_t>;

Bytes pack(const Bits& bits);

class Field {
public:
    explicit Field(size_t m) : m_(m), modulus_(std::array{0x805U, 0x1009U, 0x201bU, 0x4021U}.at(m - 11)) {}

    [[nodiscard]] std::uint16_t multiply(std::uint16_t a, std::uint16_t b) const;
    [[nodiscard]] std::uint16_t inverse(std::uint16_t a) const;
    [[nodiscard]] std::uint16_t evaluate(const Elements& polynomial, std::uint16_t a) const;
    [[nodiscard]] std::uint16_t reverse(size_t a) const;

private:
    size_t m_;
    unsigned modulus_;
};

Bits control_bits(const Elements& permutation);

/// With its leading 1. Nothing if its degree is below t.
std::optional<Elements> minimal_polynomial(const mceliece::Code& code, const Elements& beta);

class KeyPair {
public:
    KeyPair(const mceliece::ParameterSet& set, ByteView seed);

    [[nodiscard]] const Bytes& public_key() const { return public_key_; }
    [[nodiscard]] const Bytes& secret_key() const { return secret_key_; }
    [[nodiscard]] const Elements& support() const { return support_; }

    [[nodiscard]] Bytes encode(const Bits& error) const;

    /// With the full check of weight and syndromes.
    [[nodiscard]] std::optional<Bits> decode(ByteView syndrome) const;

private:
    bool attempt(ByteView seed, ByteView stream);
    std::optional<std::uint64_t> reduce_matrix(Elements& pi);
    [[nodiscard]] Elements syndromes(const Bits& word) const;

    mceliece::ParameterSet set_;
    Field field_;
    Elements g_;
    Elements support_;
    std::vector<Bits> matrix_;
    Bytes public_key_;
    Bytes secret_key_;
};

}  // namespace lanewise::test::reference
