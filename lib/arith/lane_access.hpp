// One lane of a uint64_t, of a vector of them, or of a row of such vectors.
#pragma once

#include "base/bits.hpp"

namespace lanewise::arith {

template <class Word>
LANEWISE_INLINE uint64_t get_lane(const Word& word, size_t lane) {
    return load<uint64_t>(reinterpret_cast<const uint8_t*>(&word) + 8 * lane);
}

template <class Word>
LANEWISE_INLINE void set_lane(Word& word, size_t lane, uint64_t value) {
    store(reinterpret_cast<uint8_t*>(&word) + 8 * lane, value);
}

}  // namespace lanewise::arith
