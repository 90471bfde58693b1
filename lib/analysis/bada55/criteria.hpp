// What the public asks of a curve (sections 9.1, 9.5.5 and 9.5.6).
#pragma once

#include <functional>

#include "analysis/bada55/description.hpp"
#include "curves/curve.hpp"

namespace lanewise::bada55 {

/// A count may be given up once a prime that does not divide `tolerated` is seen to divide it, or the twist's
/// too if that is asked for. All primes divide 0.
struct Abort {
    uint64_t tolerated = 0;
    bool with_twist = false;
};

/// The number of points, or nothing if it has given up. Any thread may call it.
using Counter = std::function<std::optional<Integer>(const curves::Equation&, Abort)>;

/// The library's own, for up to curves::most_counted_bits.
[[nodiscard]] std::optional<Integer> count_by_steps(const curves::Equation& equation, Abort abort);

/// Trial division finds a cofactor.
inline constexpr uint64_t most_cofactor = 65536;

/// Besides these, a large prime that is asked for must not be p, and its embedding index is at most 100.
struct Criteria {
    enum class Twist { any, least, bounded };
    enum class Side { any, below, above };

    uint64_t multiple = 1;  ///< The cofactor is a multiple of this, up to `most`.
    uint64_t most = 1;
    Twist twist = Twist::any;  ///< The least cofactor is the one that the curve's forces on it.
    uint64_t most_twist = 1;
    Side side = Side::any;  ///< Of p, for the number of points.

    /// A prime order, and by the key "twist" maybe a prime twist.
    [[nodiscard]] static Criteria prime_order(const Description& description);

    [[nodiscard]] Abort early_abort() const;

    /// The number of points of a curve that meets them.
    [[nodiscard]] std::optional<Integer> admit(const curves::Curve& curve, const Counter& counter) const;
};

/// The count over its largest prime, unless that is above `most`.
[[nodiscard]] std::optional<uint64_t> cofactor_of(Integer count, uint64_t most);

/// (n - 1) over the order of g modulo the prime n, by the factors that a fixed effort finds. It is exact up
/// to about 80 bits, and beyond that wrong about once in 2^30 times.
[[nodiscard]] Integer index_of(const Integer& g, const Integer& n);

}  // namespace lanewise::bada55
