#include "ecc/report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "analysis/bada55/replay.hpp"
#include "curves/standard.hpp"
#include "support/console.hpp"

namespace lanewise::cli {
namespace {

using arith::Integer;
using arith::to_hex;
using audit::Verdict;
using nlohmann::ordered_json;

std::string_view to_string(Verdict verdict) {
    constexpr std::array<std::string_view, 4> names = {"fail", "unknown", "presumed", "pass"};
    return names[static_cast<size_t>(verdict)];
}

double rounded(double bits) {
    return std::round(10 * bits) / 10;
}

ordered_json factors_to_json(const factor::Factorization& factors) {
    std::vector<std::string> primes;
    for (const auto& [prime, exponent] : factors.primes()) {
        primes.insert(primes.end(), exponent, to_hex(prime));
    }
    return {{"primes", primes},
            {"composite_rest", factors.complete() ? ordered_json() : ordered_json(to_hex(factors.rest()))}};
}

void add_subgroup(ordered_json& out, const std::string& prefix, const audit::Subgroup& subgroup) {
    if (subgroup.factors != nullptr) {
        out[prefix + "order_minus_1_factors"] = factors_to_json(*subgroup.factors);
    }
    out[prefix + "embedding_degree"] = nullptr;
    if (subgroup.degree != 0) {
        out[prefix + "embedding_degree"] = to_hex(subgroup.degree);
        out[prefix + "embedding_index"] = to_hex(subgroup.index);
        out[prefix + "embedding_exact"] = subgroup.exact;
    }
    out[prefix + "rho_bits"] = rounded(audit::rho_bits(subgroup.order));
}

void add_facts(ordered_json& out, const audit::Facts& facts) {
    const curves::Group& group = facts.group;
    out["j_invariant"] = to_hex(group.equation.j_invariant());
    out["trace"] = to_hex(group.trace());
    out["anomalous"] = group.order == group.equation.p;
    out["supersingular"] = group.trace() == 0;
    add_subgroup(out, "", facts.subgroup);
    out["frobenius_disc_factors"] = factors_to_json(*facts.frobenius_factors);
    out["cm_discriminant"] = to_hex(facts.discriminant);
    out["cm_discriminant_exact"] = facts.discriminant_exact;
    out["cm_discriminant_bits"] = rounded(arith::log_two(facts.discriminant));
    out["twist_order"] = to_hex(group.twist_order());
    out["twist_factors"] = factors_to_json(*facts.twist_factors);
    if (facts.twist) {
        add_subgroup(out, "twist_", *facts.twist);
        out["joint_rho_bits"] = rounded(facts.joint_rho_bits);
    }
}

ordered_json proofs_to_json(const audit::Prover& prover) {
    ordered_json proofs = ordered_json::array();
    for (const auto& [n, proof] : prover.pocklington_proofs()) {
        ordered_json witnesses = ordered_json::array();
        for (const auto& [prime, base] : proof) {
            witnesses.push_back({{"prime", to_hex(prime)}, {"base", base}});
        }
        proofs.push_back({{"n", to_hex(n)}, {"witnesses", witnesses}});
    }
    return proofs;
}

/// Such as 2^2 * 7 * (a composite of 300 bits).
std::string factors_to_text(const factor::Factorization& factors) {
    std::string text;
    for (const auto& [prime, exponent] : factors.primes()) {
        text += fmt::format(" * {}{}", prime.get_str(), exponent == 1 ? "" : fmt::format("^{}", exponent));
    }
    text += factors.complete()
                ? ""
                : fmt::format(" * (a composite of {} bits)", arith::bit_length(factors.rest()));
    return text.substr(3);
}

/// A stated discriminant is no more trusted than any other factor.
std::vector<Integer> hints_for(const StatedCurve& stated, const Knowledge& knowledge) {
    std::vector<Integer> hints = knowledge.factors;
    if (stated.derivation) {
        hints.emplace_back(stated.derivation->options.discriminant);
    }
    return hints;
}

}  // namespace

Report::Report(const StatedCurve& stated, std::string_view policy, const Knowledge& knowledge,
               factor::Budget budget)
    : curve_(stated.curve),
      policy_(policy),
      standard_name_(curves::standard_name(curve_)),
      name_(!curve_.name.empty()      ? curve_.name
            : !standard_name_.empty() ? standard_name_
                                      : "unnamed"),
      bench_(hints_for(stated, knowledge)),
      prover_(bench_, knowledge.certified) {
    const std::variant<curves::Group, curves::Defect> validity = curves::validate(curve_);
    if (const auto* const defect = std::get_if<curves::Defect>(&validity)) {
        defect_ = *defect;
        if (defect->code == curves::order_not_prime.code && curve_.order > 1) {
            order_factors_ = &bench_.factor_alone(curve_.order, budget);
        }
        return;
    }
    const auto& group = std::get<curves::Group>(validity);
    if (stated.derivation) {
        seed_ = audit::check_derivation(group, *stated.derivation, budget);
    } else if (stated.procedure) {
        seed_ = bada55::replay(group, *stated.procedure, budget);
        has_false_description_ = seed_->verdict == Verdict::fail;
    } else if (!curve_.seed.empty()) {
        seed_ = audit::check_seed(group.equation, curve_.seed);
    }
    unsigned needs = 0;
    for (const audit::Rule& rule : audit::rules()) {
        if (policy.empty() || rule.policy == policy || rule.policy == audit::validity_policy) {
            rows_.push_back({&rule, {}});
            needs |= rule.needs;
        }
    }
    facts_ = audit::examine(group, needs, bench_, prover_, budget);
    for (auto& [rule, finding] : rows_) {
        finding = rule->check(*facts_, curve_.seed);
    }
}

Verdict Report::verdict(std::string_view policy) const {
    Verdict worst = Verdict::pass;
    for (const auto& [rule, finding] : rows_) {
        if (rule->policy == policy || rule->policy == audit::validity_policy) {
            worst = std::min(worst, finding.verdict);
        }
    }
    return worst;
}

std::string Report::objection() const {
    if (defect_) {
        return fmt::format("{}: {} ({})", name_, defect_->complaint, defect_->code);
    }
    if (has_false_description_) {
        return fmt::format("{}: its description is false: {}", name_, seed_->evidence);
    }
    std::string rules;
    for (const auto& [rule, finding] : rows_) {
        const bool counts = !policy_.empty() || (rule->policy == "safecurves" &&
                                                 (rule->name == "rho" || rule->name == "transfer"));
        if (counts && finding.verdict < Verdict::presumed) {
            rules += fmt::format("{} {}.{}", rules.empty() ? "" : ",", rule->policy, rule->name);
        }
    }
    return rules.empty() ? "" : fmt::format("{}: it does not pass{}", name_, rules);
}

std::string Report::to_table() const {
    std::string text = fmt::format("{}: {} form, over a field of {} bits\n", printable(name_),
                                   form_name(curve_.form), arith::bit_length(curve_.p));
    if (!standard_name_.empty()) {
        text += fmt::format("It is the standard curve {}.\n", standard_name_);
    } else if (curves::find_standard_curve(name_)) {
        text += "Its numbers are not those of the standard curve of that name.\n";
    }
    text += curves::is_unreduced(curve_) ? "Some of its numbers were reduced modulo p first.\n" : "";
    if (defect_) {
        text += fmt::format("INVALID: {} ({})\n", defect_->complaint, defect_->code);
        return text + (order_factors_ != nullptr
                           ? fmt::format("The order is {}.\n", factors_to_text(*order_factors_))
                           : "");
    }
    std::string_view heading;
    for (const auto& [rule, finding] : rows_) {
        if (std::exchange(heading, rule->policy) != rule->policy) {
            text += fmt::format("\n{}: {}\n", heading, to_string(verdict(heading)));
        }
        text += fmt::format("  {:9}{:13}{:30} {}\n", to_string(finding.verdict), rule->name,
                            rule->requirement, finding.evidence);
    }
    return text +
           (seed_ ? fmt::format("\nseed: {}\n  {}\n", to_string(seed_->verdict), seed_->evidence) : "");
}

std::string Report::to_json() const {
    ordered_json out = {{"format", "lanewise-curve-audit/1"}, {"name", name_}, {"valid", !defect_}};
    out["standard"] = standard_name_.empty() ? ordered_json() : ordered_json(standard_name_);
    out["reduced"] = curves::is_unreduced(curve_);
    out["passes"] = objection().empty();
    if (defect_) {
        out["error"] = defect_->code;
        if (order_factors_ != nullptr) {
            out["order_factors"] = factors_to_json(*order_factors_);
        }
        return to_line(out);
    }
    add_facts(out, *facts_);
    ordered_json policies;
    ordered_json evidence;
    for (const auto& [rule, finding] : rows_) {
        const std::string policy(rule->policy);
        out[policy][std::string(rule->name)] = to_string(finding.verdict);
        policies[policy] = to_string(verdict(policy));
        evidence[fmt::format("{}.{}", policy, rule->name)] = {{"requires", rule->requirement},
                                                              {"found", finding.evidence}};
    }
    if (seed_) {
        out["seed"] = to_string(seed_->verdict);
        evidence["seed"] = {{"requires", "the curve follows from its seed"}, {"found", seed_->evidence}};
    }
    out["policies"] = policies;
    out["evidence"] = evidence;
    out["pocklington"] = proofs_to_json(prover_);
    return to_line(out);
}

}  // namespace lanewise::cli
