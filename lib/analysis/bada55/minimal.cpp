// Section 9.5: the first prime of a shape and its first coefficient, or one coefficient and its first prime.
#include <algorithm>
#include <numeric>

#include "analysis/bada55/families.hpp"
#include "analysis/bada55/hashes.hpp"
#include "analysis/bada55/procedure.hpp"
#include "arith/primality.hpp"
#include "base/fail.hpp"

namespace lanewise::bada55 {
namespace {

using namespace arith;

constexpr std::string_view shapes[] = {"minus",    "plus",     "friendly", "friendly-long",
                                       "random-1", "random-2", "random-3", "random-4"};
constexpr std::string_view congruences[] = {"3", "1"};
constexpr std::string_view orderings[] = {"value", "power"};
constexpr std::string_view twists[] = {"least", "small", "loose"};
constexpr std::string_view scopes[] = {"local", "global"};
constexpr std::string_view sides[] = {"any", "below", "above"};
constexpr std::string_view cofactors[] = {"least", "2",       "3",       "4",    "12",
                                          "small", "small-3", "small-4", "loose"};
constexpr std::string_view forms[] = {"weierstrass",     "montgomery", "edwards",
                                      "twisted-edwards", "hessian",    "hessian-negative"};
enum class Kind { weierstrass, montgomery, edwards, twisted_edwards, hessian, hessian_negative };

/// The numbers of one shape and one class modulo 4, from the first on.
struct Numbers {
    Numbers(const Description& d, size_t bits) {
        const long rest = d.choice("congruence", congruences) == 0 ? 3 : 1;
        const size_t shape = d.choice("shape", shapes);
        if (shape == 0) {
            first = power_of_two(bits) - 4 + rest;
            step = -4;
        } else if (shape == 1) {
            first = power_of_two(bits) + rest;
        } else if (shape < 4) {
            // Small primes get small words.
            const size_t word = (bits >= 128 ? 32U : 4U) << (shape - 2);
            step = -power_of_two(std::max<size_t>((bits - 20) / word * word, 2));
            first = power_of_two(bits) + step + 2 - rest;
        } else {
            // It begins with the bits 10, so that there is room above it.
            const Integer digest = from_bytes(Hash::at(4)(as_bytes(shapes[shape])));
            first = power_of_two(bits - 1) + digest % power_of_two(bits - 4) * 4 + rest;
        }
        count = std::min<Integer>(power_of_two(bits - 2) / abs(step), power_of_two(62)).get_ui();
    }

    [[nodiscard]] std::optional<Integer> prime_at(uint64_t index) const {
        const Integer n = first + step * index;
        return is_probable_prime(n) ? std::optional(n) : std::nullopt;
    }

    Integer first;
    Integer step = 4;
    uint64_t count;
};

Criteria criteria_of(const Description& d, size_t bits, Kind kind) {
    // SEC 1 allows 2^(bits / 16), and SafeCurves 2^56 at 256 bits. Both need some room at small sizes.
    const uint64_t small = std::clamp<uint64_t>(pow2(bits / 16), 32, most_cofactor);
    const uint64_t loose = std::clamp<uint64_t>(pow2(lesser(bits * 7 / 32, 63)), 64, most_cofactor);
    const size_t cofactor = d.choice("cofactor", cofactors);
    const size_t twist = d.choice("twist", twists);
    const uint64_t least = kind == Kind::weierstrass ? 1 : kind < Kind::hessian ? 4 : 3;
    const uint64_t asked = std::array<uint64_t, 9>{least, 2, 3, 4, 12, 1, 3, 4, 1}[cofactor];
    const uint64_t multiple = std::lcm(least, asked);
    if (cofactor < 5 && multiple != asked) {
        fail(Fault::bad_input, "cofactor: that of such a curve is a multiple of {}", least);
    }
    return {multiple,
            cofactor < 5   ? multiple
            : cofactor < 8 ? small
                           : loose,
            twist == 0 ? Criteria::Twist::least : Criteria::Twist::bounded, twist == 1 ? small : loose,
            static_cast<Criteria::Side>(d.choice("side", sides))};
}

/// The Weierstrass model of a x^3 + y^3 + 1 = d x y.
curves::Curve hessian(const Integer& p, const Integer& a, const Integer& d) {
    const Integer cube = d * d * d;
    return draft(p, -27 * d * (cube + 216 * a), 54 * (cube * (cube - 540 * a) - 5832 * a * a));
}

class Minimal final : public Procedure {
public:
    explicit Minimal(const Description& d)
        : numbers_(d, d.number("bits", 24, 528)),
          kind_(static_cast<Kind>(d.choice("form", forms))),
          is_by_power_(d.choice("ordering", orderings) == 1),
          is_global_(d.choice("scope", scopes) == 1) {
        set_field(numbers_.first);
        seconds_each = is_global_ ? 2e-5 : 2e-6;
        criteria = criteria_of(d, d.number("bits", 24, 528), kind_);
        claims_first = true;
        size = numbers_.count;
        if (is_global_) {
            density = (is_by_power_ ? 1.0 : 3.0) / static_cast<double>(bits);
            return;
        }
        for (uint64_t index = 0; p_ == 0; ++index) {
            p_ = numbers_.prime_at(index).value_or(0);
        }
        set_field(p_);
        size = p_ < pow2(63) ? p_.get_ui() : pow2(63);
        while (is_by_power_ && index_of(generator_, p_) != 1) {
            ++generator_;
        }
        while (residue(p_, 3) == 1 && power_mod(no_cube_, p_ / 3, p_) == 1) {
            ++no_cube_;
        }
    }

    /// A global curve has a coefficient that is small, and in no form gives complex multiplication or a
    /// needless point of order 2.
    [[nodiscard]] std::optional<Candidate> candidate(uint64_t index) const override {
        if (!is_global_) {
            return index == 0 ? std::nullopt
                              : with(p_, is_by_power_ ? power_mod(generator_, index, p_) : Integer(index));
        }
        const Integer coefficient = is_by_power_ ? 11 : 5;
        const std::optional<Integer> p = numbers_.prime_at(index);
        return p && (!is_by_power_ || index_of(coefficient, *p) == 1) ? with(*p, coefficient) : std::nullopt;
    }

private:
    [[nodiscard]] std::optional<Candidate> with(const Integer& p, const Integer& c) const {
        using curves::Form;
        switch (kind_) {
            case Kind::weierstrass:
                return Candidate{draft(p, -3, c), c};
            case Kind::montgomery:
                return Candidate{draft(p, c, 1, Form::montgomery), c};
            case Kind::edwards:
                // Only then is it complete.
                return jacobi(c, p) == -1 ? std::optional(Candidate{draft(p, 1, c, Form::edwards), c})
                                          : std::nullopt;
            case Kind::twisted_edwards:
                return Candidate{draft(p, -1, c, Form::twisted_edwards), c};
            default:
                return Candidate{hessian(p, no_cube_, kind_ == Kind::hessian ? c : Integer(-c)), c};
        }
    }

    Numbers numbers_;
    Kind kind_;
    bool is_by_power_;
    bool is_global_;
    Integer p_ = 0;
    Integer generator_ = 2;
    Integer no_cube_ = 2;  ///< It stays 2 where all are cubes, and for a global curve.
};

}  // namespace

std::unique_ptr<Procedure> make_minimal(const Description& description) {
    return std::make_unique<Minimal>(description);
}

std::vector<std::string_view> minimal_choices(std::string_view key) {
    const std::map<std::string_view, std::span<const std::string_view>> choices = {
        {"shape", shapes},       {"congruence", congruences}, {"ordering", orderings}, {"form", forms},
        {"cofactor", cofactors}, {"twist", twists},           {"scope", scopes},       {"side", sides}};
    return {choices.at(key).begin(), choices.at(key).end()};
}

Description minimal_procedure(size_t bits, uint64_t number) {
    Description d = {{"procedure", "minimal"}, {"number", std::to_string(number)}};
    // Montgomery curves are left out, since they overlap with Edwards curves.
    const size_t curve = std::exchange(number, number / 24) % 24;
    d["form"] = forms[curve < 8 ? 0 : curve / 4];
    d["cofactor"] = cofactors[curve < 8 ? curve : std::array<size_t, 4>{0, 4, 5, 8}[curve % 4]];
    d["twist"] = take_choice(number, twists);
    d["side"] = take_choice(number, std::span(sides).subspan(1));
    d["congruence"] = take_choice(number, congruences);
    d["shape"] = take_choice(number, shapes);
    const long offset = take_choice(number, std::array{0, -1, -2, 1, 2, -3, 3, -4});
    d["ordering"] = take_choice(number, orderings);
    d["scope"] = take_choice(number, scopes);
    d["bits"] = std::to_string(static_cast<long>(bits + 8 * number) + offset);
    return d;
}

}  // namespace lanewise::bada55
