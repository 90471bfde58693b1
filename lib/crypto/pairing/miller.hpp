// Miller's loop for the optimal ate pairing: lines 1 to 12 of algorithm 9 in Schwabe's thesis. Time depends
// on no value.
#pragma once

#include "crypto/pairing/kernels.hpp"
#include "crypto/pairing/points.hpp"
#include "crypto/pairing/tower.hpp"

namespace lanewise::bn {

/// The point R on its way from Q to (6u + 2) Q + psi(Q) - psi^2(Q).
template <class F>
class Walk {
public:
    using Point = typename Points<F>::Point;
    using Line = typename Points<F>::Line;

    /// From the finite points at place(lane).
    template <class Place>
    LANEWISE_INLINE void start(const F& field, Place place) {
        field.load_lanes(q_.c, 2, place);
        q_.c[2] = field.one;
        r_ = q_;
    }

    LANEWISE_OUTLINED void take(const Points<F>& points, Step step, Line& line) {
        if (step == Step::twice) {
            points.twice(r_, &line);
            return;
        }
        if (step == Step::add_psi || step == Step::subtract_psi_twice) {
            q_ = points.image(q_);
        }
        if (step == Step::add || step == Step::add_psi) {
            points.add_affine(r_, q_.c[0], q_.c[1], line);
        } else {
            points.add_affine(r_, q_.c[0], -q_.c[1], line);
        }
    }

    /// After the last step, R = -psi^3(Q) just if Q is in G2: the sum of the two is a map whose degree is
    /// prime to the twist's cofactor. A point of G2 meets no special case on the way, and any other that does
    /// has z = 0.
    LANEWISE_OUTLINED void judge(const F& field, const Points<F>& points, uint64_t* in_g2) const {
        Point end = points.image(q_);
        const auto& [x, y, z] = r_.c;
        field.products(end.c[0], end.c[0], z, end.c[1], end.c[1], z);
        end = {{end.c[0] - x, end.c[1] + y, z}};
        Numbers<6> numbers[F::lanes];
        field.store_items(numbers, end.c);
        for (size_t lane = 0; lane < F::lanes; ++lane) {
            in_g2[lane] = zero_mask(numbers[lane].at, 4) & ~zero_mask(numbers[lane].at + 4, 2);
        }
    }

private:
    Point q_;
    Point r_;
};

/// One pair in each lane.
template <class F>
class Round {
public:
    LANEWISE_OUTLINED void start(const F& field, const Pair* pairs) {
        prepared_ = F::lanes == 1 ? static_cast<const Line*>(pairs->lines) : nullptr;
        if (prepared_ == nullptr) {
            walk_.start(field, [&](size_t lane) LANEWISE_INLINE_LAMBDA { return pairs[lane].q.at; });
        }
        // A pair that does not count has the point (0, 0) and the constant 1. Its lines are all w^3, which
        // the final power takes to 1.
        Numbers<2> scales[F::lanes];
        for (size_t lane = 0; lane < F::lanes; ++lane) {
            const auto& [x, y] = pairs[lane].p.at;
            scales[lane] = {{y, negative(x, field.curve.p)}};
            idle_.lane[lane] = zero_mask(pairs[lane].p);
        }
        field.load_items(&scales_, scales);
    }

    /// Step `index` of the walk, at the points of G1.
    LANEWISE_OUTLINED void take(const F& field, const Points<F>& points, size_t index,
                                typename Tower<F>::Sparse& value) {
        Line fresh;
        if (prepared_ == nullptr) {
            walk_.take(points, field.curve.steps[index], fresh);
        }
        const Line& line = prepared_ == nullptr ? fresh : prepared_[index];
        field.scale_by_parts(value.c0, line.of_y, value.c1, line.of_x, scales_);
        value.c3 = line.constant;
        F::copy_if(idle_.lane, value.c3, field.one);
    }

    void judge(const F& field, const Points<F>& points, uint64_t* in_g2) const {
        if (prepared_ == nullptr) {
            walk_.judge(field, points, in_g2);
        } else {
            *in_g2 = ~uint64_t{0};
        }
    }

private:
    using Line = typename Points<F>::Line;

    Walk<F> walk_;
    typename F::Element scales_;  ///< y - x i.
    typename F::Masks idle_;
    const Line* prepared_;
};

/// Design::miller.
template <class F>
void miller(const Parameters& curve, Value* values, uint64_t* in_g2, const Pair* pairs, size_t round_count) {
    const F field(curve);
    const Points<F> points(field);
    const Tower<F> tower(field);
    Round<F> rounds[most_rounds];
    for (size_t j = 0; j < round_count; ++j) {
        rounds[j].start(field, pairs + j * F::lanes);
    }
    auto product = tower.one();
    for (size_t i = 0; i < curve.step_count; ++i) {
        if (i != 0 && curve.steps[i] == Step::twice) {
            tower.square(product, product);
        }
        for (size_t j = 0; j < round_count; ++j) {
            typename Tower<F>::Sparse line;
            rounds[j].take(field, points, i, line);
            tower.multiply(product, line);
        }
    }
    for (size_t j = 0; j < round_count; ++j) {
        rounds[j].judge(field, points, in_g2 + j * F::lanes);
    }
    field.store_items(values, product.c);
}

/// Design::walk.
template <class F>
void walk(const Parameters& curve, uint64_t* in_g2, void* lines, const G2Point* q) {
    using Line = typename Points<F>::Line;
    const F field(curve);
    const Points<F> points(field);
    Walk<F> r;
    r.start(field, [&](size_t lane) LANEWISE_INLINE_LAMBDA { return q[lane].at; });
    for (size_t i = 0; i < curve.step_count; ++i) {
        Line unused;
        r.take(points, curve.steps[i], lines != nullptr ? static_cast<Line*>(lines)[i] : unused);
    }
    r.judge(field, points, in_g2);
}

}  // namespace lanewise::bn
