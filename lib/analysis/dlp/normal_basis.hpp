// The basis b, b^2, b^4, ... of a binary field, in which squaring rotates the bits.
#pragma once

#include "arith/gf2m.hpp"

namespace lanewise::dlp {

/// The optimal one of type II, if the field has it; it has at most one. Otherwise b is the first of
/// Draws(0) that will do.
struct NormalBasis {
    arith::LinearMap to_normal;
    arith::LinearMap to_polynomial;

    explicit NormalBasis(const arith::Gf2m& field);
};

}  // namespace lanewise::dlp
