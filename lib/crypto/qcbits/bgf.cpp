#include "crypto/qcbits/bgf.hpp"

#include "base/ct.hpp"

namespace lanewise::qcbits {
namespace {

constexpr size_t iterations = 5;

/// A position is gray if its count misses the threshold by at most this.
constexpr uint64_t gray_margin = 3;

uint64_t threshold_for(const Element& syndrome, const ThresholdRule& rule) {
    // The weight is secret, and gcc -Os would really divide it. The reciprocal is exact below 2^37.
    constexpr uint64_t reciprocal = UINT64_MAX / 100'000'000 + 1;
    const uint64_t scaled = rule.constant + rule.slope * syndrome.weight();
    const auto line = static_cast<uint64_t>(uint128_t{scaled} * reciprocal >> 64);
    return ct::select(ct::less_mask(line, rule.majority), rule.majority, line);
}

}  // namespace

void decode_bgf(const Ring& ring, Pair& error, const Element& c, const CheckMatrix& key,
                const ThresholdRule& rule) {
    Element syndrome(ring.shape());
    Element flips(ring.shape());
    Pair black(ring.shape());
    Pair gray(ring.shape());

    // Flips go into the received word (c, 0). The error is what has changed in the end.
    Pair& word = error;
    word[0].assign(c);
    word[1].clear();
    key.syndrome(ring, syndrome, c);
    const uint64_t first = threshold_for(syndrome, rule);
    for (size_t half = 0; half < 2; ++half) {
        key.count(ring, {{first, black[half].words()}, {first - gray_margin, gray[half].words()}}, syndrome,
                  half);
        gray[half] += black[half];
        word[half] += black[half];
    }
    for (const Pair* const candidates : {&black, &gray}) {
        key.syndrome(ring, syndrome, word);
        for (size_t half = 0; half < 2; ++half) {
            key.count(ring, {{rule.majority + 1, flips.words()}}, syndrome, half);
            word[half].add_common(flips, (*candidates)[half]);
        }
    }
    for (size_t iteration = 1; iteration < iterations; ++iteration) {
        key.syndrome(ring, syndrome, word);
        const uint64_t threshold = threshold_for(syndrome, rule);
        for (size_t half = 0; half < 2; ++half) {
            key.count(ring, {{threshold, flips.words()}}, syndrome, half);
            word[half] += flips;
        }
    }
    error[0] += c;
}

}  // namespace lanewise::qcbits
