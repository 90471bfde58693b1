#include "bada55/results.hpp"

#include <fmt/core.h>

#include "ecc/curve_files.hpp"
#include "io/hex.hpp"

namespace lanewise::cli {
namespace {

constexpr std::string_view label = "A demonstration of how a curve can be manipulated. Do not use it.";

}  // namespace

nlohmann::ordered_json Result::json() const {
    const auto procedure = bada55::Procedure::make(description);
    curves::Curve curve = procedure->curve(index, count);
    curve.name = fmt::format("DEMONSTRATION-{}-{}-{}", description.text("procedure"), procedure->bits, index);
    nlohmann::ordered_json object = to_std_curves(curve, "bada55", label);
    object["b"] = arith::to_hex(curve.coefficients[1]);
    nlohmann::ordered_json& origin = object["bada55"] = {{"format", bada55_format}};
    origin.update(procedure->annotated(description, index));
    if (description.contains("hash") && description.text("hash") == "x9.62") {
        object["characteristics"] = {{"seed", io::to_hex(curve.seed)}};
    }
    return object;
}

std::string Result::text() const {
    const nlohmann::ordered_json object = json();
    std::string lines = fmt::format("# {}\n", label);
    const auto add = [&](std::string_view key, const nlohmann::ordered_json& value) {
        lines +=
            fmt::format("{:14} {}\n", key, (value.is_object() ? value["raw"] : value).get<std::string>());
    };
    add("form", object["form"]);
    add("p", object["field"]["p"]);
    for (const char* const group : {"params", "generator"}) {
        const nlohmann::ordered_json members = object.value(group, nlohmann::ordered_json::object());
        for (const auto& [key, value] : members.items()) {
            add(key, value);
        }
    }
    add("order", object["order"]);
    add("cofactor", object["cofactor"]);
    for (const auto& [key, value] : object["bada55"].items()) {
        if (key != "format" && key != "prime") {
            add("  " + key, value);
        }
    }
    return lines;
}

}  // namespace lanewise::cli
