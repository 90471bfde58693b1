#include "analysis/audit/seeds.hpp"

#include <algorithm>
#include <deque>

#include "analysis/audit/sha1.hpp"
#include "analysis/cm/generator.hpp"
#include "analysis/cm/rows.hpp"
#include "arith/fixed_point.hpp"
#include "arith/primality.hpp"
#include "base/append.hpp"
#include "base/fail.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::audit {
namespace {

using namespace arith;
using curves::Equation;

/// The RFC's own curves take up to 5655 steps, and b at most 5 more than a.
constexpr size_t most_brainpool_steps = 8192;
constexpr size_t most_steps_to_b = 16;

/// Seed number `index`: 160 bits of the constant divided by 16.
template <class Constant>
Bytes brainpool_seed(size_t index, Constant constant) {
    constexpr size_t guard = 64;
    const Integer digits = constant(FixedPoint(160 * (index + 1) - 4 + guard)) >> guard;
    return to_bytes(digits % power_of_two(160), 20);
}

}  // namespace

Bytes advance_seed(Bytes seed, uint64_t steps) {
    uint128_t carry = steps;
    for (size_t i = seed.size(); carry != 0 && i-- > 0; carry >>= 8) {
        carry += seed[i];
        seed[i] = static_cast<uint8_t>(carry);
    }
    return seed;
}

/// The first prime that is 3 mod 4 from the first hash that has the right length.
Integer brainpool_prime(size_t place) {
    const size_t bits = brainpool_sizes[place];
    Bytes seed = brainpool_seed(place, [](const FixedPoint& f) { return f.pi(); });
    while (bit_length(expand_seed(seed, bits, bits)) != bits) {
        seed = advance_seed(seed, 1);
    }
    std::vector<Integer> some(16);
    for (Integer next = expand_seed(seed, bits, bits) | 3;;) {
        std::ranges::generate(some, [&] { return std::exchange(next, Integer(next + 4)); });
        const std::vector<bool> prime = are_probable_primes(some);
        if (const auto first = std::find(prime.begin(), prime.end(), true); first != prime.end()) {
            return some[static_cast<size_t>(first - prime.begin())];
        }
    }
}

Bytes brainpool_curve_seed(size_t place) {
    return brainpool_seed(place, [](const FixedPoint& f) { return f.exp(f.one()).re; });
}

Integer expand_seed(ByteView seed, size_t field_bits, size_t bits) {
    Bytes counter(seed.begin(), seed.end());
    Bytes digests;
    for (size_t block = 0; block <= (field_bits - 1) / 160;
         ++block, counter = advance_seed(std::move(counter), 1)) {
        append(digests, sha1(counter));
    }
    return from_bytes(digests) % power_of_two(bits);
}

bool fits_x962_seed(const Equation& equation, ByteView seed) {
    const auto& [p, a, b] = equation;
    return divides(p, expand_seed(seed, bit_length(p), bit_length(p) - 1) * b * b - a * a * a);
}

Finding check_seed(const Equation& equation, ByteView seed) {
    if (fits_x962_seed(equation, seed)) {
        return {Verdict::pass, "SHA-1 of the seed gives j, as in X9.62; the seed itself is unexplained"};
    }
    for (const size_t bits : {256U, 384U, 512U}) {
        Bytes digest(bits / 8);
        sha3::Sponge::keccak(bits).absorb(seed).squeeze(digest);
        if (equation.a == equation.p - 3 && from_bytes(digest) % equation.p == equation.b) {
            return {Verdict::pass,
                    fmt::format("Keccak-{} of the seed gives b; the seed itself is unexplained", bits)};
        }
    }
    return {Verdict::fail, "neither SHA-1 as in X9.62 nor Keccak leads from the seed to the curve"};
}

Finding check_brainpool_origin(const Equation& equation) {
    const auto& [p, a, b] = equation;
    const size_t bits = bit_length(p);
    const auto index =
        static_cast<size_t>(std::ranges::find(brainpool_sizes, bits) - brainpool_sizes.begin());
    if (index == brainpool_sizes.size() || p != brainpool_prime(index)) {
        return {Verdict::fail, "p is none of the primes from pi"};
    }
    // The t1 curves are isomorphic to the drawn ones, so only j is compared: a'^3 b^2 with b'^2 a^3.
    Bytes seed = brainpool_curve_seed(index);
    const Integer a_cubed = power_mod(a, 3, p);
    const Integer b_squared = b * b % p;
    std::deque<Integer> earlier;
    for (size_t step = 0; step < most_brainpool_steps; ++step, seed = advance_seed(std::move(seed), 1)) {
        const Integer drawn = expand_seed(seed, bits, bits - 1);
        const Integer square = drawn * drawn % p;
        const auto match = std::ranges::find(earlier, Integer(square * a_cubed % p));
        if (match != earlier.end()) {
            return {Verdict::presumed,
                    fmt::format("p is from pi, and j from e at steps {} and {}; the earlier candidates and "
                                "the generator are not checked",
                                step - 1 - static_cast<size_t>(match - earlier.begin()), step)};
        }
        earlier.emplace_front(square * drawn * b_squared % p);
        earlier.resize(std::min(earlier.size(), most_steps_to_b));
    }
    return {Verdict::fail,
            fmt::format("p is from pi, but j is not from the first {} seeds from e", most_brainpool_steps)};
}

Finding check_derivation(const curves::Group& group, const Derivation& derivation, factor::Budget& budget) {
    const auto& [options, seed, hint] = derivation;
    if (options.bits != bit_length(group.equation.p)) {
        return {Verdict::fail, "the derivation is for another size"};
    }
    if (options.discriminant != 0 && cm::row_of(options.discriminant) == nullptr) {
        return {Verdict::unknown, "a class polynomial is not computed here; run curvegen with the seed"};
    }
    const bool searches = options.bits <= 256 || (options.bits <= 528 && budget.spend(500'000));
    try {
        const cm::Generator generator(options);
        const cm::Generated made = searches ? generator.generate(seed) : generator.rebuild(seed, hint);
        if (curves::trusted_group(made.curve) != group || made.hint != hint) {
            return {Verdict::fail, "the seed gives another curve, or another hint"};
        }
        return {verdict_of(true, searches),
                fmt::format("{} gives this curve from the seed{}", generator.recipe().derivation(),
                            searches ? "" : " and the hint; it may not be the first")};
    } catch (const Error& error) {
        return {Verdict::fail, error.what()};
    }
}

}  // namespace lanewise::audit
