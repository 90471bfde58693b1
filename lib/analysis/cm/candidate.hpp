// Which candidates a derivation accepts. The sieve and the screening only skip those that this would refuse.
#pragma once

#include "analysis/cm/window.hpp"

namespace lanewise::cm {

/// A prime field, and a trace with good orders over it.
struct Accepted {
    uint32_t index;
    Integer p;
    Integer trace;
    Integer order;
    unsigned cofactor;
    unsigned twist_cofactor;  ///< 0 without twist security.
};

class Judge {
public:
    explicit Judge(const Recipe& recipe);

    /// Divides an order by its primes up to the larger bound. Returns their product, or 0 if that is larger
    /// too.
    unsigned strip_cofactor(Integer& order) const;

    /// Bit s is set if the cofactors of the two sides allow side s to be the curve.
    [[nodiscard]] unsigned allowed_sides(const std::array<unsigned, 2>& cofactors) const;

    [[nodiscard]] std::optional<Accepted> accept(const Window& window, uint32_t index) const;

private:
    const Recipe& recipe_;
    std::vector<uint32_t> primes_;
};

}  // namespace lanewise::cm
