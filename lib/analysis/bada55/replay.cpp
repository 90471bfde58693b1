#include "analysis/bada55/replay.hpp"

#include <cmath>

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

}  // namespace

audit::Finding replay(const curves::Group& group, const Description& description, factor::Budget& budget) {
    try {
        const std::unique_ptr<Procedure> procedure = Procedure::make(description);
        const uint64_t index = description.number("index", 0, procedure->size - 1);
        const std::optional<Candidate> one = procedure->candidate(index);
        if (!one || curves::is_singular(one->curve) ||
            curves::weierstrass_model(one->curve).first != group.equation) {
            return {Verdict::fail, "the description gives another curve"};
        }
        (void)procedure->curve(index, group.order * group.cofactor);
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
