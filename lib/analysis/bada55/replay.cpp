#include "analysis/bada55/replay.hpp"

#include <cmath>

#include "analysis/bada55/families.hpp"
#include "analysis/bada55/procedure.hpp"
#include "base/fail.hpp"
#include "curves/counting.hpp"

namespace lanewise::bada55 {
namespace {

using audit::Verdict;

audit::Finding check_earlier(const Procedure& procedure, uint64_t index, factor::Budget& budget) {
    if (index != 0 && procedure.bits > curves::most_counted_bits) {
        return {Verdict::presumed, "the earlier candidates are too large to be counted here"};
    }
    // A count takes about as long as so many products on GMP.
    const auto cost =
        static_cast<uint64_t>(256 + std::exp2(static_cast<double>(lesser(procedure.bits, 128)) / 4));
    for (uint64_t earlier = 0; earlier < index; ++earlier) {
        if (!budget.spend(cost)) {
            return {Verdict::presumed,
                    fmt::format("the budget ends after {} of the earlier candidates", earlier)};
        }
        const std::optional<Candidate> one = procedure.candidate(earlier);
        if (one && procedure.criteria.admit(one->curve, count_by_steps)) {
            return {Verdict::fail, fmt::format("but candidate {} is secure too", earlier)};
        }
    }
    return {Verdict::pass, "no earlier one is secure"};
}

/// The description with all that follows from its choices, its number and its index.
Description completed(const Procedure& procedure, const Description& stated, uint64_t index) {
    Description full = procedure.annotated(stated, index);
    if (stated.contains("number") && stated.text("procedure") == "nums") {
        return nums_procedure(full, stated.number("number", 0, nums_procedures - 1));
    }
    if (stated.contains("number")) {
        // The number does not say at which size the enumeration began.
        Description numbered = minimal_procedure(32, stated.number("number", 0, minimal_procedures - 1));
        numbered.erase("bits");
        numbered.merge(full);
        return numbered;
    }
    return full;
}

/// Throws Error unless all that it says is true of the curve.
void check_claims(const Procedure& procedure, const Description& stated, uint64_t index,
                  const curves::Group& group) {
    const std::optional<Candidate> one = procedure.candidate(index);
    if (!one || curves::is_singular(one->curve) ||
        curves::weierstrass_model(one->curve).first != group.equation) {
        fail(Fault::rejected, "the description gives another curve");
    }
    curves::Curve made = procedure.curve(index, group.order * group.cofactor);
    made.generator.reset();
    procedure.add_generator(made, index);
    if (made.generator && made.generator->x != group.generator.x) {
        fail(Fault::rejected, "the description gives another generator");
    }
    const std::unique_ptr<Vulnerability> vulnerability = Vulnerability::parse(stated.text("vulnerability"));
    if (!procedure.shows(*one, *vulnerability) || !vulnerability->is_in_order(group.order)) {
        fail(Fault::rejected, "vulnerability: the curve does not have it");
    }
    for (const auto& [key, value] : completed(procedure, stated, index)) {
        if (stated.contains(key) && stated.text(key) != value) {
            fail(Fault::rejected, "{}: by the rest of the description it is {}", key, value);
        }
    }
}

}  // namespace

audit::Finding replay(const curves::Group& group, const Description& description, factor::Budget& budget) {
    try {
        const std::unique_ptr<Procedure> procedure = Procedure::make(description);
        const uint64_t index = description.number("index", 0, procedure->size - 1);
        check_claims(*procedure, description, index, group);
        const audit::Finding rest = procedure->claims_first
                                        ? check_earlier(*procedure, index, budget)
                                        : audit::Finding{Verdict::pass, "its start is unexplained"};
        return {rest.verdict,
                fmt::format("a demonstration of manipulation: it is candidate {} of bada55 {}; {}", index,
                            description.text("procedure"), rest.evidence)};
    } catch (const Error& error) {
        return {Verdict::fail, error.what()};
    }
}

}  // namespace lanewise::bada55
