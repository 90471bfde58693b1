// Section 9.4.1: the Brainpool procedure, as in the standard of 2005 and as in RFC 5639.
#include <algorithm>
#include <mutex>

#include "analysis/audit/seeds.hpp"
#include "analysis/bada55/procedure.hpp"
#include "base/fail.hpp"

namespace lanewise::bada55 {
namespace {

constexpr std::string_view readings[] = {"rfc", "2005"};

size_t place_of(const Description& description) {
    const auto* const found = std::ranges::find(audit::brainpool_sizes, description.integer("bits"));
    if (found == audit::brainpool_sizes.end()) {
        fail(Fault::bad_input, "bits: Brainpool has 160, 192, 224, 256, 320, 384 and 512");
    }
    return static_cast<size_t>(found - audit::brainpool_sizes.begin());
}

/// An index counts the steps to the seed of a.
class Brainpool final : public Procedure {
public:
    explicit Brainpool(const Description& d)
        : p_(audit::brainpool_prime(place_of(d))),
          seed_(audit::brainpool_curve_seed(place_of(d))),
          follows_rfc_(d.choice("reading", readings) == 0) {
        set_field(p_);
        criteria.side = Criteria::Side::below;
        size = pow2(18);
        density = follows_rfc_ ? 1.0 / 4 : 1.0 / 6;
        claims_first = true;
    }

    [[nodiscard]] std::optional<Candidate> candidate(uint64_t index) const override {
        const uint64_t gap = gap_at(index);
        if (gap == 0) {
            return std::nullopt;
        }
        const Integer b = drawn(index + gap);
        return Candidate{draft(p_, drawn(index), b), b};
    }

    /// The standard leaves the sign of the point with the least x to chance. This takes the even y.
    void add_generator(curves::Curve& curve, uint64_t index) const override {
        const curves::Equation e = curves::weierstrass_model(curve).first;
        curve.generator = e.multiply(drawn(index + gap_at(index) + 1), e.first_point(0).value());
    }

private:
    [[nodiscard]] Integer drawn(uint64_t steps) const {
        return audit::expand_seed(audit::advance_seed(seed_, steps), bits, bits - 1);
    }

    /// The steps from there to b, or 0 if no candidate begins there. Seeds are used up in the same way
    /// whether or not a candidate is secure, so no points need be counted for this.
    [[nodiscard]] uint64_t gap_at(uint64_t index) const {
        const std::scoped_lock lock(mutex_);
        while (gaps_.size() <= index) {
            const uint64_t at = gaps_.size();
            gaps_.push_back(0);
            // Modulo a prime that is 3 mod 4, every square is a fourth power.
            if (arith::jacobi(-3 * drawn(at), p_) != 1) {
                continue;
            }
            bool is_square = false;
            do {
                is_square = arith::jacobi(drawn(gaps_.size()), p_) != -1;
                gaps_.push_back(0);
            } while (is_square && follows_rfc_);
            gaps_[at] = is_square ? 0 : static_cast<uint8_t>(gaps_.size() - 1 - at);
        }
        return gaps_[index];
    }

    Integer p_;
    Bytes seed_;
    bool follows_rfc_;
    mutable std::mutex mutex_;
    mutable Bytes gaps_;
};

}  // namespace

std::unique_ptr<Procedure> make_brainpool(const Description& description) {
    return std::make_unique<Brainpool>(description);
}

}  // namespace lanewise::bada55
