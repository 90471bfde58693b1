// What an audit has learnt about a valid curve (Chou's thesis, section 9.1, and SafeCurves). It handles no
// secrets.
#pragma once

#include "analysis/audit/proofs.hpp"
#include "curves/curve.hpp"

namespace lanewise::audit {

// The bounds of SafeCurves, which also say when factoring may stop.
inline constexpr double least_rho_bits = 100;
inline constexpr size_t least_discriminant_bits = 100;
inline constexpr long most_embedding_index = 100;

inline constexpr uint64_t least_class_number = 10'000'000;

/// Of the square root of pi n / 4.
[[nodiscard]] double rho_bits(const Integer& n);

/// A group of prime order n.
struct Subgroup {
    Integer order;

    /// The order of p modulo n, and (n - 1) over that. Both are 0 if n is p. If they are not exact, the true
    /// degree divides this one, and almost surely equals it.
    Integer degree = 0;
    Integer index = 0;
    bool exact = true;

    /// Those of n - 1, unless the degree was found without them.
    const Factorization* factors = nullptr;
};

/// By the factors that the bench has. If more are `needed`, it asks for them.
[[nodiscard]] Subgroup examine_subgroup(const Integer& p, const Integer& n, bool needed, Workbench& bench);

/// Its factorizations belong to a Workbench.
struct Facts {
    curves::Group group;
    Subgroup subgroup;
    Proof field_proof = Proof::none;
    Proof order_proof = Proof::none;
    bool count_proved = false;
    std::vector<Integer> cubic_roots;

    const Factorization* frobenius_factors = nullptr;  ///< Of 4p - t^2.
    Integer discriminant;                              ///< As if no square hid in a composite.
    bool discriminant_exact = false;
    Integer discriminant_floor;  ///< |D| is at least this.
    std::optional<bool> large_class_number;

    const Factorization* twist_factors = nullptr;
    std::optional<Subgroup> twist;  ///< That of the largest prime, once the twist's order is factored.
    double twist_rho_ceiling = 0;   ///< What rho_bits can be at most for that prime.
    double joint_rho_bits = 0;      ///< By the primes that are known. More of them can only lower it.
    bool joint_rho_exact = false;
};

/// What work beyond trial division can settle, besides validity. They are bits.
enum Need : unsigned { needs_index = 1, needs_discriminant = 2, needs_twist = 4, needs_class_number = 8 };

/// Factors until all that is needed is settled, or the budget ends.
[[nodiscard]] Facts examine(const curves::Group& group, unsigned needs, Workbench& bench, Prover& prover,
                            factor::Budget budget);

}  // namespace lanewise::audit
