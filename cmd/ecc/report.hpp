// The audit of one curve, as a table or as JSON.
#pragma once

#include "analysis/audit/rules.hpp"
#include "curves/validity.hpp"
#include "ecc/curve_files.hpp"
#include "ecc/knowledge.hpp"

namespace lanewise::cli {

class Report {
public:
    /// Does the audit. An empty policy stands for all.
    Report(const StatedCurve& stated, std::string_view policy, const Knowledge& knowledge,
           factor::Budget budget);
    Report(const Report&) = delete;
    Report& operator=(const Report&) = delete;

    [[nodiscard]] std::string to_table() const;
    [[nodiscard]] std::string to_json() const;

    /// Why the curve does not pass, or nothing. Without a policy it must be valid, and resist rho and
    /// transfers.
    [[nodiscard]] std::string objection() const;

    [[nodiscard]] std::set<arith::Integer> discoveries() const { return bench_.discoveries(); }

private:
    struct Row {
        const audit::Rule* rule;
        audit::Finding finding;
    };

    /// The worst of its rules and those of validity.
    [[nodiscard]] audit::Verdict verdict(std::string_view policy) const;

    curves::Curve curve_;
    std::string policy_;
    std::string standard_name_;
    std::string name_;
    audit::Workbench bench_;
    audit::Prover prover_;
    std::optional<curves::Defect> defect_;
    const factor::Factorization* order_factors_ = nullptr;  ///< If the order is composite.
    std::optional<audit::Facts> facts_;
    std::optional<audit::Finding> seed_;
    bool has_false_description_ = false;
    std::vector<Row> rows_;
};

}  // namespace lanewise::cli
