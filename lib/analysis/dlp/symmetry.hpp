// The automorphisms that act on a subgroup of prime order.
#pragma once

#include "analysis/dlp/searches.hpp"

namespace lanewise::dlp {

/// The same search on the curve that has x moved so that f has no term of the second highest degree. One
/// over a binary field stays as it is.
[[nodiscard]] Search centred(Search search);

/// A map (x, y) -> (xi x, eta y), of which the first `rotations` powers and their negatives are all the
/// automorphisms. If that number is odd, eta is 1. If it is even, the next power is negation.
/// On a Koblitz curve the map is Frobenius's instead.
struct Rotation {
    size_t rotations = 1;
    std::vector<Integer> xi_powers = {1};  ///< All of them: xi has the order `rotations`.
    Integer eta = 1;
    Integer eigenvalue = 1;  ///< What it multiplies the subgroup by.

    [[nodiscard]] Element apply(Element element, const Group& group) const;
};

/// For a centred search. It is the identity for an interval, for a curve of no special shape, and if the
/// curve's rotation leaves the subgroup.
[[nodiscard]] Rotation find_rotation(const Search& search);

}  // namespace lanewise::dlp
