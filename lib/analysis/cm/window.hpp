// The candidates that one hash of the seed opens: 4p = u^2 + Dv^2, with v fixed and u in a progression.
//
// With f(u) = (u^2 + Dv^2) / 4, the prime is f(u), and the two orders p + 1 -+ u are f(u - 2) and f(u + 2).
#pragma once

#include "analysis/cm/recipe.hpp"
#include "arith/integer.hpp"

namespace lanewise::cm {

using arith::Integer;

/// The three numbers of a candidate. Side 0 has the trace u, and side 1 the trace -u.
inline constexpr size_t field_part = 2;
inline constexpr std::array<long, 3> part_offsets = {-2, 2, 0};

struct Window {
    unsigned d;
    Integer v;
    Integer first_u;
    size_t step_bits;

    // The indices at which p has the right length. There are none if no candidate can have small enough
    // cofactors.
    uint32_t begin = 0;
    uint32_t end = 0;

    Window(const Recipe& recipe, ByteView seed, uint32_t number);

    [[nodiscard]] Integer u(uint32_t index) const { return first_u + (Integer(index) << step_bits); }

    /// 4f.
    [[nodiscard]] Integer norm(const Integer& at) const { return at * at + scaled_square_; }

    /// Bit i is set if p is a whole number and 3 mod 4 at the indices that are i mod 64.
    [[nodiscard]] uint64_t pattern() const;

private:
    /// Makes p + 1 a multiple of 2^bits, if some u does.
    bool befriend(size_t bits);
    [[nodiscard]] bool is_viable(const Recipe& recipe) const;

    Integer scaled_square_;
};

}  // namespace lanewise::cm
