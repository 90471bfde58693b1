// The lines of a list of tags: "tag  name" as b3sum writes them, or JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "lanewise/auth256.hpp"

namespace lanewise::cli {

struct ListEntry {
    auth256::Tag tag;
    std::string name;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string json(std::string_view mode) const;

    /// Either form, without its line end. Nothing for a blank line or a comment. Throws Error at any other,
    /// and at JSON for another mode.
    [[nodiscard]] static std::optional<ListEntry> parse(std::string_view line, std::string_view mode);
};

/// The line that has the name between those two. If the name holds a backslash or a line end, those are
/// escaped, and a backslash begins the line.
[[nodiscard]] std::string line_with_name(std::string_view before, std::string_view name,
                                         std::string_view after);

/// An object of that format for that file. A name that is not UTF-8 is also given in hex.
[[nodiscard]] nlohmann::ordered_json object_for(std::string_view format, const std::string& name);

}  // namespace lanewise::cli
