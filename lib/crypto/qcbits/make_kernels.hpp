// Instantiates the quasi-cyclic kernels for one lane type, carry-less multiplier and barrel shifter.
#pragma once

#include "crypto/qcbits/counters.hpp"
#include "crypto/qcbits/frobenius.hpp"
#include "crypto/qcbits/indices.hpp"
#include "crypto/qcbits/product.hpp"

namespace lanewise::qcbits {

template <class L, class Multiplier, class Shifter>
consteval Kernels make_kernels() {
    return {
        .backend = L::backend,
        .split = Product<L, Multiplier>::split,
        .add_products = Product<L, Multiplier>::add,
        .square = Product<L, Multiplier>::square,
        .square_repeatedly = square_repeatedly<L>,
        .make_distinct = make_distinct<L>,
        .scatter = scatter<L>,
        .plan_walk = plan_walk<L>,
        .count = Counters<L, Shifter>::count,
    };
}

}  // namespace lanewise::qcbits
