// FSB's compression function, for each variant and back end.
#pragma once

#include "analysis/fsb/parameters.hpp"

namespace lanewise::fsb {

struct Kernels {
    /// Absorbs so many inputs. The squares and the state are in the form of matrix.hpp.
    void (*compress[variant_count])(uint8_t* state, const uint8_t* squares, const uint8_t* input,
                                    size_t count);

    static const Kernels portable;
    static const Kernels avx2;
    static const Kernels avx512;
    static const Kernels neon;
};

}  // namespace lanewise::fsb
