// The options of a search, checked and completed.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/curvegen.hpp"

namespace lanewise::cm {

/// Both bounds are explicit, and that of the twist is 0 without twist security.
struct Recipe : curvegen::Options {
    /// Throws Error if an option is out of range.
    explicit Recipe(const curvegen::Options& options);

    /// The power of two that divides both orders. If it is 4 or more, u and v are even.
    [[nodiscard]] unsigned forced_twos() const;

    [[nodiscard]] unsigned larger_bound() const { return std::max(max_cofactor, max_twist_cofactor); }

    /// Whether it asks for nothing that the first derivation lacks.
    [[nodiscard]] bool is_plain() const { return discriminant == 0 && larger_bound() == 1; }

    [[nodiscard]] std::string_view derivation() const {
        return is_plain() ? "curvegen-cm-1" : "curvegen-cm-2";
    }

    /// What every hash of the derivation begins with.
    [[nodiscard]] Bytes prefix() const;
};

}  // namespace lanewise::cm
