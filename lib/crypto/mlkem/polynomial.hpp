// The ring of ML-KEM, Z_q[X] / (X^256 + 1) with q = 3329 (FIPS 203, section 4). Coefficients are always in
// 0 .. q - 1, and may be secret. It runs once for each recipient of a file, so it is written to be plain.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::mlkem768 {

inline constexpr uint32_t q = 3329;

/// An element of the ring or of its transform. Wiped when destroyed.
class Polynomial {
public:
    static constexpr size_t degree = 256;

    Polynomial() = default;
    Polynomial(const Polynomial&) = default;
    Polynomial& operator=(const Polynomial&) = default;
    ~Polynomial() { wipe(c_.data(), sizeof c_); }

    /// Algorithm 7, SampleNTT, for entry (row, column) of the public matrix.
    static Polynomial uniform_vartime(ByteView rho, size_t row, size_t column);

    /// Algorithm 8, SamplePolyCBD with eta = 2, on PRF(seed, counter).
    static Polynomial noise(ByteView seed, size_t counter);

    /// Algorithms 5 and 6, on 32 * bits bytes. With bits < 12 they also compress and decompress; with 12,
    /// `decode` reduces modulo q.
    void encode(ByteSpan out, size_t bits) const;
    static Polynomial decode(ByteView in, size_t bits);

    /// Algorithms 9 and 10.
    Polynomial& ntt();
    Polynomial& inverse_ntt();

    Polynomial& operator+=(const Polynomial& other);
    Polynomial& operator-=(const Polynomial& other);

    /// Algorithm 11: adds the product of two transforms.
    void add_product(const Polynomial& a, const Polynomial& b);

private:
    std::array<uint16_t, degree> c_{};
};

}  // namespace lanewise::mlkem768
