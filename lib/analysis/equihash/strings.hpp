// The list that Equihash starts from: slices of BLAKE2b of the input and a counter.
#pragma once

#include <array>

#include "analysis/equihash/kernels.hpp"
#include "base/bits.hpp"
#include "lanewise/equihash.hpp"

namespace lanewise::equihash {

[[nodiscard]] inline size_t list_size(const Parameters& p) {
    return pow2(p.digit_bits() + 1);
}

[[nodiscard]] inline size_t strings_per_hash(const Parameters& p) {
    return 512 / p.n();
}

[[nodiscard]] std::array<uint8_t, 16> personalisation(const Parameters& p);

/// Absorbs all blocks before the counter.
[[nodiscard]] Midstate midstate_of(const Parameters& p, ByteView input);

}  // namespace lanewise::equihash
