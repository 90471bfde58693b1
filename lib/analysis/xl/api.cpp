#include <algorithm>

#include "analysis/xl/solver.hpp"
#include "analysis/xl/text.hpp"
#include "base/fail.hpp"
#include "lanewise/mq.hpp"

namespace lanewise::mq {

std::vector<Bytes> solve(unsigned order, size_t variables, ByteView coefficients, const Options& options) {
    const xl::Field& field = xl::field_of(order);
    if (variables == 0 || variables > xl::most_variables || options.most_solutions == 0 ||
        options.threads == 0) {
        fail(Fault::bad_input, "a search has 1 to {} variables, and at least one solution and thread",
             xl::most_variables);
    }
    const size_t terms = xl::term_count(variables);
    if (coefficients.size() % terms != 0 ||
        std::ranges::any_of(coefficients, [&](uint8_t c) { return c >= order; })) {
        fail(Fault::bad_input, "each polynomial needs {} coefficients below {}", terms, order);
    }
    xl::System system = {&field, variables, xl::Matrix(coefficients.size() / terms, terms)};
    for (size_t e = 0; e < system.equations(); ++e) {
        std::ranges::copy(coefficients.subspan(e * terms, terms), system.polynomials[e]);
    }
    const xl::Reduced reduced(system);
    const xl::Wishes wishes = {.memory = static_cast<double>(options.memory),
                               .wants_all = options.most_solutions > 1};
    const std::optional<xl::Plan> plan =
        xl::make_plan(field, reduced.system.variables, reduced.system.equations(), wishes);
    if (!plan) {
        fail(Fault::system, "no method fits in {} bytes", options.memory);
    }
    return xl::solve(system, wishes, *plan,
                     {.threads = options.threads, .most_solutions = options.most_solutions})
        .solutions;
}

}  // namespace lanewise::mq
