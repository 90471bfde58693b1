#include "rho/instance_file.hpp"

#include "base/fail.hpp"
#include "ecc/curve_files.hpp"

namespace lanewise::cli {
namespace {

using arith::Integer;
using arith::Polynomial;
using nlohmann::json;
using nlohmann::ordered_json;

constexpr std::string_view format_name = "dlp-instance/1";

const json& list_member(const json& object, const std::string& key) {
    const json& list = member(object, key);
    if (!list.is_array()) {
        fail(Fault::bad_input, "\"{}\" is not a list", key);
    }
    return list;
}

Polynomial polynomial_member(const json& object, const std::string& key) {
    Polynomial f;
    for (const json& coefficient : list_member(object, key)) {
        f.push_back(to_integer(coefficient, "an entry of \"" + key + '"'));
    }
    return f;
}

dlp::Element point_member(const json& object, const std::string& key, const Integer& p) {
    const json& point = member(object, key);
    return located('"' + key + '"', [&]() -> dlp::Element {
        if (const json* const infinity = find_member(point, "infinity");
            infinity != nullptr && *infinity == true) {
            return {};
        }
        if (find_member(point, "u") != nullptr) {
            return {polynomial_member(point, "u"), polynomial_member(point, "v")};
        }
        return dlp::checked_point(field_member(point, "x"), field_member(point, "y"), p);
    });
}

dlp::Group group_of(const json& curve) {
    const json& field = member(curve, "field");
    if (find_member(field, "type") != nullptr && text_member(field, "type") != "Prime") {
        fail(Fault::bad_input, "only curves over prime fields are supported");
    }
    const Integer p = integer_member(field, "p");
    dlp::check_field(p);
    const std::string form =
        find_member(curve, "form") != nullptr ? text_member(curve, "form") : "Weierstrass";
    const json& parameters = member(curve, "params");
    if (form == "Hyperelliptic") {
        return {p, polynomial_member(parameters, "f")};
    }
    if (form != "Weierstrass") {
        fail(Fault::bad_input, "\"form\" must be Weierstrass or Hyperelliptic");
    }
    return {p, {field_member(parameters, "b"), field_member(parameters, "a"), 0, 1}};
}

dlp::Instance instance_of(const json& object, bool needs_target) {
    if (find_member(object, "format") != nullptr && text_member(object, "format") != format_name) {
        fail(Fault::bad_input, "it is no {}", format_name);
    }
    const json& curve = member(object, "curve");
    dlp::Instance instance;
    instance.group = group_of(curve);
    instance.generator = point_member(curve, "generator", instance.group.p);
    instance.target = needs_target || find_member(object, "target") != nullptr
                          ? point_member(object, "target", instance.group.p)
                          : instance.generator;
    instance.order = integer_member(curve, "order");
    if (find_member(object, "order_factors") != nullptr) {
        for (const json& factor : list_member(object, "order_factors")) {
            if (!factor.is_array() || factor.size() != 2) {
                fail(Fault::bad_input, "an entry of \"order_factors\" is not a prime and its exponent");
            }
            instance.order_factors[to_integer(factor[0], "a prime of the order")] +=
                small_member({{"exponent", factor[1]}}, "exponent");
        }
    }
    if (const json* const interval = find_member(object, "interval")) {
        instance.interval = {integer_member(*interval, "lo"), integer_member(*interval, "hi")};
    }
    dlp::validate(instance);
    return instance;
}

const Document& only(const std::vector<Document>& documents, std::string_view name) {
    if (documents.size() != 1) {
        fail(Fault::bad_input, "{}: it must hold one {}, not {}", name, format_name, documents.size());
    }
    return documents[0];
}

ordered_json raw(const Integer& value) {
    return {{"raw", arith::to_hex(value)}};
}

ordered_json list_of(const Polynomial& f) {
    ordered_json list = ordered_json::array();
    std::ranges::transform(f, std::back_inserter(list), [](const Integer& c) { return arith::to_hex(c); });
    return list;
}

ordered_json point_to_json(const dlp::Group& group, const dlp::Element& element) {
    if (group.genus() > 1) {
        return {{"u", list_of(element.u)}, {"v", list_of(element.v)}};
    }
    if (element.is_zero()) {
        return {{"infinity", true}};
    }
    return {{"x", raw(arith::mod(-element.u[0], group.p))}, {"y", raw(element.v_at(0))}};
}

}  // namespace

dlp::Instance read_instance(ByteView file, std::string_view name) {
    const std::vector<Document> documents = read_documents(file, name);
    const Document& document = only(documents, name);
    return located(document.place, [&] { return instance_of(document.value, true); });
}

dlp::Instance read_group(ByteView file, std::string_view name) {
    if (looks_like_json(file)) {
        const std::vector<Document> documents = read_documents(file, name);
        if (const Document& document = only(documents, name);
            find_member(document.value, "curve") != nullptr) {
            return located(document.place, [&] { return instance_of(document.value, false); });
        }
    }
    const auto stated = read_curve_file(file, name);
    if (stated.size() != 1) {
        fail(Fault::bad_input, "{}: it must hold one curve, not {}", name, stated.size());
    }
    if (const Error* const error = std::get_if<Error>(stated.data())) {
        throw *error;
    }
    return located(name, [&] { return instance_on(std::get<StatedCurve>(stated[0]).curve); });
}

dlp::Instance instance_on(const curves::Curve& curve) {
    dlp::check_field(curve.p);
    if (curves::is_singular(curve)) {
        fail(Fault::bad_input, "the curve is singular");
    }
    const auto [equation, generator] = curves::weierstrass_model(curve);
    if (!generator) {
        fail(Fault::bad_input, "the curve has no generator");
    }
    const dlp::Element base = dlp::Element::point(generator->x, generator->y, curve.p);
    dlp::Instance instance = {{curve.p, {equation.b, equation.a, 0, 1}}, base, base, curve.order, {}, {}};
    dlp::validate(instance);
    return instance;
}

ordered_json to_json(const dlp::Instance& instance, const std::optional<Integer>& cofactor) {
    const dlp::Group& group = instance.group;
    const bool elliptic = group.genus() == 1;
    ordered_json curve = {
        {"field", {{"type", "Prime"}, {"p", arith::to_hex(group.p)}, {"bits", arith::bit_length(group.p)}}},
        {"form", elliptic ? "Weierstrass" : "Hyperelliptic"},
        {"params", elliptic ? ordered_json{{"a", raw(group.f[1])}, {"b", raw(group.f[0])}}
                            : ordered_json{{"f", list_of(group.f)}}},
        {"generator", point_to_json(group, instance.generator)},
        {"order", arith::to_hex(instance.order)}};
    if (cofactor) {
        curve["cofactor"] = arith::to_hex(*cofactor);
    }
    ordered_json document = {
        {"format", format_name}, {"curve", curve}, {"target", point_to_json(group, instance.target)}};
    for (const auto& [prime, exponent] : instance.order_factors) {
        document["order_factors"].push_back(ordered_json::array({arith::to_hex(prime), exponent}));
    }
    if (instance.interval) {
        document["interval"] = {{"lo", arith::to_hex(instance.interval->low)},
                                {"hi", arith::to_hex(instance.interval->high)}};
    }
    return document;
}

}  // namespace lanewise::cli
