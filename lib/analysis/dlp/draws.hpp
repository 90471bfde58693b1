// Public pseudorandom numbers that are the same on every machine and in every release.
#pragma once

#include "analysis/dlp/group.hpp"
#include "analysis/dlp/scramble.hpp"

namespace lanewise::dlp {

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
