// Instantiates the kernels for a field.
#pragma once

#include "crypto/curve25519/comb.hpp"
#include "crypto/curve25519/edwards_across.hpp"
#include "crypto/curve25519/ladder.hpp"
#include "crypto/curve25519/powers.hpp"
#include "crypto/curve25519/straus.hpp"
#include "crypto/curve25519/windows.hpp"

namespace lanewise::curve25519 {

template <class F>
struct LaneWork {
    using G = Edwards<F>;
    static constexpr size_t lanes = F::M::lanes;

    /// Calls body(block, first lane) for each vector.
    template <class Body>
    LANEWISE_INLINE static void each_vector(size_t count, Body body) {
        for (size_t i = 0; i < count; i += lanes) {
            body(i / block_lanes, i % block_lanes);
        }
    }

    static void ladder(PointBlock* out, const NumberBlock* scalars, const NumberBlock* points, size_t count) {
        each_vector(count,
                    [&](size_t b, size_t first) { plain_ladder<F>(out[b], scalars[b], points[b], first); });
    }

    static void raise(NumberBlock* numbers, size_t count) {
        for (size_t first = 0; first < count; first += 2 * lanes) {
            (first + lanes < count ? raise_for_roots<F, 2> : raise_for_roots<F, 1>)(numbers, first);
        }
    }

    static void add_multiples(PointBlock* points, const CombRow* comb, size_t rows, const DigitBlock* scalars,
                              size_t count) {
        each_vector(count, [&](size_t b, size_t first) {
            curve25519::add_multiples<F>(points[b], comb, rows, scalars[b], first);
        });
    }

    static void sum_multiples(PointBlock* out, const Term* terms, size_t term_count, size_t digits,
                              size_t count) {
        each_vector(count, [&](size_t b, size_t first) {
            curve25519::sum_multiples<F>(out[b], terms, term_count, digits, b, first);
        });
    }

    static void add(PointBlock* points, const PointBlock* others, size_t count) {
        each_vector(count, [&](size_t b, size_t first) {
            auto p = G::load(points[b], first);
            G::add(p, G::addend(G::load(others[b], first)));
            G::store(points[b], first, p);
        });
    }

    static void twice(PointBlock* points, size_t times, size_t count) {
        each_vector(count, [&](size_t b, size_t first) {
            auto p = G::load(points[b], first);
            for (size_t left = times; left-- > 0;) {
                G::twice(p, left == 0);
            }
            G::store(points[b], first, p);
        });
    }

    /// Montgomery's trick in each lane: t holds the product of the z before it.
    static void normalize(PointBlock* points, size_t count) {
        auto running = F::small(1);
        each_vector(count, [&](size_t b, size_t first) {
            store_lanes<F>(points[b].t, first, running);
            running = times(running, points[b].z, first);
        });
        running = Powers<F, 1>{{running}}.inverse().of[0];
        for (size_t end = round_up(count, lanes); end != 0; end -= lanes) {
            PointBlock& block = points[(end - lanes) / block_lanes];
            const size_t first = (end - lanes) % block_lanes;
            const auto inverse = times(running, block.t, first);
            running = times(running, block.z, first);
            store_lanes<F>(block.y, first, times(inverse, block.y, first));
            store_lanes<F>(block.x, first, times(inverse, block.x, first));
        }
    }

    static void to_entries(PointBlock* points, size_t count) {
        const auto half = splat<F>(constants.half);
        const auto d = splat<F>(constants.d);
        each_vector(count, [&](size_t b, size_t first) {
            PointBlock& block = points[b];
            const auto y = times(half, block.y, first);
            const auto x = times(half, block.x, first);
            store_lanes<F>(block.t, first, times(times(d, block.y, first), block.x, first));
            store_lanes<F>(block.y, first, F::add(y, x));
            store_lanes<F>(block.x, first, F::sub(y, x));
        });
    }

private:
    LANEWISE_OUTLINED static typename F::Factor times(const typename F::Factor& a, const NumberBlock& b,
                                                      size_t first) {
        return F::factor(F::mul(a, load_lanes<F>(b, first)));
    }
};

template <class F>
consteval LaneKernels make_lane_kernels(Backend backend) {
    using W = LaneWork<F>;
    return {backend, W::ladder, W::raise,     W::add_multiples, W::sum_multiples,
            W::add,  W::twice,  W::normalize, W::to_entries};
}

template <class F>
void one_ladder(PointBlock& out, const NumberBlock& scalars, const NumberBlock& points) {
    plain_ladder<F>(out, scalars, points, 0);
}

template <class F>
void raise_two(NumberBlock& block) {
    raise_for_roots<F, ceil_div(2, F::M::lanes)>(&block, 0);
}

/// Combed is the field for multiples of the base, which may have more lanes than F.
template <class F, class Combed = F>
consteval Design make_design(const char* name) {
    if constexpr (F::M::lanes == 1) {
        return {name, one_ladder<F>, base_multiple<Combed>, raise_two<F>, sum_vartime<Edwards<F>>};
    } else if constexpr (F::M::lanes == 2) {
        return {name, paired_ladder<F>, base_multiple<Combed>, raise_two<F>, sum_vartime<PairedEdwards<F>>};
    } else {
        return {name, four_way_ladder<F>, base_multiple<Combed>, raise_two<F>,
                sum_vartime<FourWayEdwards<F>>};
    }
}

}  // namespace lanewise::curve25519
