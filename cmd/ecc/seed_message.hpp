// The files of commit and reveal. lanewise-curves(5) describes them.
#pragma once

#include <optional>
#include <string>

#include "analysis/cm/recipe.hpp"
#include "lanewise/ecdh.hpp"

namespace lanewise::cli {

/// Throws Error unless it is a or b.
[[nodiscard]] ecdh::Role parse_role(std::string_view text);

/// A file of the kind "commitment", "opening" or "state".
struct SeedMessage {
    ecdh::Role role;
    cm::Recipe recipe;
    ecdh::Digest value;                                ///< A commitment's digest, or else a share.
    std::optional<ecdh::Digest> peer_commitment = {};  ///< In a state that has been revealed.

    /// Throws Error if it is malformed, or of another kind.
    [[nodiscard]] static SeedMessage parse(ByteView file, std::string_view name, std::string_view kind);

    [[nodiscard]] std::string line(std::string_view kind) const;

    /// That to its share.
    [[nodiscard]] ecdh::Digest commitment() const {
        return ecdh::commitment(role, curvegen::encode(recipe), value);
    }
};

}  // namespace lanewise::cli
