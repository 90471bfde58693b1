// Curves by complex multiplication, from a seed (Miele's thesis, chapter 6). It handles no secrets.
//
// The thesis fixes u, steps v, and sieves for many discriminants at once. Here the seed picks one
// discriminant, and u steps, so that one polynomial gives the prime and both orders. docs/curves.md defines
// the result.
#pragma once

#include "analysis/cm/model.hpp"
#include "analysis/cm/search.hpp"

namespace lanewise::cm {

struct Generated {
    curves::Curve curve;
    curvegen::Hint hint;
    unsigned d;
    Integer u;
    Integer v;
    unsigned twist_cofactor;  ///< 0 without twist security.
};

/// It does once what all seeds share, and then serves any number of threads.
class Generator {
public:
    /// Throws Error if an option is out of range.
    explicit Generator(const curvegen::Options& options);

    [[nodiscard]] const Recipe& recipe() const { return recipe_; }

    /// Throws the Error that every seed would lead to, if there is one.
    void check_possible() const;

    // These two throw as curvegen::generate and curvegen::rebuild do.
    [[nodiscard]] Generated generate(ByteView seed, const Effort& effort = {}) const;
    [[nodiscard]] Generated rebuild(ByteView seed, curvegen::Hint hint) const;

private:
    /// The first window from `number` on that has candidates.
    [[nodiscard]] Window open_window(ByteView seed, uint32_t& number) const;
    [[nodiscard]] Generated finish(const Window& window, uint32_t number, const Accepted& accepted) const;

    Recipe recipe_;

    // For a discriminant that has no row.
    arith::Polynomial class_polynomial_;
    std::vector<SplitPrime> split_primes_;
};

}  // namespace lanewise::cm
