// The walk of Schwabe's thesis, chapter 6, on a Koblitz curve: R goes to R + sigma^j(R), where sigma squares
// both coordinates, and j comes from the weight of x in a normal basis. This is the plain twin.
#pragma once

#include "analysis/dlp/instance.hpp"
#include "analysis/dlp/normal_basis.hpp"

namespace lanewise::rho {

/// The weights that x has in a subgroup of odd order, which all have one parity.
struct Weights {
    size_t degree;
    size_t parity;

    /// The share of the points that have at most this one.
    [[nodiscard]] double share_up_to(size_t cutoff) const;

    /// The least cutoff that makes at least one point in 2^bits distinguished.
    [[nodiscard]] size_t cutoff_for(double bits) const;

    /// The chance that two points take the same j.
    [[nodiscard]] double chance_of_one_step() const;
};

class FrobeniusWalk {
public:
    explicit FrobeniusWalk(const dlp::Group& group) : field_(group.p), basis_(field_) {}

    [[nodiscard]] const dlp::NormalBasis& basis() const { return basis_; }

    /// These take a point that is not zero.
    [[nodiscard]] size_t weight(const dlp::Element& point) const { return normal_x(point).weight(); }
    [[nodiscard]] size_t power(const dlp::Element& point) const;  ///< j.

    /// The least x in the normal basis among the point's orbit.
    [[nodiscard]] arith::Integer least_rotation(const dlp::Element& point) const;

private:
    [[nodiscard]] arith::Bits normal_x(const dlp::Element& point) const;

    arith::Gf2m field_;
    dlp::NormalBasis basis_;
};

/// Certicom's challenge, which is unsolved.
[[nodiscard]] dlp::Instance ecc2k_130();

}  // namespace lanewise::rho
