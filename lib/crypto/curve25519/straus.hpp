// A sum of multiples of public points, which share their doublings. G is one of the forms of the group law.
#pragma once

#include "crypto/curve25519/kernels.hpp"

namespace lanewise::curve25519 {

template <class G>
void sum_vartime(Quad& out, const SumPlan& plan, void* work) {
    using Addend = typename G::Addend;
    static_assert(sizeof(Addend) <= addend_bytes);
    auto* const addends = static_cast<Addend*>(work);

    // Two points take turns, so that neither waits for its last multiple.
    for (size_t first = 0; first < plan.point_count; first += 2) {
        const size_t count = lesser(2, plan.point_count - first);
        typename G::Point multiples[2];
        Addend strides[2];
        for (size_t i = 0; i < count; ++i) {
            multiples[i] = G::load(plan.points[first + i]);
            auto doubled = multiples[i];
            G::twice(doubled, true);
            strides[i] = G::addend(doubled);
        }
        for (size_t k = 0; k < odd_multiples; ++k) {
            for (size_t i = 0; i < count; ++i) {
                if (k != 0) {
                    G::add_vartime(multiples[i], strides[i], false, true);
                }
                addends[(first + i) * odd_multiples + k] = G::addend(multiples[i]);
            }
        }
    }

    auto p = G::identity();
    for (const SumStep* step = plan.steps; step != plan.steps + plan.step_count; ++step) {
        Addend loaded;
        const Addend* addend = &loaded;
        if (step->addend < 2 * base_odd_multiples) {
            loaded = G::load_addend(base_addends[step->addend]);
        } else {
            addend = addends + (step->addend - 2 * base_odd_multiples);
        }
        G::add_vartime(p, *addend, step->negative, step->doublings == 0);
        for (size_t left = step->doublings; left-- > 0;) {
            G::twice(p, left == 0);
        }
    }
    G::store(out, p);
}

}  // namespace lanewise::curve25519
