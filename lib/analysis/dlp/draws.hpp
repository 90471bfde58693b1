// Public pseudorandom numbers that are the same on every machine and in every release.
#pragma once

#include "analysis/dlp/group.hpp"

namespace lanewise::dlp {

/// 2^64 over the golden ratio. Its multiples spread evenly.
inline constexpr uint64_t golden_step = 0x9e3779b97f4a7c15;

class Draws {
public:
    explicit Draws(uint64_t seed) : state_(scramble(seed)) {}

    [[nodiscard]] uint64_t word() { return scramble(state_ += golden_step); }

    [[nodiscard]] Integer below(const Integer& bound) {
        Integer value = word();
        for (size_t i = 0; i < arith::words_of(bound).size; ++i) {
            value = (value << 64) + word();
        }
        return value % bound;
    }

private:
    uint64_t state_;
};

}  // namespace lanewise::dlp
