// A result that a tool prints either for people or as JSON.
#pragma once

#include "support/console.hpp"
#include "support/json.hpp"

namespace lanewise::cli {

/// The same facts in both forms.
struct Report {
    nlohmann::ordered_json json;
    std::string text;

    void print(bool as_json) const { cli::print(as_json ? to_line(json) : text); }
};

}  // namespace lanewise::cli
