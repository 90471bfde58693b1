#include "crypto/qcbits/bgf.hpp"

#include "base/ct.hpp"

namespace lanewise::qcbits {
namespace {

constexpr size_t iterations = 5;

/// A position is gray if its count misses the threshold by at most this.
constexpr uint64_t gray_margin = 3;

struct State {
    Element received;  ///< c * h0.
    Element syndrome;
    Element black[2];
    Element gray[2];
    Element flips;
    Counts counts;
};

}  // namespace

void decode_bgf(const Ring& ring, Element (&error)[2], const Element& c, const SparseKey& key,
                const ThresholdRule& rule) {
    const Wiped<State> s;
    const auto update_syndrome = [&] {
        s->syndrome = s->received;
        ring.add_product(s->syndrome, error[0], key.h[0]);
        ring.add_product(s->syndrome, error[1], key.h[1]);
    };
    const auto flip_again = [&](const Element* candidates) {
        update_syndrome();
        for (size_t half = 0; half < 2; ++half) {
            ring.count(s->counts, s->syndrome, key.list(half));
            ring.at_least(s->flips, s->counts, (key.d + 1) / 2 + 1);
            ring.add_common(error[half], s->flips, candidates[half]);
        }
    };

    error[0] = error[1] = {};
    ring.add_product(s->received, c, key.h[0]);
    s->syndrome = s->received;
    for (size_t iteration = 0; iteration < iterations; ++iteration) {
        if (iteration > 0) {
            update_syndrome();
        }
        // The compiler multiplies for this division; test/structure checks that.
        const uint64_t line = (rule.constant + rule.slope * ring.weight(s->syndrome)) / 100'000'000;
        const uint64_t threshold = ct::select(ct::less_mask(line, rule.least), rule.least, line);
        for (size_t half = 0; half < 2; ++half) {
            ring.count(s->counts, s->syndrome, key.list(half));
            ring.at_least(s->black[half], s->counts, threshold);
            ring.add(error[half], s->black[half]);
            if (iteration == 0) {
                ring.at_least(s->gray[half], s->counts, threshold - gray_margin);
                ring.add(s->gray[half], s->black[half]);
            }
        }
        if (iteration == 0) {
            flip_again(s->black);
            flip_again(s->gray);
        }
    }
}

}  // namespace lanewise::qcbits
