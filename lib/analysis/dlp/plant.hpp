// Fresh groups, in which to plant logarithms.
#pragma once

#include "analysis/dlp/draws.hpp"
#include "analysis/dlp/solve.hpp"

namespace lanewise::dlp {

struct Subgroup {
    Group group;
    Element generator;
    Integer order;
    std::optional<Integer> cofactor;
};

/// That multiple of a random element. It is not zero, so some element's must not be.
[[nodiscard]] Element random_generator(const Group& group, const Integer& cofactor, Draws& draws);

/// One of a prime order with so many bits, and a cofactor up to 16. With two automorphisms the curve is
/// random, and the walk counts its points. Throws Error for a shape that it cannot make.
[[nodiscard]] Subgroup random_subgroup(size_t genus, size_t automorphisms, size_t bits, Draws& draws,
                                       const Walk& walk);

/// The same on a random curve over a binary field.
[[nodiscard]] Subgroup random_binary_subgroup(size_t bits, Draws& draws, const Walk& walk);

/// The largest of prime order on the two Koblitz curves over that field.
[[nodiscard]] Subgroup koblitz_subgroup(size_t degree, Draws& draws);

}  // namespace lanewise::dlp
