#include "curves/standard.hpp"

#include <algorithm>

#include "base/append.hpp"
#include "base/fail.hpp"
#include "io/hex.hpp"
#include "io/text.hpp"

namespace lanewise::curves {
namespace {

Integer number(std::string_view hex) {
    return Integer(std::string(hex), 16);
}

}  // namespace

std::vector<std::string_view> StandardCurve::all_names() const {
    std::vector<std::string_view> list;
    for (size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
        end = names.find(' ', start);
        list.push_back(names.substr(start, end - start));
    }
    return list;
}

Curve StandardCurve::curve() const {
    const Integer prime = number(p);
    return {std::string(all_names()[0]),
            form,
            prime,
            {arith::mod(number(first), prime), arith::mod(number(second), prime)},
            x.empty() ? std::nullopt : std::optional(Point{number(x), number(y)}),
            number(order),
            number(cofactor),
            concatenate<Bytes>({io::from_hex(seed).value()})};
}

std::optional<Curve> find_standard_curve(std::string_view name) {
    for (const StandardCurve& entry : standard_curves()) {
        if (std::ranges::any_of(entry.all_names(),
                                [&](std::string_view own) { return io::equals_any_case(own, name); })) {
            return entry.curve();
        }
    }
    return std::nullopt;
}

Curve standard_curve(std::string_view name) {
    if (std::optional<Curve> curve = find_standard_curve(name)) {
        return std::move(*curve);
    }
    fail(Fault::bad_input,
         "'{}' is no standard curve over a prime field that is known here; curve-audit --list shows them",
         name);
}

std::string standard_name(const Curve& curve) {
    const std::array reduced = {arith::mod(curve.coefficients[0], curve.p),
                                arith::mod(curve.coefficients[1], curve.p)};
    for (const StandardCurve& entry : standard_curves()) {
        if (number(entry.order) != curve.order) {
            continue;
        }
        const Curve own = entry.curve();
        if (own.form == curve.form && own.p == curve.p && own.coefficients == reduced &&
            own.generator == curve.generator && own.cofactor == curve.cofactor) {
            return own.name;
        }
    }
    return "";
}

}  // namespace lanewise::curves
