#include "xl/estimate.hpp"

#include "base/fail.hpp"
#include "support/json.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {
namespace {

using Json = nlohmann::ordered_json;

/// An integer, as far as a double holds one.
Json count(double value) {
    return value < 0x1p53 ? Json(std::llround(value)) : Json(std::min(value, 1e300));
}

}  // namespace

Estimate::Estimate(const xl::Field& of, size_t variables, size_t equations, xl::Wishes wishes) : field(&of) {
    if (wishes.method == xl::Method::fes && of.order != 2) {
        fail(Fault::bad_input, "--method fes is only for GF(2)");
    }
    if (wishes.guesses > variables) {
        fail(Fault::bad_input, "only {} variables are left to guess", variables);
    }
    const double memory = std::exchange(wishes.memory, INFINITY);
    const std::optional<xl::Plan> fastest = xl::make_plan(of, variables, equations, wishes);
    if (!fastest) {
        fail(Fault::bad_input, "{} independent equations in {} variables need {}", equations, variables,
             wishes.only_sequence ? "guesses, which slices cannot have"
             : wishes.guesses     ? "more guesses"
                                  : "a higher degree");
    }
    plan = *fastest;
    if (plan.bytes > memory) {
        wishes.memory = memory;
        fitting = xl::make_plan(of, variables, equations, wishes);
        if (fitting && fitting->seconds < std::max(4 * plan.seconds, 3600.0)) {
            plan = *std::exchange(fitting, std::nullopt);
        }
    }
}

double Estimate::seconds(size_t threads) const {
    return plan.seconds * xl::measure_slowness(*field, plan) / static_cast<double>(threads);
}

void Estimate::require_fit(double memory, size_t threads) const {
    if (plan.bytes <= memory) {
        return;
    }
    const double time = seconds(threads);
    fail(Fault::system, "it needs {} of memory and about {}, but has only {}{}", format_bytes(plan.bytes),
         format_duration(time), format_bytes(memory),
         fitting ? fmt::format("; --guess {} would fit, and take {}", fitting->guesses,
                               format_duration(time * (fitting->seconds / plan.seconds)))
                 : "");
}

std::string Estimate::describe(size_t threads, bool json) const {
    const xl::Shape& shape = plan.shape;
    Json all = {{"format", "lanewise-xl-estimate/1"},
                {"field", field->order},
                {"variables", shape.variables + plan.guesses},
                {"equations", shape.equations},
                {"method", plan.method == xl::Method::fes ? "fes" : "xl"},
                {"guesses", plan.guesses}};
    if (shape.degree != 0) {
        const bool is_dense = plan.algebra == xl::Algebra::dense;
        all.update({{"degree", shape.degree},
                    {"columns", count(shape.monomials(shape.degree))},
                    {"rows", count(shape.rows())},
                    {"row_weight", count(shape.weight() + 1)},
                    {"reduced_size", count(shape.free_monomials())},
                    {"algebra", is_dense ? "dense" : "wiedemann"}});
        if (!is_dense) {
            all.update({{"block_m", plan.observed},
                        {"block_n", plan.slices * xl::strip},
                        {"generator", plan.generator == xl::Generator::thome ? "thome" : "coppersmith"}});
        }
    }
    const double time = seconds(threads);
    all["threads"] = threads;
    if (json) {
        all.update({{"seconds", time}, {"bytes", count(plan.bytes)}});
        return to_line(all);
    }
    all.erase("format");
    all.update({{"time", format_duration(time)}, {"memory", format_bytes(plan.bytes)}});
    std::string text;
    for (const auto& [key, value] : all.items()) {
        text += fmt::format("{:<13}{}\n", key, value.is_string() ? value.get<std::string>() : value.dump());
    }
    return text;
}

}  // namespace lanewise::cli
