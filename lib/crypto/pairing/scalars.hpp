// Cutting a scalar into the short parts of multiples.hpp. Time depends on no value.
#pragma once

#include "crypto/pairing/kernels.hpp"

namespace lanewise::bn {

/// The parts k0, k1, ... have k0 + k1 lambda + ... = scalar modulo n.
[[nodiscard]] Digits to_digits(const Lattice& lattice, const Number& scalar);

}  // namespace lanewise::bn
