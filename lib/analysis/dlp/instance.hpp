// A discrete logarithm as a file states it, and what makes that a valid problem.
#pragma once

#include <map>

#include "analysis/dlp/group.hpp"

namespace lanewise::dlp {

inline constexpr size_t max_field_bits = 2048;

struct Interval {
    Integer low;
    Integer high;  ///< It belongs to the interval.
};

/// Find k with target = k generator.
struct Instance {
    Group group;
    Element generator;
    Element target;
    Integer order;                            ///< That of the generator, or a multiple of it.
    std::map<Integer, size_t> order_factors;  ///< With their exponents. Empty if they are not known.
    std::optional<Interval> interval;
};

/// For a monic f.
[[nodiscard]] bool is_singular(const Group& group);

/// Throws Error unless p is a prime that we take, and so may serve as a modulus.
void check_field(const Integer& p);

/// The same for the polynomial of a binary field.
void check_binary_field(const Integer& p);

/// Throws Error unless both are elements of the group's field.
[[nodiscard]] Element checked_point(const Integer& x, const Integer& y, const Group& group);

/// Throws Error, which names the cause, unless all that the types above promise is true.
void validate(const Instance& instance);

}  // namespace lanewise::dlp
