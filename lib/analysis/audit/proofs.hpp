// Proofs that probable primes are prime.
#pragma once

#include <set>

#include "analysis/audit/workbench.hpp"

namespace lanewise::audit {

/// One step of a certificate of Atkin and Morain, with PARI's letters: the curve with that a through (x, y)
/// modulo n has n + 1 - t = sq points, and n is prime if q is.
struct EcppStep {
    Integer n, t, s, a, x, y;
};

/// Returns the numbers that the steps prove prime, the first step's first. Throws Error with Fault::rejected,
/// which names the step, if one does not hold.
[[nodiscard]] std::vector<Integer> check_ecpp(std::span<const EcppStep> steps);

/// The powers of these primes in n - 1 multiply to more than the root of n. For each prime q and its base a,
/// a^(n - 1) is 1 and a^((n - 1) / q) - 1 is prime to n.
using PocklingtonProof = std::map<Integer, uint64_t>;

enum class Proof { none, small, pocklington, ecpp };

class Prover {
public:
    /// The certified numbers are known to be prime.
    Prover(Workbench& bench, std::set<Integer> certified) : bench_(bench), certified_(std::move(certified)) {}

    /// For a probable prime. If it has no proof yet, it asks the workbench for what is missing.
    Proof prove(const Integer& n);

    [[nodiscard]] const std::map<Integer, PocklingtonProof>& pocklington_proofs() const { return proofs_; }

private:
    Workbench& bench_;
    std::set<Integer> certified_;
    std::map<Integer, PocklingtonProof> proofs_;
};

}  // namespace lanewise::audit
