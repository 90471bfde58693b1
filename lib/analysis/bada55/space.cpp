#include "analysis/bada55/space.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/bada55/estimates.hpp"
#include "analysis/bada55/families.hpp"
#include "base/fail.hpp"

namespace lanewise::bada55 {
namespace {

/// A procedure, and what is sought in it.
struct Quest {
    explicit Quest(const Description& description)
        : procedure(Procedure::make(description)),
          vulnerability(Vulnerability::parse(description.text("vulnerability"))) {}

    /// The number of points, if the candidate is secure.
    [[nodiscard]] std::optional<Integer> admit(uint64_t index, const Means& means) const {
        const std::optional<Candidate> one = procedure->candidate(index);
        return one ? procedure->criteria.admit(one->curve, means.counter) : std::nullopt;
    }

    [[nodiscard]] bool is_in_order(const Integer& count) const {
        return vulnerability->is_in_order(count / cofactor_of(count, procedure->criteria.most).value());
    }

    [[nodiscard]] double chance_in_coefficient() const { return procedure->chance_of(*vulnerability); }
    [[nodiscard]] double chance_in_order() const { return vulnerability->chance_in_order(procedure->bits); }

    /// For a vulnerability that no candidate can have.
    void refuse_impossible(const Description& d) const {
        if (chance_in_coefficient() == 0) {
            fail(Fault::bad_input, "vulnerability: none of the coefficients has it; they have {} hex digits",
                 procedure->digits);
        }
        if (chance_in_order() == 0) {
            fail(Fault::bad_input, "vulnerability: no prime order of that size has it");
        }
        if (d.text("procedure") == "minimal" && chance_in_coefficient() < 1 &&
            (d.text("ordering") != "power" || d.text("scope") != "local")) {
            fail(Fault::bad_input,
                 "vulnerability: a minimal coefficient has no room for a pattern; use order:N:HEX");
        }
    }

    /// For an index, whatever its candidate shows.
    [[nodiscard]] Outlook judging(bool has_sea) const {
        std::optional<Candidate> one;
        for (uint64_t index = 0; !one && index < procedure->size; ++index) {
            one = procedure->candidate(index);
        }
        const Criteria& criteria = procedure->criteria;
        return {one ? procedure->density * admission_chance(criteria, one->curve.p) : 0,
                procedure->density * seconds_to_judge(criteria.early_abort(), procedure->bits, has_sea)};
    }

    std::unique_ptr<Procedure> procedure;
    std::unique_ptr<Vulnerability> vulnerability;
};

class Candidates final : public Space {
public:
    explicit Candidates(const Description& description)
        : description_(description), quest_(description), shown_(quest_.chance_in_coefficient()) {
        const Procedure& procedure = *quest_.procedure;
        quest_.refuse_impossible(description);
        size = procedure.size;
        most_bits = procedure.bits;
        expects_first = procedure.claims_first;
        stripe = pow2(static_cast<size_t>(std::min(-std::ilogb(shown_), 28)));
        if (description.text("procedure") == "increment") {
            follow_start();
        }
        batch = std::min(stripe,
                         pow2(static_cast<size_t>(std::max(std::ilogb(0.2 / procedure.seconds_each), 0))));
    }

    [[nodiscard]] std::vector<Find> examine(uint64_t first, uint64_t end, const Means& means,
                                            const std::atomic<bool>& is_over) const override {
        std::vector<Find> finds;
        for (const uint64_t index :
             quest_.procedure->scan(first, end, *quest_.vulnerability, means.accelerator)) {
            const std::optional<Integer> count = is_over ? std::nullopt : quest_.admit(index, means);
            if (count && quest_.is_in_order(*count)) {
                finds.push_back({index, index, *count});
            }
        }
        return finds;
    }

    [[nodiscard]] Description describe(uint64_t /*position*/) const override { return description_; }

    [[nodiscard]] Outlook outlook(bool has_sea) const override {
        const Outlook each = quest_.judging(has_sea);
        return {shown_ * each.chance * quest_.chance_in_order(),
                quest_.procedure->seconds_each + shown_ * each.seconds};
    }

private:
    /// The leading digits of b hardly change, so a pattern in the start may last until a curve is secure.
    void follow_start() {
        const auto shows = [&](uint64_t index) {
            return quest_.procedure->shows(quest_.procedure->candidate(index).value(), *quest_.vulnerability);
        };
        if (shows(0)) {
            stripe = 1;
            shown_ = shows(static_cast<uint64_t>(1 / quest_.judging(false).chance)) ? 1 : shown_;
        } else if (quest_.vulnerability->head()) {
            fail(Fault::bad_input, "start: modulo the prime, its {} digits lack the prefix",
                 quest_.procedure->digits);
        }
    }

    Description description_;
    Quest quest_;
    double shown_;
};

/// A procedure is a find if its first secure candidate is vulnerable. One that has none within its reach is
/// given up.
class Family : public Space {
public:
    [[nodiscard]] std::vector<Find> examine(uint64_t first, uint64_t end, const Means& means,
                                            const std::atomic<bool>& is_over) const override {
        std::vector<Find> finds;
        for (uint64_t number = first; number < end; ++number) {
            if (std::optional<Find> find =
                    is_repeated(number) ? std::nullopt : examine(number, means, is_over)) {
                finds.push_back(std::move(*find));
            }
        }
        return finds;
    }

    /// The mean of some early ones.
    [[nodiscard]] Outlook outlook(bool has_sea) const override {
        constexpr uint64_t samples = 24;
        Outlook mean = {};
        for (uint64_t i = 0; i < samples; ++i) {
            const Outlook one = outlook_of(Quest(describe(i * 25)), has_sea);
            mean = {mean.chance + one.chance / samples, mean.seconds + one.seconds / samples};
        }
        return mean;
    }

private:
    [[nodiscard]] Outlook outlook_of(const Quest& quest, bool has_sea) const {
        const Outlook each = quest.judging(has_sea);
        const auto count = static_cast<double>(reach(*quest.procedure));
        const double shown = quest.chance_in_coefficient();
        const double judged = std::min(count, 1 / each.chance);
        return {-std::expm1(-count * each.chance) * shown * quest.chance_in_order(),
                count * quest.procedure->seconds_each * (shown < 1 ? 1 : 0) +
                    (shown < 1 ? count * shown * (1 + each.chance * judged) : judged) * each.seconds};
    }

    [[nodiscard]] virtual bool is_repeated(uint64_t /*number*/) const { return false; }
    [[nodiscard]] virtual uint64_t reach(const Procedure& procedure) const = 0;

    /// The two steps of section 9.4.10.
    [[nodiscard]] std::optional<Find> examine(uint64_t number, const Means& means,
                                              const std::atomic<bool>& is_over) const {
        const Quest quest(describe(number));
        const uint64_t end = std::min(reach(*quest.procedure), quest.procedure->size);
        // It scans in pieces, since all may be vulnerable and the first may do.
        const uint64_t piece = quest.chance_in_coefficient() < 1 ? 4096 : 16;
        Indices tried;
        for (uint64_t first = 0; first < end && !is_over; first += piece) {
            for (const uint64_t index :
                 quest.procedure->scan(first, std::min(first + piece, end), *quest.vulnerability, {})) {
                tried.push_back(index);
                if (const std::optional<Integer> count = is_over ? std::nullopt : quest.admit(index, means)) {
                    const bool is_find = quest.is_in_order(*count) && is_first(quest, tried, means, is_over);
                    return is_find ? std::optional(Find{number, index, *count}) : std::nullopt;
                }
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] static bool is_first(const Quest& quest, const Indices& tried, const Means& means,
                                       const std::atomic<bool>& is_over) {
        for (uint64_t index = 0; index < tried.back(); ++index) {
            if (is_over || (!std::ranges::binary_search(tried, index) && quest.admit(index, means))) {
                return false;
            }
        }
        return true;
    }
};

class NumsFamily final : public Family {
public:
    explicit NumsFamily(const Description& d)
        : common_{{"prime", d.text("prime")},
                  {"twist", d.text("twist")},
                  {"vulnerability", d.text("vulnerability")}},
          counters_(d.number("counters", 1, pow2(24))) {
        size = nums_procedures;
        const Quest first(describe(0));
        first.refuse_impossible(describe(0));
        most_bits = first.procedure->bits;
    }

    [[nodiscard]] Description describe(uint64_t position) const override {
        return nums_procedure(common_, position);
    }

private:
    [[nodiscard]] bool is_repeated(uint64_t number) const override {
        return is_repeated_nums_procedure(number);
    }
    [[nodiscard]] uint64_t reach(const Procedure& /*procedure*/) const override { return counters_; }

    Description common_;
    uint64_t counters_;
};

class MinimalFamily final : public Family {
public:
    explicit MinimalFamily(const Description& d)
        : bits_(d.number("bits", 28, 500)), vulnerability_(d.text("vulnerability")) {
        Quest(describe(0)).refuse_impossible(describe(0));
        size = minimal_procedures;
        most_bits = bits_ + 28;
    }

    [[nodiscard]] Description describe(uint64_t position) const override {
        Description description = minimal_procedure(bits_, position);
        description["vulnerability"] = vulnerability_;
        return description;
    }

private:
    /// A twist-secure curve takes about 0.6 bits^2 candidates. Some choices contradict each other.
    [[nodiscard]] uint64_t reach(const Procedure& procedure) const override {
        return 32 * procedure.bits * procedure.bits * (procedure.density < 1 ? procedure.bits / 2 : 1);
    }

    size_t bits_;
    std::string vulnerability_;
};

/// Its finds are the b for which the curve or its twist has the cofactor 1, 2 or 4.
class Survey final : public Space {
public:
    explicit Survey(const Description& d) : description_(d), p_(d.prime()) {
        size = p_ < pow2(63) ? p_.get_ui() : pow2(63);
        most_bits = arith::bit_length(p_);
    }

    [[nodiscard]] std::vector<Find> examine(uint64_t first, uint64_t end, const Means& means,
                                            const std::atomic<bool>& /*is_over*/) const override {
        std::vector<Find> finds;
        for (uint64_t position = first; position < end; ++position) {
            const curves::Equation e = {p_, p_ - 3, (position + 1) % p_};
            if (e.discriminant() == 0) {
                continue;
            }
            // Two counts that may be given up are quicker than one that may not.
            std::optional<Integer> count = means.counter(e, {2});
            if (const std::optional<Integer> other = count ? std::nullopt : means.counter(e.twist(), {2})) {
                count = 2 * p_ + 2 - *other;
            }
            if (count && (cofactor_of(*count, 4).value_or(3) != 3 ||
                          cofactor_of(2 * p_ + 2 - *count, 4).value_or(3) != 3)) {
                finds.push_back({position, position, *count});
            }
        }
        return finds;
    }

    [[nodiscard]] Description describe(uint64_t /*position*/) const override { return description_; }

    [[nodiscard]] Outlook outlook(bool has_sea) const override {
        return {3 * naive_chance(p_, 1), 4 * seconds_to_judge({2}, most_bits, has_sea)};
    }

private:
    Description description_;
    Integer p_;
};

}  // namespace

std::unique_ptr<Space> Space::make(const Description& description) {
    const std::string& procedure = description.text("procedure");
    if (procedure == "survey") {
        return std::make_unique<Survey>(description);
    }
    if (!description.contains("enumerate")) {
        return std::make_unique<Candidates>(description);
    }
    if (procedure == "nums") {
        return std::make_unique<NumsFamily>(description);
    }
    return std::make_unique<MinimalFamily>(description);
}

}  // namespace lanewise::bada55
