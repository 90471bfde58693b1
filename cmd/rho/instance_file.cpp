#include "rho/instance_file.hpp"

#include "arith/gf2m.hpp"
#include "base/fail.hpp"
#include "ecc/curve_files.hpp"

namespace lanewise::cli {
namespace {

using arith::Integer;
using arith::Polynomial;
using nlohmann::json;
using nlohmann::ordered_json;

constexpr std::string_view format_name = "dlp-instance/1";

const json& list_member(const json& object, std::string_view key) {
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

dlp::Element point_member(const json& object, const std::string& key, const dlp::Group& group) {
    const json& point = member(object, key);
    return located('"' + key + '"', [&]() -> dlp::Element {
        if (const json* const infinity = find_member(point, "infinity");
            infinity != nullptr && *infinity == true) {
            return {};
        }
        if (find_member(point, "u") != nullptr) {
            return {polynomial_member(point, "u"), polynomial_member(point, "v")};
        }
        return dlp::checked_point(field_member(point, "x"), field_member(point, "y"), group);
    });
}

bool is_binary(const json& curve) {
    const json* const field = find_member(curve, "field");
    if (field == nullptr) {
        return false;
    }
    return find_member(*field, "type") != nullptr ? text_member(*field, "type") == "Binary"
                                                  : find_member(*field, "poly") != nullptr;
}

Integer modulus_of(const json& field) {
    if (find_member(field, "basis") != nullptr && text_member(field, "basis") != "poly") {
        fail(Fault::bad_input, "a binary field's \"basis\" must be poly");
    }
    std::vector<Integer> powers;
    for (const json& term : list_member(field, "poly")) {
        const Integer coefficient = find_member(term, "coeff") != nullptr ? integer_member(term, "coeff") : 1;
        if (coefficient == 1) {
            powers.push_back(integer_member(term, "power"));
        } else if (coefficient != 0) {
            fail(Fault::bad_input, "a \"coeff\" of the field's polynomial is neither 0 nor 1");
        }
    }
    Integer p = binary_modulus(powers);
    if (find_member(field, "degree") != nullptr &&
        integer_member(field, "degree") + 1 != arith::bit_length(p)) {
        fail(Fault::bad_input, "the field's \"degree\" is not that of its polynomial");
    }
    return p;
}

Integer prime_of(const json& field) {
    if (find_member(field, "type") != nullptr && text_member(field, "type") != "Prime") {
        fail(Fault::bad_input, "the field's \"type\" must be Prime or Binary");
    }
    Integer p = integer_member(field, "p");
    dlp::check_field(p);
    return p;
}

dlp::Group group_of(const json& curve) {
    const json& field = member(curve, "field");
    const Integer p = is_binary(curve) ? modulus_of(field) : prime_of(field);
    const std::string form =
        find_member(curve, "form") != nullptr ? text_member(curve, "form") : "Weierstrass";
    const json& parameters = member(curve, "params");
    if (is_binary(curve)) {
        if (form != "Weierstrass") {
            fail(Fault::bad_input, "over a binary field, \"form\" must be Weierstrass");
        }
        return dlp::Group::binary(p, field_member(parameters, "a"), field_member(parameters, "b"));
    }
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
    instance.generator = point_member(curve, "generator", instance.group);
    instance.target = needs_target || find_member(object, "target") != nullptr
                          ? point_member(object, "target", instance.group)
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
    return {{"x", raw(group.x_of(element))}, {"y", raw(element.v_at(0))}};
}

ordered_json field_to_json(const dlp::Group& group) {
    if (!group.is_binary) {
        return {{"type", "Prime"}, {"p", arith::to_hex(group.p)}, {"bits", arith::bit_length(group.p)}};
    }
    ordered_json terms = ordered_json::array();
    for (size_t power = group.degree() + 1; power-- > 0;) {
        if (arith::has_bit(group.p, power)) {
            terms.push_back({{"power", power}, {"coeff", "0x01"}});
        }
    }
    return {{"type", "Binary"},
            {"bits", group.degree()},
            {"degree", group.degree()},
            {"basis", "poly"},
            {"poly", terms}};
}

}  // namespace

Integer binary_modulus(std::span<const Integer> powers) {
    Integer p;
    for (const Integer& power : powers) {
        if (power < 0 || power > arith::Gf2m::max_degree) {
            fail(Fault::bad_input, "the field's polynomial has the power {}, and may have those from 0 to {}",
                 power.get_str(), arith::Gf2m::max_degree);
        }
        if (arith::has_bit(p, power.get_ui())) {
            fail(Fault::bad_input, "the field's polynomial has the power {} twice", power.get_str());
        }
        p += arith::power_of_two(power.get_ui());
    }
    dlp::check_binary_field(p);
    return p;
}

dlp::Instance read_instance(ByteView file, std::string_view name) {
    const std::vector<Document> documents = read_documents(file, name);
    const Document& document = only(documents, name);
    return located(document.place, [&] { return instance_of(document.value, true); });
}

dlp::Instance read_group(ByteView file, std::string_view name) {
    if (looks_like_json(file)) {
        const std::vector<Document> documents = read_documents(file, name);
        const Document& document = only(documents, name);
        const std::optional<dlp::Instance> instance =
            located(document.place, [&]() -> std::optional<dlp::Instance> {
                if (find_member(document.value, "curve") != nullptr) {
                    return instance_of(document.value, false);
                }
                return is_binary(document.value)
                           ? std::optional(instance_of({{"curve", document.value}}, false))
                           : std::nullopt;
            });
        if (instance) {
            return *instance;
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
    const dlp::Group group = {curve.p, {equation.b, equation.a, 0, 1}};
    const dlp::Element base = group.point(generator->x, generator->y);
    dlp::Instance instance = {group, base, base, curve.order, {}, {}};
    dlp::validate(instance);
    return instance;
}

ordered_json to_json(const dlp::Instance& instance, const std::optional<Integer>& cofactor) {
    const dlp::Group& group = instance.group;
    const bool elliptic = group.genus() == 1;
    ordered_json curve = {{"field", field_to_json(group)},
                          {"form", elliptic ? "Weierstrass" : "Hyperelliptic"},
                          {"params", elliptic ? ordered_json{{"a", raw(group.f[group.is_binary ? 2 : 1])},
                                                             {"b", raw(group.f[0])}}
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
