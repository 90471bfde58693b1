// The curves of lanewise/pairing.hpp. Each gives about 100 bits of security.
#pragma once

#include <string_view>

namespace lanewise::pairing {

enum class Curve {
    bn256,      ///< That of Naehrig, Niederhagen and Schwabe, and of Go's x/crypto/bn256.
    alt_bn128,  ///< Ethereum's. Most libraries call it BN254, but mcl gives that name to another curve.
};

[[nodiscard]] std::string_view to_string(Curve curve);

/// Also takes "bn254" and "BN254" for alt_bn128. Throws Error at any other name.
[[nodiscard]] Curve parse_curve(std::string_view name);

/// The power to which the value of Miller's loop is raised.
enum class Exponent {
    exact,  ///< (p^12 - 1) / n, as in Go and dclxvi.
    mcl,    ///< 2u (6u^2 + 3u + 1) times that, as in mcl. It is a little faster, and gives 1 just as often.
};

}  // namespace lanewise::pairing
