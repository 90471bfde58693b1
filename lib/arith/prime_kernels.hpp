// The powers behind tests of primality, on many numbers at once, as each back end exports them. The numbers
// are public, odd and above 3.
#pragma once

#include "arith/words.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::arith {

/// What 2^((n - 1) / 2) modulo n has shown.
enum class Screened : uint8_t {
    composite,
    passed,
    strong,  ///< It has also shown that n is a strong probable prime to base 2, which `passed` leaves open.
};

/// The Lucas sequence V(0) = 2, V(1) = P, V(k + 1) = P V(k) - V(k - 1), modulo n.
struct LucasJob {
    Words n;
    Words index;
    Words start[2];      ///< V(0) and V(1), times 2^r_bits modulo n.
    uint64_t* terms[2];  ///< V(index) and V(index + 1), in n.size words each.
};

/// The kernels for numbers of up to `bits` bits. A call takes from 1 to `width` of them.
struct SizedPrimeKernels {
    size_t bits;
    size_t r_bits;
    size_t width;
    void (*screen)(Screened* results, const Words* numbers, size_t count);
    void (*lucas)(const LucasJob* jobs, size_t count);
};

struct PrimeKernels {
    Backend backend;
    SizedPrimeKernels sizes[5];  ///< Ascending.

    static const PrimeKernels portable;
    static const PrimeKernels avx2;
    static const PrimeKernels avx512;
    static const PrimeKernels neon;
};

}  // namespace lanewise::arith
