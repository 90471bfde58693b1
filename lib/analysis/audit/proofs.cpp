#include "analysis/audit/proofs.hpp"

#include "arith/primality.hpp"
#include "base/fail.hpp"
#include "curves/equation.hpp"

namespace lanewise::audit {
namespace {

using namespace arith;

/// Up to here, every probable prime has been shown to be prime.
bool is_small(const Integer& n) {
    return bit_length(n) <= 64;
}

/// Returns q. If the point sP has order q modulo every prime of n, Hasse's bound makes each of them larger
/// than the root of n.
Integer check_step(const EcppStep& step) {
    const auto require = [](bool holds, std::string_view complaint) {
        if (!holds) {
            fail(Fault::rejected, "{}", complaint);
        }
    };
    const auto& [n, t, s, a, x, y] = step;
    require(n > 3 && bit_length(n) <= curves::most_bits && gcd(n, 6) == 1,
            "N is out of range, or not prime to 6");
    require(t * t < 4 * n && s > 0 && divides(s, n + 1 - t),
            "t is too large, or s does not divide N + 1 - t");
    Integer q = (n + 1 - t) / s;
    // With r the root of q, (r - 1)^4 > n is this inequality, squared.
    const Integer excess = q * q + 6 * q + 1 - n;
    require(q < n && excess > 0 && excess * excess > 16 * q * (q + 1) * (q + 1),
            "q is not between (N^(1/4) + 1)^2 and N");

    const curves::Equation curve = {n, mod(a, n), mod(y * y - (x * x + a) * x, n)};
    require(gcd(curve.discriminant(), n) == 1, "the curve is singular");
    const curves::ProjectivePoint multiple = curve.multiply_projective(s, {mod(x, n), mod(y, n)});
    require(gcd(multiple.z, n) == 1, "s times the point is neutral");
    const curves::ProjectivePoint end = curve.multiply_projective(
        q, {divide_mod(multiple.x, multiple.z, n), divide_mod(multiple.y, multiple.z, n)});
    require(end.z == 0 && gcd(end.y, n) == 1, "sq times the point is not neutral");
    return q;
}

std::optional<uint64_t> find_base(const Integer& n, const Integer& q) {
    for (uint64_t base = 2; base < 1000; ++base) {
        const Integer root = power_mod(base, (n - 1) / q, n);
        if (gcd(root - 1, n) == 1) {
            return power_mod(root, q, n) == 1 ? std::optional(base) : std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<Integer> check_ecpp(std::span<const EcppStep> steps) {
    std::vector<Integer> proved;
    for (size_t i = 0; i < steps.size(); ++i) {
        located(fmt::format("step {} of the certificate", i + 1), [&] {
            const Integer q = check_step(steps[i]);
            if (i + 1 < steps.size() ? q != steps[i + 1].n : !is_small(q) || !is_probable_prime(q)) {
                fail(Fault::rejected, "q is neither the next step's N, nor a last prime below 2^64");
            }
        });
        proved.push_back(steps[i].n);
    }
    return proved;
}

Proof Prover::prove(const Integer& n) {
    if (is_small(n) || certified_.contains(n) || proofs_.contains(n)) {
        return is_small(n) ? Proof::small : proofs_.contains(n) ? Proof::pocklington : Proof::ecpp;
    }
    std::vector<Integer> used;
    Integer product = 1;
    for (const auto& [prime, exponent] : bench_.factors_of(n - 1).primes()) {
        if (product * product <= n && prove(prime) != Proof::none) {
            used.push_back(prime);
            product *= power(prime, exponent);
        }
    }
    if (product * product <= n) {
        bench_.want(n - 1, 1);
        return Proof::none;
    }
    PocklingtonProof proof;
    for (const Integer& prime : used) {
        const std::optional<uint64_t> base = find_base(n, prime);
        if (!base) {
            return Proof::none;
        }
        proof[prime] = *base;
    }
    proofs_[n] = std::move(proof);
    return Proof::pocklington;
}

}  // namespace lanewise::audit
