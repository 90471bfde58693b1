// For kernels that carry by rounding doubles.
#pragma once

#include <immintrin.h>

#ifdef __FAST_MATH__
#error "-ffast-math would delete the carries"
#endif

namespace lanewise::avx2 {

/// Runs a kernel with rounding to nearest and no traps, whatever the program has set.
template <auto Kernel, class... Arguments>
void in_default_mode(Arguments... arguments) {
    const unsigned mode = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_NEAREST);
    auto kernel = Kernel;
    asm volatile("" : "+r"(kernel));  // Otherwise its arithmetic could be moved out of the mode.
    kernel(arguments...);
    _mm_setcsr(mode);
}

}  // namespace lanewise::avx2
