// The experiments of Chou's thesis, section 5.5: how often, and how soon, bit flipping with fixed thresholds
// finds a random error under a random QC-MDPC code. Nothing here is secret, and it may branch freely.
#pragma once

#include <functional>
#include <vector>

#include "base/compiler.hpp"

namespace lanewise::bit_flipping {

struct Experiment {
    size_t n;  ///< The size of each of the matrix's two circulant halves.
    size_t w;  ///< The weight of a row, half of it in each.
    size_t t;  ///< The weight of an error.
    std::vector<uint64_t> thresholds;
    uint64_t trials = 0;
    uint64_t trials_per_key = 100;
    uint64_t seed = 0;
};

/// Entry 0 counts the failures, and entry i the errors that were found after i iterations. It depends neither
/// on the threads nor on the back end. `advance` gets numbers of finished trials, on one thread at a time.
/// Throws Error if the experiment makes no sense.
[[nodiscard]] std::vector<uint64_t> run(const Experiment& experiment, unsigned threads,
                                        const std::function<void(uint64_t)>& advance);

/// The one-sided 95% bound of Clopper and Pearson on the rate of failures, for independent trials.
[[nodiscard]] double upper_bound(uint64_t failures, uint64_t trials);

}  // namespace lanewise::bit_flipping
