#include "analysis/dlp/solve.hpp"
#include "analysis/rho/hunt.hpp"
#include "base/fail.hpp"
#include "lanewise/ecdlp.hpp"

namespace lanewise::ecdlp {
namespace {

using arith::Integer;

Integer integer_of(const Number& text) {
    const std::optional<Integer> value = arith::parse_integer(text);
    if (!value) {
        fail(Fault::bad_input, "'{}' is no number", text);
    }
    return *value;
}

arith::Polynomial polynomial_of(const std::vector<Number>& coefficients) {
    arith::Polynomial f;
    std::ranges::transform(coefficients, std::back_inserter(f), integer_of);
    return f;
}

dlp::Element element_of(const Divisor& divisor) {
    return {polynomial_of(divisor.u), polynomial_of(divisor.v)};
}

}  // namespace

Divisor point(const Number& x, const Number& y, const Number& p) {
    const dlp::Element element = dlp::checked_point(integer_of(x), integer_of(y), {integer_of(p), {}});
    return {{element.u[0].get_str(), "1"}, {element.v.size(), y}};
}

Divisor binary_point(const Number& x, const Number& y) {
    return {{x, "1"}, {integer_of(y) == 0 ? 0U : 1U, y}};
}

std::optional<Number> solve(const Problem& problem, unsigned threads) {
    dlp::Instance instance;
    instance.group = {integer_of(problem.p), polynomial_of(problem.f), problem.is_binary};
    instance.generator = element_of(problem.generator);
    instance.target = element_of(problem.target);
    instance.order = integer_of(problem.order);
    if (problem.interval) {
        instance.interval = {integer_of(problem.interval->first), integer_of(problem.interval->second)};
    }
    dlp::validate(instance);
    const rho::Hunt hunt = {.workers = {{.herds = std::max(threads, 1U)}}};
    const std::optional<Integer> k = dlp::Solver(std::move(instance)).run(hunt);
    return k ? std::optional(k->get_str()) : std::nullopt;
}

}  // namespace lanewise::ecdlp
