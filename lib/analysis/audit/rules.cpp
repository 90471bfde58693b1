#include "analysis/audit/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/audit/seeds.hpp"

namespace lanewise::audit {
namespace {

using namespace arith;
using Seed = ByteView;

/// Exactly if it is short.
std::string show(const Integer& n) {
    return bit_length(n) <= 32 ? n.get_str() : fmt::format("{}2^{:.1f}", n < 0 ? "-" : "", log_two(n));
}

size_t field_bits(const Facts& f) {
    return bit_length(f.group.equation.p);
}

Finding of_proof(Proof proof) {
    switch (proof) {
        case Proof::small:
            return {Verdict::pass, "Baillie-PSW, which is exact below 2^64"};
        case Proof::pocklington:
            return {Verdict::pass, "Pocklington's theorem"};
        case Proof::ecpp:
            return {Verdict::pass, "the ECPP certificate"};
        default:
            return {Verdict::presumed, "Baillie-PSW; too few factors for a proof"};
    }
}

Finding count(const Facts& f, Seed /*seed*/) {
    return f.count_proved
               ? Finding{Verdict::pass, "no other number in Hasse's interval fits"}
               : Finding{Verdict::unknown, "it fits the points that were tried, but others might too"};
}

Finding rho(const Facts& f, Seed /*seed*/) {
    const double bits = rho_bits(f.group.order);
    return {verdict_of(bits >= least_rho_bits), fmt::format("2^{:.1f} steps", bits)};
}

Finding index_at_most(const Subgroup& s, long most) {
    if (s.degree == 0) {
        return {Verdict::fail, "anomalous: the order is p"};
    }
    return {verdict_of(s.index <= most, s.exact),
            fmt::format("k = {}, index {}{}", show(s.degree), show(s.index),
                        s.exact ? "" : ", by the known factors")};
}

template <long Most>
Finding transfer(const Facts& f, Seed /*seed*/) {
    return index_at_most(f.subgroup, Most);
}

/// Degrees up to 100 are exact without any factors.
template <long Least>
Finding degree(const Facts& f, Seed /*seed*/) {
    const Integer& k = f.subgroup.degree;
    return k == 0 ? index_at_most(f.subgroup, 0)
                  : Finding{verdict_of(k >= Least), k > 100 ? "k > 100" : "k = " + show(k)};
}

Finding disc(const Facts& f, Seed /*seed*/) {
    const Integer bound = power_of_two(least_discriminant_bits);
    return {verdict_of(-f.discriminant > bound, f.discriminant_floor > bound || f.discriminant_exact),
            "D = " + show(f.discriminant) +
                (f.discriminant_exact ? "" : ", if no square hides in what is not factored")};
}

Finding ladder(const Facts& f, Seed /*seed*/) {
    const curves::Equation& e = f.group.equation;
    const bool has = std::ranges::any_of(f.cubic_roots,
                                         [&](const Integer& r) { return jacobi(3 * r * r + e.a, e.p) == 1; });
    return {verdict_of(has), has                     ? "it has one"
                             : f.cubic_roots.empty() ? "no point of order 2"
                                                     : "3r^2 + a is no square at any root r"};
}

Finding twist(const Facts& f, Seed /*seed*/) {
    const bool weak = std::min(f.twist_rho_ceiling, f.joint_rho_bits) < least_rho_bits;
    if (!f.twist) {
        return weak ? Finding{Verdict::fail, fmt::format("at most 2^{:.1f} steps, and 2^{:.1f} jointly",
                                                         f.twist_rho_ceiling, f.joint_rho_bits)}
                    : Finding{Verdict::unknown, fmt::format("{} bits of the twist's order are not factored",
                                                            bit_length(f.twist_factors->rest()))};
    }
    const Finding index = index_at_most(*f.twist, most_embedding_index);
    return {std::min(index.verdict, verdict_of(!weak, f.joint_rho_exact)),
            fmt::format("2^{:.1f} steps, and 2^{:.1f} jointly; {}", f.twist_rho_ceiling, f.joint_rho_bits,
                        index.evidence)};
}

Finding complete(const Facts& f, Seed /*seed*/) {
    const uint64_t rest = residue(f.group.order * f.group.cofactor, 4);
    return {verdict_of(f.cubic_roots.size() == 1 && rest == 0),
            fmt::format("points of order 2: {}; nh = {} mod 4", f.cubic_roots.size(), rest)};
}

Finding indistinguishable(const Facts& f, Seed /*seed*/) {
    const bool odd = f.cubic_roots.empty();
    const bool zero = f.group.equation.b == 0;
    return {verdict_of(!odd && !zero), odd ? "nh is odd" : zero ? "b = 0" : "Elligator 2 applies"};
}

Finding cofactor_at_most(const Facts& f, const Integer& most) {
    return {verdict_of(f.group.cofactor <= most),
            fmt::format("h = {}, and the most is {}", show(f.group.cofactor), show(most))};
}

template <long Most>
Finding cofactor(const Facts& f, Seed /*seed*/) {
    return {verdict_of(f.group.cofactor <= Most), "h = " + show(f.group.cofactor)};
}

Finding below_p(const Facts& f, Seed /*seed*/) {
    return {verdict_of(f.group.trace() > 1), "the trace is " + show(f.group.trace())};
}

Finding class_number(const Facts& f, Seed /*seed*/) {
    if (!f.large_class_number) {
        return {Verdict::unknown, "no form of so large an order was found within the budget"};
    }
    if (!*f.large_class_number) {
        return {Verdict::fail, "D = " + show(f.discriminant) + " is too small for that"};
    }
    return {verdict_of(true, f.discriminant_exact),
            f.discriminant_exact ? "a form has a larger order" : "a form has a larger order, if D is right"};
}

Finding three_mod_four(const Facts& f, Seed /*seed*/) {
    const uint64_t rest = residue(f.group.equation.p, 4);
    return {verdict_of(rest == 3), fmt::format("p = {} mod 4", rest)};
}

Finding isomorphic_to_minus_three(const Facts& f, Seed /*seed*/) {
    const auto& [p, a, b] = f.group.equation;
    const bool is = a != 0 && power_mod(divide_mod(-3, a, p), (p - 1) / gcd(p - 1, 4), p) == 1;
    return {verdict_of(is), is ? "it is" : "it is not"};
}

Finding b_no_square(const Facts& f, Seed /*seed*/) {
    const int symbol = jacobi(f.group.equation.b, f.group.equation.p);
    return {verdict_of(symbol == -1), fmt::format("its Legendre symbol is {}", symbol)};
}

Finding brainpool_origin(const Facts& f, Seed /*seed*/) {
    return check_brainpool_origin(f.group.equation);
}

Finding x962_size(const Facts& f, Seed /*seed*/) {
    const Integer& n = f.group.order;
    return {verdict_of(n > power_of_two(160) && n * n > 16 * f.group.equation.p),
            fmt::format("n = {}, p = {}", show(n), show(f.group.equation.p))};
}

Finding x962_seed(const Facts& f, Seed seed) {
    const bool fits = !seed.empty() && fits_x962_seed(f.group.equation, seed);
    return {verdict_of(fits || seed.empty()), seed.empty() ? "there is none"
                                              : fits       ? "c b^2 = a^3"
                                                           : "c b^2 is not a^3"};
}

Finding fips_size(const Facts& f, Seed /*seed*/) {
    return {verdict_of(bit_length(f.group.order) >= 160),
            fmt::format("it has {}", bit_length(f.group.order))};
}

Finding fips_cofactor(const Facts& f, Seed /*seed*/) {
    const size_t bits = bit_length(f.group.order);
    return cofactor_at_most(f, power_of_two(bits >= 512   ? 32
                                            : bits >= 384 ? 24
                                            : bits >= 256 ? 16
                                            : bits >= 224 ? 14
                                                          : 10));
}

template <size_t... Sizes>
Finding field_size(const Facts& f, Seed /*seed*/) {
    return {verdict_of(((field_bits(f) == Sizes) || ...)), fmt::format("it has {}", field_bits(f))};
}

/// The level of security is half the size, but 80 bits for 192, and 256 for 521.
Finding sec1_cofactor(const Facts& f, Seed /*seed*/) {
    return cofactor_at_most(f, power_of_two((field_bits(f) == 192 ? 80 : field_bits(f) / 2) / 8));
}

Finding prime_twist(const Facts& f, Seed /*seed*/) {
    if (!f.twist || f.twist->order != f.group.twist_order()) {
        return {Verdict::fail, "the twist's order is not prime"};
    }
    return index_at_most(*f.twist, most_embedding_index);
}

constexpr Rule table[] = {
    {validity_policy, "field", "p is prime", [](const Facts& f, Seed) { return of_proof(f.field_proof); }},
    {validity_policy, "order", "n is prime", [](const Facts& f, Seed) { return of_proof(f.order_proof); }},
    {validity_policy, "count", "there are nh points", count},

    {"safecurves", "rho", "rho takes 2^100 steps", rho},
    {"safecurves", "transfer", "index (n - 1) / k <= 100", transfer<most_embedding_index>, needs_index},
    {"safecurves", "disc", "|D| > 2^100", disc, needs_discriminant},
    {"safecurves", "ladder", "a Montgomery model", ladder},
    {"safecurves", "twist", "rho and transfer on the twist", twist, needs_twist},
    {"safecurves", "complete", "a complete Edwards model", complete},
    {"safecurves", "ind", "nh is even, and b is not 0", indistinguishable},

    {"brainpool", "cofactor", "h = 1", cofactor<1>},
    {"brainpool", "below_p", "nh < p", below_p},
    {"brainpool", "transfer", "index (n - 1) / k < 100", transfer<99>, needs_index},
    {"brainpool", "class_number", "class number > 10^7", class_number,
     needs_discriminant | needs_class_number},
    {"brainpool", "prime", "p = 3 mod 4", three_mod_four},
    {"brainpool", "a", "-3 / a is a fourth power", isomorphic_to_minus_three},
    {"brainpool", "b", "b is no square", b_no_square},
    {"brainpool", "origin", "derived as in RFC 5639", brainpool_origin},

    {"x962", "size", "n > 2^160, and n > 4 sqrt p", x962_size},
    {"x962", "transfer", "k > 20", degree<21>},
    {"x962", "seed", "an X9.62 seed, if any, fits", x962_seed},

    {"fips186", "size", "n has 160 bits or more", fips_size},
    {"fips186", "cofactor", "h is small for n", fips_cofactor},
    {"fips186", "transfer", "k > 100", degree<101>},
    {"fips186", "seed", "an X9.62 seed, if any, fits", x962_seed},

    {"sec1", "size", "192, 224, 256, 384 or 521 bits", field_size<192, 224, 256, 384, 521>},
    {"sec1", "cofactor", "h is small for p", sec1_cofactor},
    {"sec1", "transfer", "k >= 100", degree<100>},
    {"sec1", "seed", "an X9.62 seed, if any, fits", x962_seed},

    {"bada55", "cofactor", "h = 1", cofactor<1>},
    {"bada55", "transfer", "index (n - 1) / k <= 100", transfer<most_embedding_index>, needs_index},
    {"bada55", "twist", "the same two on the twist", prime_twist, needs_twist},
};

}  // namespace

std::span<const Rule> rules() {
    return table;
}

}  // namespace lanewise::audit
