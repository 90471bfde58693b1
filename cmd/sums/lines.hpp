// The lines of a list of sums: "sum  name" as sha256sum writes them, or JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "lanewise/bytes.hpp"

namespace lanewise::cli {

struct ListEntry {
    Bytes sum;
    std::string name;

    [[nodiscard]] std::string text() const;
};

struct ListFormat {
    std::string tool;            ///< It names the formats of the JSON.
    std::string noun;            ///< What a sum is called, also as a member there.
    std::vector<size_t> digits;  ///< How many a sum may have.
    std::string mode = {};       ///< If the tool has several.

    [[nodiscard]] std::string json(const ListEntry& entry) const;

    /// The JSON that says how the check of a file has ended.
    [[nodiscard]] std::string verdict(const std::string& name, std::string_view status) const;

    /// Either form, without its line end. Nothing for a blank line or a comment. Throws Error at any other,
    /// and at JSON for another mode.
    [[nodiscard]] std::optional<ListEntry> parse(std::string_view line) const;
};

/// The line that has the name between those two. If the name holds a backslash or a line end, those are
/// escaped, and a backslash begins the line.
[[nodiscard]] std::string line_with_name(std::string_view before, std::string_view name,
                                         std::string_view after);

}  // namespace lanewise::cli
