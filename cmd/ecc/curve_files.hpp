// Curves in the JSON of std-curves and of ecgen, and in any file that the tools take.
#pragma once

#include <variant>

#include "analysis/audit/seeds.hpp"
#include "analysis/bada55/description.hpp"
#include "analysis/cm/generator.hpp"
#include "lanewise/error.hpp"
#include "support/json.hpp"

namespace lanewise::cli {

struct StatedCurve {
    curves::Curve curve;
    std::optional<audit::Derivation> derivation = {};
    std::optional<bada55::Description> procedure = {};
};

/// There is at least one. A curve of a JSON file that cannot be read gives an Error in its place, so that it
/// does not hide the others. Throws Error if the file as a whole is malformed.
[[nodiscard]] std::vector<std::variant<StatedCurve, Error>> read_curve_file(ByteView file,
                                                                            std::string_view name);

/// All but their OIDs.
[[nodiscard]] std::vector<std::string_view> standard_curve_names();

[[nodiscard]] std::string_view form_name(curves::Form form);

/// In either case. Throws Error if there is none.
[[nodiscard]] curves::Form parse_form(std::string_view name);

/// Such as "0,2177". Throws Error if it is not.
[[nodiscard]] curvegen::Hint parse_hint(std::string_view text);

[[nodiscard]] nlohmann::ordered_json options_to_json(const cm::Recipe& recipe);
[[nodiscard]] curvegen::Options options_from_json(const nlohmann::json& object);

/// Throws Error unless it is an object of strings and numbers.
[[nodiscard]] bada55::Description description_from_json(const nlohmann::json& object);

inline constexpr std::string_view bada55_format = "lanewise-bada55/1";

[[nodiscard]] nlohmann::ordered_json to_std_curves(const curves::Curve& curve, std::string_view category,
                                                   std::string_view summary);
[[nodiscard]] nlohmann::ordered_json to_std_curves(const cm::Generated& made, const cm::Recipe& recipe,
                                                   ByteView seed);

/// One element of ecgen's array, for the Weierstrass model.
[[nodiscard]] nlohmann::ordered_json to_ecgen(const curves::Group& group);

}  // namespace lanewise::cli
