// A manipulated curve, as text or as the JSON that curve-audit replays.
#pragma once

#include "analysis/bada55/procedure.hpp"
#include "support/json.hpp"

namespace lanewise::cli {

struct Result {
    bada55::Description description;
    uint64_t index;
    arith::Integer count;

    // Both throw Error unless the curve is valid, and meets its procedure's criteria.
    [[nodiscard]] nlohmann::ordered_json json() const;
    [[nodiscard]] std::string text() const;
};

}  // namespace lanewise::cli
