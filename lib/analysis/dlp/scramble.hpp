// The mixing of words that draws, walks and fingerprints share. Stored formats depend on it.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::dlp {

/// 2^64 over the golden ratio. Its multiples spread evenly.
inline constexpr uint64_t golden_step = 0x9e3779b97f4a7c15;

/// Any word in, and a word out that is as good as random; in each lane, if it has several. It is one to one.
template <class Word>
[[nodiscard]] LANEWISE_INLINE constexpr Word scramble(Word word) {
    static_assert(sizeof(Word) >= sizeof(uint64_t));
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

}  // namespace lanewise::dlp
