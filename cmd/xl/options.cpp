#include "xl/options.hpp"

#include "analysis/xl/text.hpp"
#include "base/fail.hpp"
#include "support/console.hpp"

namespace lanewise::cli {
namespace {

/// The first value of the type, its second, or nothing for "auto".
template <class Choice>
std::optional<Choice> choose(std::string_view flag, const std::string& text, std::string_view first,
                             std::string_view second) {
    if (text == first || text == second) {
        return static_cast<Choice>(text == first ? 0 : 1);
    }
    if (text != "auto") {
        fail(Fault::bad_input, "{} is auto, {} or {}, not \"{}\"", flag, first, second, text);
    }
    return std::nullopt;
}

}  // namespace

const xl::Field* XlOptions::given_field() const {
    return field.empty() ? nullptr : &xl::parse_field(field);
}

xl::Wishes XlOptions::wishes() const {
    xl::Wishes w = {choose<xl::Method>("--method", method, "xl", "fes"), guesses, degree,
                    choose<xl::Algebra>("--algebra", algebra, "dense", "wiedemann"),
                    choose<xl::Generator>("--generator", generator, "coppersmith", "thome")};
    w.wants_all = all;
    if (w.generator || slices) {
        if (w.algebra == xl::Algebra::dense) {
            fail(Fault::bad_input, "--generator and --slices are for block Wiedemann, not --algebra dense");
        }
        w.algebra = xl::Algebra::wiedemann;
    }
    if (w.degree || w.algebra) {
        if (w.method == xl::Method::fes) {
            fail(Fault::bad_input,
                 "--degree, --algebra, --generator and --slices are for XL, not --method fes");
        }
        w.method = xl::Method::xl;
    }
    return w;
}

bool XlOptions::shares_rows(size_t ranks) const {
    return choose<bool>("--layout", layout, "columns", "rows").value_or(ranks > 8) && ranks > 1;
}

void XlOptions::warn(std::string_view message) const {
    if (!quiet) {
        report(fmt::format("warning: {}", message));
    }
}

}  // namespace lanewise::cli
