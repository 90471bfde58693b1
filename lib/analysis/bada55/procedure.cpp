#include "analysis/bada55/procedure.hpp"

#include "base/fail.hpp"
#include "curves/validity.hpp"
#include "io/hex.hpp"

namespace lanewise::bada55 {

std::unique_ptr<Procedure> Procedure::make(const Description& description) {
    constexpr std::string_view names[] = {"increment", "seeds", "brainpool", "nums", "minimal"};
    constexpr std::array makers = {make_increment, make_seeds, make_brainpool, make_nums, make_minimal};
    return makers[description.choice("procedure", names)](description);
}

void Procedure::set_field(const Integer& p) {
    bits = arith::bit_length(p);
    digits = ceil_div(bits, 4);
    largest_shown_ = p - 1;
}

void Procedure::set_digest(size_t bytes) {
    digits = 2 * bytes;
    largest_shown_ = arith::power_of_two(8 * bytes) - 1;
}

Bytes Procedure::written(const Integer& shown) const {
    return arith::to_bytes(shown << 4 * (digits % 2), ceil_div(digits, 2));
}

double Procedure::chance_of(const Vulnerability& vulnerability) const {
    return vulnerability.chance_in_coefficient({written(largest_shown_), digits});
}

Description Procedure::annotated(Description description, uint64_t index) const {
    const Candidate one = candidate(index).value();
    description["index"] = std::to_string(index);
    description["shown"] = io::to_hex(written(one.shown)).substr(0, digits);
    if (!one.curve.seed.empty()) {
        description["final_seed"] = io::to_hex(one.curve.seed);
    }
    return description;
}

Indices Procedure::scan(uint64_t first, uint64_t end, const Vulnerability& vulnerability,
                        const Accelerator& /*accelerator*/) const {
    Indices found;
    for (uint64_t index = first; index < end; ++index) {
        if (const std::optional<Candidate> one = candidate(index); one && shows(*one, vulnerability)) {
            found.push_back(index);
        }
    }
    return found;
}

bool Procedure::shows(const Candidate& candidate, const Vulnerability& vulnerability) const {
    return vulnerability.is_in_coefficient({written(candidate.shown), digits});
}

curves::Curve Procedure::curve(uint64_t index, const Integer& count) const {
    std::optional<Candidate> one = index < size ? candidate(index) : std::nullopt;
    if (!one) {
        fail(Fault::bad_input, "the procedure has no candidate {}", index);
    }
    curves::Curve& made = one->curve;
    const Integer trace = made.p + 1 - count;
    if (trace * trace > 4 * made.p ||
        !criteria.admit(made, [&](const curves::Equation&, Abort) { return count; })) {
        fail(Fault::bad_input, "candidate {} does not meet the procedure's criteria with that order", index);
    }
    made.cofactor = cofactor_of(count, criteria.most).value();
    made.order = count / made.cofactor;
    add_generator(made, index);
    const curves::Group group = curves::valid_group(made);
    if (made.form == curves::Form::weierstrass) {
        made.generator = group.generator;
    }
    return std::move(made);
}

curves::Curve draft(const Integer& p, const Integer& first, const Integer& second, curves::Form form) {
    curves::Curve curve;
    curve.form = form;
    curve.p = p;
    curve.coefficients = {arith::mod(first, p), arith::mod(second, p)};
    return curve;
}

}  // namespace lanewise::bada55
