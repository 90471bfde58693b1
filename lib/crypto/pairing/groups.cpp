#include "crypto/pairing/groups.hpp"

#include <algorithm>

#include "base/scratch.hpp"
#include "crypto/pairing/scalars.hpp"

namespace lanewise::bn {
namespace {

// Each test is for items that have no flaw yet. Whether an encoding is valid is public.

void test_order(const Engine& /*engine*/, std::span<const G1Point> /*items*/, std::span<Flaw> /*flaws*/) {
    // The whole curve has order n.
}

void test_order(const Engine& engine, std::span<const G2Point> items, std::span<Flaw> flaws) {
    const Parameters& curve = *engine.curve;
    SecretVector<G2Point> finite(items.size());
    for (size_t i = 0; i < items.size(); ++i) {
        finite[i] = flaws[i] ? curve.g2 : select(zero_mask(items[i]), curve.g2, items[i]);
    }
    in_lanes(engine, std::span(finite), *engine.single, *engine.batch,
             [&](const Design& design, const G2Point* block, auto index) {
                 uint64_t in_g2[most_lanes];
                 design.walk(curve, in_g2, nullptr, block);
                 for (size_t lane = 0; lane < design.lanes; ++lane) {
                     if (ct::declassified(in_g2[lane]) == 0) {
                         flaws[index(lane)] = outside_g2;
                     }
                 }
             });
}

void test_order(const Engine& engine, std::span<const Value> items, std::span<Flaw> flaws) {
    for (size_t i = 0; i < items.size(); ++i) {
        if (!flaws[i] && ct::declassified(engine.groups->is_in_gt(*engine.curve, items[i])) == 0) {
            flaws[i] = outside_gt;
        }
    }
}

template <class Item>
void multiply_by(const Engine& engine, const Lattice& lattice, const Multiplication<Item>& single,
                 const Multiplication<Item>& batch, std::span<Item> items, std::span<const Number> scalars) {
    in_lanes(engine, items, single, batch, [&](const Multiplication<Item>& kernel, Item* block, auto index) {
        Digits digits[most_lanes];
        for (size_t lane = 0; lane < kernel.lanes; ++lane) {
            digits[lane] = to_digits(lattice, scalars[index(lane)]);
        }
        kernel.run(*engine.curve, block, digits);
    });
}

}  // namespace

template <class Item>
std::vector<Flaw> find_flaws(const Engine& engine, std::span<const Item> items) {
    std::vector<Flaw> flaws(items.size());
    std::ranges::transform(items, flaws.begin(),
                           [&](const Item& item) { return find_flaw(*engine.curve, item); });
    test_order(engine, items, flaws);
    return flaws;
}

template std::vector<Flaw> find_flaws(const Engine&, std::span<const G1Point>);
template std::vector<Flaw> find_flaws(const Engine&, std::span<const G2Point>);
template std::vector<Flaw> find_flaws(const Engine&, std::span<const Value>);

void add(const Engine& engine, G1Point& p, const G1Point& q) {
    engine.groups->g1.add(*engine.curve, p, q);
}

void add(const Engine& engine, G2Point& p, const G2Point& q) {
    engine.groups->g2.add(*engine.curve, p, q);
}

void add(const Engine& engine, Value& a, const Value& b) {
    engine.single->multiply(*engine.curve, &a, &b);
}

template <class Item>
void multiply(const Engine& engine, std::span<Item> items, std::span<const Number> scalars) {
    const Parameters& curve = *engine.curve;
    const GroupKernels& k = *engine.groups;
    if constexpr (std::is_same_v<Item, G1Point>) {
        multiply_by(engine, curve.g1_lattice, k.g1.single, k.g1.batch, items, scalars);
    } else if constexpr (std::is_same_v<Item, G2Point>) {
        multiply_by(engine, curve.g2_lattice, k.g2.single, k.g2.batch, items, scalars);
    } else {
        multiply_by(engine, curve.g2_lattice, k.gt, k.gt, items, scalars);
    }
}

template void multiply(const Engine&, std::span<G1Point>, std::span<const Number>);
template void multiply(const Engine&, std::span<G2Point>, std::span<const Number>);
template void multiply(const Engine&, std::span<Value>, std::span<const Number>);

}  // namespace lanewise::bn
