#include "ecc/curve_files.hpp"

#include "base/append.hpp"
#include "base/fail.hpp"
#include "crypto/ecdh/key_files.hpp"
#include "curves/standard.hpp"
#include "io/hex.hpp"
#include "io/text.hpp"
#include "support/command.hpp"

namespace lanewise::cli {
namespace {

using arith::Integer;
using arith::to_hex;
using curves::Curve;
using curves::Form;
using nlohmann::json;
using nlohmann::ordered_json;

constexpr size_t max_unread_curves = 100;

struct FormNames {
    std::string_view name;
    std::array<const char*, 2> letters;
};

/// In the order of Form.
constexpr std::array<FormNames, 4> forms = {{{"Weierstrass", {"a", "b"}},
                                             {"Montgomery", {"a", "b"}},
                                             {"Edwards", {"c", "d"}},
                                             {"TwistedEdwards", {"a", "d"}}}};

const FormNames& names_of(Form form) {
    return forms[static_cast<size_t>(form)];
}

Integer read_field(const json& curve) {
    const json& field = member(curve, "field");
    if (find_member(field, "type") != nullptr ? text_member(field, "type") != "Prime"
                                              : find_member(field, "m") != nullptr) {
        fail(Fault::bad_input, "only curves over prime fields are supported");
    }
    return integer_member(field, "p");
}

StatedCurve from_std_curves(const json& object) {
    StatedCurve stated;
    Curve& curve = stated.curve;
    curve.p = read_field(object);
    curve.name = find_member(object, "name") != nullptr ? text_member(object, "name") : "";
    curve.form =
        find_member(object, "form") != nullptr ? parse_form(text_member(object, "form")) : Form::weierstrass;
    for (size_t i = 0; i < 2; ++i) {
        curve.coefficients[i] = field_member(member(object, "params"), names_of(curve.form).letters[i]);
    }
    if (const json* const generator = find_member(object, "generator")) {
        curve.generator = {field_member(*generator, "x"), field_member(*generator, "y")};
    }
    curve.order = integer_member(object, "order");
    curve.cofactor = find_member(object, "cofactor") != nullptr
                         ? integer_member(object, "cofactor")
                         : curves::implied_cofactor(curve.p, curve.order);
    if (const json* const more = find_member(object, "characteristics");
        more != nullptr && find_member(*more, "seed") != nullptr) {
        append(curve.seed, hex_member(*more, "seed"));
    }
    if (const json* const origin = find_member(object, "curvegen")) {
        stated.derivation = {options_from_json(member(*origin, "options")),
                             concatenate<Bytes>({hex_member(*origin, "seed")}),
                             parse_hint(text_member(*origin, "hint"))};
    }
    if (const json* const origin = find_member(object, "bada55")) {
        if (text_member(*origin, "format") != bada55_format) {
            fail(Fault::bad_input, "\"bada55\" has another format than {}", bada55_format);
        }
        stated.procedure = description_from_json(*origin);
    }
    return stated;
}

/// ecgen lists generators of the whole group, and below each of them points of prime order. The one with the
/// largest order is taken. If the orders contradict each other the cofactor becomes 0, which is wrong for any
/// curve.
StatedCurve from_ecgen(const json& object) {
    Curve curve;
    curve.p = read_field(object);
    curve.coefficients = {integer_member(object, "a"), integer_member(object, "b")};
    const Integer count = integer_member(object, "order");
    bool consistent = true;
    const auto consider = [&](const json& point) {
        const Integer order = integer_member(point, "order");
        if (!curve.generator || order > curve.order) {
            curve.generator = {integer_member(point, "x"), integer_member(point, "y")};
            curve.order = order;
        }
    };
    for (const json& subgroup : member(object, "subgroups")) {
        const json* const points = find_member(subgroup, "points");
        if (points == nullptr || points->empty()) {
            consider(subgroup);
        } else {
            std::for_each(points->begin(), points->end(), consider);
        }
        consistent &= find_member(subgroup, "cofactor") == nullptr ||
                      integer_member(subgroup, "cofactor") * integer_member(subgroup, "order") == count;
    }
    if (!curve.generator) {
        fail(Fault::bad_input, "\"subgroups\" is empty");
    }
    curve.cofactor = consistent && curve.order != 0 && arith::divides(curve.order, count)
                         ? Integer(count / curve.order)
                         : 0;
    return {curve};
}

std::variant<StatedCurve, Error> from_json(const json& object, const std::string& place) {
    try {
        return located(place, [&] {
            StatedCurve stated =
                find_member(object, "subgroups") != nullptr ? from_ecgen(object) : from_std_curves(object);
            curves::check_limits(stated.curve);
            return stated;
        });
    } catch (const Error& error) {
        return error;
    }
}

ordered_json raw(const Integer& value) {
    return {{"raw", to_hex(value)}};
}

}  // namespace

std::vector<std::variant<StatedCurve, Error>> read_curve_file(ByteView file, std::string_view name) {
    std::vector<std::variant<StatedCurve, Error>> found;
    if (ecdh::is_der(file) || !looks_like_json(file)) {
        for (Curve& curve : ecdh::read_curves(file, name)) {
            found.emplace_back(StatedCurve{std::move(curve)});
        }
        return found;
    }
    size_t errors = 0;
    const auto add = [&](const json& object, const std::string& place) {
        const Error* const error = std::get_if<Error>(&found.emplace_back(from_json(object, place)));
        if (error != nullptr && ++errors > max_unread_curves) {
            fail(Fault::bad_input, "{}; more than {} curves cannot be read", error->what(),
                 max_unread_curves);
        }
    };
    for (const auto& [value, place] : read_documents(file, name)) {
        const json* const list = value.is_array() ? &value : find_member(value, "curves");
        if (list == nullptr) {
            add(value, place);
            continue;
        }
        if (!list->is_array() ||
            !std::all_of(list->begin(), list->end(), [](const json& each) { return each.is_object(); })) {
            fail(Fault::bad_input, "{}: not a list of curves", place);
        }
        for (size_t i = 0; i < list->size(); ++i) {
            add((*list)[i], fmt::format("{}: curve {}", place, i + 1));
        }
    }
    if (found.empty()) {
        fail(Fault::bad_input, "{}: the list of curves is empty", name);
    }
    return found;
}

std::vector<std::string_view> standard_curve_names() {
    std::vector<std::string_view> names;
    for (const curves::StandardCurve& entry : curves::standard_curves()) {
        std::ranges::copy_if(entry.all_names(), std::back_inserter(names),
                             [](std::string_view name) { return std::isdigit(name[0]) == 0; });
    }
    return names;
}

std::string_view form_name(Form form) {
    return names_of(form).name;
}

Form parse_form(std::string_view name) {
    const auto* const found = std::ranges::find_if(
        forms, [&](const FormNames& form) { return io::equals_any_case(name, form.name); });
    if (found == forms.end()) {
        fail(Fault::bad_input, "unknown form '{}'; use Weierstrass, Montgomery or Edwards",
             name.substr(0, 40));
    }
    return static_cast<Form>(found - forms.begin());
}

curvegen::Hint parse_hint(std::string_view text) {
    const size_t comma = text.find(',');
    const auto window = to_number(io::trim(text.substr(0, comma)), 10);
    const auto index =
        comma == std::string_view::npos ? std::nullopt : to_number(io::trim(text.substr(comma + 1)), 10);
    if (!window || !index || *window >> 32 != 0 || *index >> 24 != 0) {
        fail(Fault::bad_input, "a hint is a window and an index below 2^24, such as 0,2177, not '{}'",
             text.substr(0, 40));
    }
    return {static_cast<uint32_t>(*window), static_cast<uint32_t>(*index)};
}

ordered_json options_to_json(const cm::Recipe& recipe) {
    return {{"bits", recipe.bits},
            {"twist_secure", recipe.twist_secure},
            {"friendly", recipe.friendly},
            {"discriminant", recipe.discriminant},
            {"max_cofactor", recipe.max_cofactor},
            {"max_twist_cofactor", recipe.max_twist_cofactor},
            {"form", form_name(recipe.form)}};
}

curvegen::Options options_from_json(const json& object) {
    if (!member(object, "twist_secure").is_boolean()) {
        fail(Fault::bad_input, "\"twist_secure\" is neither true nor false");
    }
    return {small_member(object, "bits"),           member(object, "twist_secure").get<bool>(),
            small_member(object, "friendly"),       small_member(object, "discriminant"),
            small_member(object, "max_cofactor"),   small_member(object, "max_twist_cofactor"),
            parse_form(text_member(object, "form"))};
}

bada55::Description description_from_json(const json& object) {
    bada55::Description description;
    for (const auto& [key, value] : object.items()) {
        description[key] = text_member(object, key);
    }
    return description;
}

ordered_json to_std_curves(const Curve& curve, std::string_view category, std::string_view summary) {
    const auto& [form, letters] = names_of(curve.form);
    ordered_json object = {
        {"name", curve.name},
        {"category", category},
        {"desc", summary},
        {"field", {{"type", "Prime"}, {"p", to_hex(curve.p)}, {"bits", arith::bit_length(curve.p)}}},
        {"form", form},
        {"params", {{letters[0], raw(curve.coefficients[0])}, {letters[1], raw(curve.coefficients[1])}}}};
    if (curve.generator) {
        object["generator"] = {{"x", raw(curve.generator->x)}, {"y", raw(curve.generator->y)}};
    }
    object["order"] = to_hex(curve.order);
    object["cofactor"] = to_hex(curve.cofactor);
    return object;
}

ordered_json to_std_curves(const cm::Generated& made, const cm::Recipe& recipe, ByteView seed) {
    ordered_json origin = {{"format", "lanewise-curvegen/1"},
                           {"derivation", recipe.derivation()},
                           {"options", options_to_json(recipe)},
                           {"seed", io::to_hex(seed)},
                           {"hint", fmt::format("{},{}", made.hint.window, made.hint.index)},
                           {"d", made.d},
                           {"u", to_hex(made.u)},
                           {"v", to_hex(made.v)}};
    if (recipe.twist_secure) {
        origin["twist_cofactor"] = to_hex(made.twist_cofactor);
    }
    Curve curve = made.curve;
    curve.name = fmt::format("cm{}-{}", recipe.bits, curve.p.get_str(16).substr(0, 12));
    ordered_json object = to_std_curves(
        curve, "curvegen",
        fmt::format("An ephemeral curve with complex multiplication by the discriminant -{}", made.d));
    object["curvegen"] = origin;
    return object;
}

ordered_json to_ecgen(const curves::Group& group) {
    const ordered_json subgroup = {{"x", to_hex(group.generator.x)},
                                   {"y", to_hex(group.generator.y)},
                                   {"order", to_hex(group.order)},
                                   {"cofactor", to_hex(group.cofactor)}};
    return {{"field", {{"p", to_hex(group.equation.p)}}},
            {"a", to_hex(group.equation.a)},
            {"b", to_hex(group.equation.b)},
            {"order", to_hex(group.order * group.cofactor)},
            {"subgroups", ordered_json::array({subgroup})}};
}

}  // namespace lanewise::cli
