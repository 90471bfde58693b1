// A curve over a prime field as a file states it, and what makes that a valid one. All is public.
#pragma once

#include "curves/equation.hpp"
#include "lanewise/curve_form.hpp"

namespace lanewise::curves {

/// Nothing in it has been checked, except that p is from 4 to 2^most_bits.
struct Curve {
    std::string name;
    Form form = Form::weierstrass;
    Integer p;
    std::array<Integer, 2> coefficients;  ///< In the order of their letters.
    std::optional<Point> generator;
    Integer order;  ///< That of the generator.
    Integer cofactor;
    Bytes seed;
};

/// Throws Error if the field is too small or too large, or if another number is far larger than that.
void check_limits(const Curve& curve);

/// The cofactor that the order implies. Throws Error if the order is too small to leave one choice.
[[nodiscard]] Integer implied_cofactor(const Integer& p, const Integer& order);

/// Whether coefficients or coordinates lie outside 0 to p - 1. They are reduced before any use.
[[nodiscard]] bool is_unreduced(const Curve& curve);

/// A valid curve, in its Weierstrass model.
struct Group {
    Equation equation;
    Point generator;
    Integer order;
    Integer cofactor;

    bool operator==(const Group&) const = default;

    [[nodiscard]] Integer trace() const { return equation.p + 1 - order * cofactor; }
    [[nodiscard]] Integer twist_order() const { return equation.p + 1 + trace(); }
};

// These three are for a prime p.
[[nodiscard]] bool is_singular(const Curve& curve);
[[nodiscard]] bool has_generator_on_curve(const Curve& curve);

/// The model of a curve that is not singular, and the image of its generator unless that is neutral or
/// absent.
[[nodiscard]] std::pair<Equation, std::optional<Point>> weierstrass_model(const Curve& curve);

/// For a curve with a generator that is known to be valid.
[[nodiscard]] Group trusted_group(const Curve& curve);

/// The order of p modulo n, if it is at most `most`.
[[nodiscard]] std::optional<size_t> small_embedding_degree(const Integer& p, const Integer& n, size_t most);

}  // namespace lanewise::curves
