// Whether a curve follows from a seed. No such check shows that the seed was not itself chosen.
#pragma once

#include "analysis/audit/finding.hpp"
#include "analysis/factor/budget.hpp"
#include "curves/curve.hpp"
#include "lanewise/curvegen.hpp"

namespace lanewise::audit {

/// The low `bits` bits of SHA-1(s) || SHA-1(s + 1) || ..., in as many blocks as `field_bits` needs.
[[nodiscard]] arith::Integer expand_seed(ByteView seed, size_t field_bits, size_t bits);

/// A seed is a big-endian number, which wraps around at its own length.
[[nodiscard]] Bytes advance_seed(Bytes seed, uint64_t steps);

inline constexpr std::array<size_t, 7> brainpool_sizes = {160, 192, 224, 256, 320, 384, 512};

// For a place in those sizes. The first is from the digits of pi, and the second from those of e.
[[nodiscard]] arith::Integer brainpool_prime(size_t place);
[[nodiscard]] Bytes brainpool_curve_seed(size_t place);

/// X9.62's rule, c b^2 = a^3. It binds only j: the twist passes too, and the generator is free.
[[nodiscard]] bool fits_x962_seed(const curves::Equation& equation, ByteView seed);

/// By that rule, or as the BADA55 curves: a is -3, and b is a Keccak hash of the seed.
[[nodiscard]] Finding check_seed(const curves::Equation& equation, ByteView seed);

/// Whether p and j are among those that RFC 5639 draws from the digits of pi and e.
[[nodiscard]] Finding check_brainpool_origin(const curves::Equation& equation);

/// What curvegen says of a curve that it has made.
struct Derivation {
    curvegen::Options options;
    Bytes seed;
    curvegen::Hint hint;
};

/// Runs the search again, or only follows the hint if that would take long.
[[nodiscard]] Finding check_derivation(const curves::Group& group, const Derivation& derivation,
                                       factor::Budget& budget);

}  // namespace lanewise::audit
