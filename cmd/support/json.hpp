// Reading JSON as people save it, with integers of any size.
#pragma once

#include <nlohmann/json.hpp>

#include "arith/integer.hpp"

namespace lanewise::cli {

inline constexpr size_t max_json_bytes = size_t{16} << 20;
inline constexpr size_t max_json_values = 1'000'000;  ///< Keys count too.
inline constexpr size_t max_json_depth = 32;

/// Its numbers have become strings, so that none is rounded.
struct Document {
    nlohmann::json value;
    std::string place;  ///< The file and the line.
};

/// Whether the first thing in the file, after comments, is an object or an array.
[[nodiscard]] bool looks_like_json(ByteView file);

/// The objects and arrays that follow each other in a file, on one line each or on many. Comments run from
/// '#' or
/// "//" to the end of the line. Throws Error, which names the file and the line.
[[nodiscard]] std::vector<Document> read_documents(ByteView file, std::string_view name);

/// Null unless it is an object with that key, and a value other than null.
[[nodiscard]] const nlohmann::json* find_member(const nlohmann::json& object, std::string_view key);

// Each throws Error, which names the key, if the member is missing or of another kind.
[[nodiscard]] const nlohmann::json& member(const nlohmann::json& object, std::string_view key);
[[nodiscard]] std::string text_member(const nlohmann::json& object, const std::string& key);
[[nodiscard]] SecretBytes hex_member(const nlohmann::json& object, const std::string& key);
[[nodiscard]] arith::Integer integer_member(const nlohmann::json& object, const std::string& key);
[[nodiscard]] unsigned small_member(const nlohmann::json& object, const std::string& key);

/// An integer that may be wrapped as {"raw": ...}, as std-curves has an element of a field.
[[nodiscard]] arith::Integer field_member(const nlohmann::json& object, const std::string& key);

/// Hex or decimal, of up to 10,000 digits.
[[nodiscard]] arith::Integer read_integer(std::string_view text, std::string_view what);
[[nodiscard]] arith::Integer to_integer(const nlohmann::json& value, std::string_view what);

/// One line.
[[nodiscard]] std::string to_line(const nlohmann::ordered_json& value);

}  // namespace lanewise::cli
