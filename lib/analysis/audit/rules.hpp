// The criteria of each policy. Those of X9.62, FIPS 186, SEC 1 and Brainpool are second-hand: they were not
// compared with the standards' own texts.
#pragma once

#include "analysis/audit/facts.hpp"
#include "analysis/audit/finding.hpp"

namespace lanewise::audit {

struct Rule {
    std::string_view policy;
    std::string_view name;
    std::string_view
        requirement;  ///< With n for the order, h for the cofactor and k for the embedding degree.
    Finding (*check)(const Facts& facts, ByteView seed);
    unsigned needs = 0;
};

/// Its rules say how sure the validity is. Every other policy includes them.
inline constexpr std::string_view validity_policy = "validity";

/// Policy by policy.
[[nodiscard]] std::span<const Rule> rules();

}  // namespace lanewise::audit
