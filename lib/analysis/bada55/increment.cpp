// Section 9.2: b counts up from any start.
#include "analysis/bada55/procedure.hpp"
#include "base/fail.hpp"

namespace lanewise::bada55 {
namespace {

class Increment final : public Procedure {
public:
    explicit Increment(const Description& d) : p_(d.prime()), a_(d.integer("a")), start_(d.integer("start")) {
        set_field(p_);
        if (arith::divides(p_, a_)) {
            fail(Fault::bad_input, "a: it must not be 0, or all curves would have the same few orders");
        }
        criteria = Criteria::prime_order(d);
        size = p_ < size ? p_.get_ui() : size;
    }

    [[nodiscard]] std::optional<Candidate> candidate(uint64_t index) const override {
        const curves::Curve curve = draft(p_, a_, start_ + index);
        return Candidate{curve, curve.coefficients[1]};
    }

private:
    Integer p_;
    Integer a_;
    Integer start_;
};

}  // namespace

std::unique_ptr<Procedure> make_increment(const Description& description) {
    return std::make_unique<Increment>(description);
}

}  // namespace lanewise::bada55
