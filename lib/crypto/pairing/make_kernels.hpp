// The tables of kernels.hpp, from the fields of a back end.
#pragma once

#include "crypto/pairing/cyclotomic.hpp"
#include "crypto/pairing/miller.hpp"
#include "crypto/pairing/multiples.hpp"

namespace lanewise::bn {

template <class F>
void multiply_values(const Parameters& curve, Value* values, const Value* factors) {
    const F field(curve);
    typename Tower<F>::Twelve a;
    typename Tower<F>::Twelve b;
    field.load_items(a.c, values);
    field.load_items(b.c, factors);
    Tower<F>(field).multiply(a, a, b);
    field.store_items(values, a.c);
}

template <class F>
void final_power(const Parameters& curve, Value* values, pairing::Exponent exponent) {
    const F field(curve);
    typename Tower<F>::Twelve a;
    field.load_items(a.c, values);
    Cyclotomic<F>(field).final_power(a, exponent);
    field.store_items(values, a.c);
}

template <class F>
constexpr Design make_design(const char* name) {
    return {name,          F::lanes, sizeof(typename Points<F>::Line), miller<F>, walk<F>, multiply_values<F>,
            final_power<F>};
}

template <class F>
void add_points(const Parameters& curve, typename Points<F>::Affine& p, const typename Points<F>::Affine& q) {
    static_assert(F::lanes == 1);
    const F field(curve);
    const Points<F> points(field);
    auto sum = points.load(&p);
    points.add(sum, points.load(&q));
    points.store(&p, sum);
}

template <class F>
void multiply_points(const Parameters& curve, typename Points<F>::Affine* p, const Digits* scalars) {
    const F field(curve);
    const Points<F> points(field);
    points.store(p, multiple<F>(points, points.load(p), scalars));
}

template <class F>
void raise_values(const Parameters& curve, Value* values, const Digits* scalars) {
    const F field(curve);
    typename Tower<F>::Twelve a;
    field.load_items(a.c, values);
    field.store_items(values, multiple<F>(Cyclotomic<F>(field), a, scalars).c);
}

template <class F>
uint64_t is_in_gt(const Parameters& curve, const Value& value) {
    static_assert(F::lanes == 1);
    const F field(curve);
    typename Tower<F>::Twelve a;
    field.load_items(a.c, &value);
    return Cyclotomic<F>(field).is_in_gt(a).lane[0];
}

/// From Fp2 for single operations, and Fp and Fp2 for batches.
template <class One, class ManyReal, class Many>
constexpr GroupKernels make_group_kernels() {
    return {{add_in_g1, {1, multiply_in_g1}, {ManyReal::lanes, multiply_points<ManyReal>}},
            {add_points<One>, {1, multiply_points<One>}, {Many::lanes, multiply_points<Many>}},
            {1, raise_values<One>},
            is_in_gt<One>};
}

}  // namespace lanewise::bn
