// The three groups under one set of names, on arrays. Time depends on no value but whether one is valid.
#pragma once

#include <span>

#include "crypto/pairing/designs.hpp"
#include "crypto/pairing/encoding.hpp"

namespace lanewise::bn {

/// Why each item is not in its group.
template <class Item>
[[nodiscard]] std::vector<Flaw> find_flaws(const Engine& engine, std::span<const Item> items);

// The rest is for members. In GT a sum is a product, and a multiple a power.

void add(const Engine& engine, G1Point& p, const G1Point& q);
void add(const Engine& engine, G2Point& p, const G2Point& q);
void add(const Engine& engine, Value& a, const Value& b);

/// The upper half changes its sign: y, or the odd powers of w.
template <size_t N>
void negate(const Parameters& curve, Numbers<N>& item) {
    for (Number& number : std::span(item.at).last(N / 2)) {
        number = negative(number, curve.p);
    }
}

template <class Item>
void multiply(const Engine& engine, std::span<Item> items, std::span<const Number> scalars);

}  // namespace lanewise::bn
