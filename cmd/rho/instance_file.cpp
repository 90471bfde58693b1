#include "rho/instance_file.hpp"

#include "base/fail.hpp"
#include "support/json.hpp"

namespace lanewise::cli {
namespace {

using arith::Integer;
using arith::Polynomial;
using nlohmann::json;

constexpr std::string_view format_name = "dlp-instance/1";

dlp::Element point_of(const Integer& x, const Integer& y, const Integer& p) {
    if (x < 0 || x >= p || y < 0 || y >= p) {
        fail(Fault::bad_input, "a coordinate is not from 0 to p - 1");
    }
    return dlp::Element::point(x, y, p);
}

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
        return point_of(field_member(point, "x"), field_member(point, "y"), p);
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

dlp::Instance instance_of(const json& object) {
    if (find_member(object, "format") != nullptr && text_member(object, "format") != format_name) {
        fail(Fault::bad_input, "it is no {}", format_name);
    }
    const json& curve = member(object, "curve");
    dlp::Instance instance;
    instance.group = group_of(curve);
    instance.generator = point_member(curve, "generator", instance.group.p);
    instance.target = point_member(object, "target", instance.group.p);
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

std::pair<Integer, Integer> pair_of(std::string_view text, std::string_view flag) {
    const size_t comma = text.find(',');
    if (comma == std::string_view::npos) {
        fail(Fault::bad_input, "{} takes two numbers with a comma between them", flag);
    }
    return {read_integer(text.substr(0, comma), flag), read_integer(text.substr(comma + 1), flag)};
}

}  // namespace

dlp::Instance read_instance(ByteView file, std::string_view name) {
    const std::vector<Document> documents = read_documents(file, name);
    if (documents.size() != 1) {
        fail(Fault::bad_input, "{}: it must hold one {}, not {}", name, format_name, documents.size());
    }
    return located(documents[0].place, [&] { return instance_of(documents[0].value); });
}

/// People write a = -3, so the coefficients are reduced here.
dlp::Instance InstanceFlags::instance() const {
    dlp::Instance result;
    const Integer& prime = result.group.p = read_integer(p, "--p");
    dlp::check_field(prime);
    result.group.f = {arith::mod(read_integer(b, "--b"), prime), arith::mod(read_integer(a, "--a"), prime), 0,
                      1};
    const auto point = [&](const std::string& text, std::string_view flag) {
        const std::pair<Integer, Integer> xy = pair_of(text, flag);
        return located(flag, [&] { return point_of(xy.first, xy.second, prime); });
    };
    result.generator = point(generator, "--generator");
    result.target = point(target, "--target");
    result.order = read_integer(order, "--order");
    if (!interval.empty()) {
        const auto [low, high] = pair_of(interval, "--interval");
        result.interval = {low, high};
    }
    dlp::validate(result);
    return result;
}

}  // namespace lanewise::cli
