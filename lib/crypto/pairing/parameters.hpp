// A Barreto-Naehrig curve, as kernels read it. Everything follows from u and xi, and is public.
//
//   p = 36u^4 + 36u^3 + 24u^2 + 6u + 1    n = p - 6u^2
//   Fp2 = Fp[i] / (i^2 + 1)               Fp6 = Fp2[t] / (t^3 - xi)        Fp12 = Fp6[w] / (w^2 - t)
//   G1 is y^2 = x^3 + 3 over Fp           G2 is the points of order n of y^2 = x^3 + 3 / xi over Fp2
//
// The curve is an argument and not a template's parameter, so that one copy of a kernel serves both.
#pragma once

#include "crypto/pairing/numbers.hpp"
#include "lanewise/pairing_curve.hpp"

namespace lanewise::bn {

/// The cube root of bn256's u.
inline constexpr int64_t bn256_v = 1868033;

/// What Miller's loop does to its point R. The map psi is the Frobenius map, carried over to the twist.
enum class Step : uint8_t { twice, add, subtract, add_psi, subtract_psi_twice };

inline constexpr size_t most_steps = 88;

/// A power by u is `repeats` powers by a number with these digits. The highest comes first, and is positive.
struct PowerChain {
    std::int8_t digits[64];
    size_t length;
    size_t odd_powers;  ///< How many of 1, 3, 5 and 7 the digits use.
    size_t repeats;
};

/// For Montgomery's form in one radix B. Limbs are within B / 2 of zero, or unsigned in radix 52.
struct LimbConstants {
    static constexpr size_t most_limbs = 9;

    int64_t p[most_limbs];
    int64_t r_squared[most_limbs];
    int64_t shifters[most_limbs - 2][most_limbs];  ///< Row k is B^(k + 2 - limbs) modulo p.
    int64_t inverse;                               ///< -1 / p modulo B.
    int64_t reciprocal;                            ///< Of p's top limb, as a fraction of 32, 96 or 64 bits.
};

/// For an endomorphism that multiplies by lambda: rows (b0, b1, ...) with b0 + b1 lambda + ... = 0 modulo n.
struct Lattice {
    size_t rank;
    Number basis[4][4];  ///< In two's complement.
    Number shares[4];    ///< (1, 0, ...) as a sum of the rows, times 2^256.
};

struct Parameters {
    pairing::Curve curve;
    uint64_t u;
    Number p;
    Number n;
    size_t xi_shift;  ///< xi is 2^xi_shift + 1 + i.

    G1Point g1;
    G2Point g2;
    Numbers<2> twist_b;
    Numbers<2> twist_3b;
    Number cube_root;  ///< Of 1. Multiplying x by it is the endomorphism of G1.

    /// What the powers by p, p^2 and p^3 multiply w, ..., w^5 by.
    Numbers<10> frobenius[3];

    Step steps[most_steps];
    size_t step_count;
    PowerChain power;

    Lattice g1_lattice;
    Lattice g2_lattice;  ///< Also that of GT.
    LimbConstants radix_29;
    LimbConstants radix_52;
    LimbConstants radix_56;
};

/// They are derived at the first call.
[[nodiscard]] const Parameters& parameters(pairing::Curve curve);

}  // namespace lanewise::bn
