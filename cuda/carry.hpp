// PTX's instructions with a carry flag (table 3.1 of Miele's thesis), each with a twin for the host.
#pragma once

#include "base/compiler.hpp"

namespace lanewise::gpu {

#ifdef __CUDA_ARCH__

/// Each operation sets the flag, and with `Chained` takes in that of the one before. Being volatile, they
/// keep their order, and the compiler itself never uses the flag in PTX.
struct Carry {
    template <bool Chained>
    __device__ __forceinline__ uint32_t add(uint32_t a, uint32_t b) {
        if constexpr (Chained) {
            asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
        } else {
            asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
        }
        return a;
    }

    template <bool Chained>
    __device__ __forceinline__ uint32_t subtract(uint32_t a, uint32_t b) {
        if constexpr (Chained) {
            asm volatile("subc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
        } else {
            asm volatile("sub.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
        }
        return a;
    }

    template <bool Chained>
    __device__ __forceinline__ uint32_t add_low(uint32_t sum, uint32_t a, uint32_t b) {
        if constexpr (Chained) {
            asm volatile("madc.lo.cc.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
        } else {
            asm volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
        }
        return sum;
    }

    template <bool Chained>
    __device__ __forceinline__ uint32_t add_high(uint32_t sum, uint32_t a, uint32_t b) {
        if constexpr (Chained) {
            asm volatile("madc.hi.cc.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
        } else {
            asm volatile("mad.hi.cc.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
        }
        return sum;
    }
};

#else

class Carry {
public:
    template <bool Chained>
    LANEWISE_INLINE uint32_t add(uint32_t a, uint32_t b) {
        return keep(uint64_t{a} + b + (Chained ? flag_ : 0));
    }

    template <bool Chained>
    LANEWISE_INLINE uint32_t subtract(uint32_t a, uint32_t b) {
        return keep(uint64_t{a} - b - (Chained ? flag_ : 0));
    }

    template <bool Chained>
    LANEWISE_INLINE uint32_t add_low(uint32_t sum, uint32_t a, uint32_t b) {
        return add<Chained>(sum, a * b);
    }

    template <bool Chained>
    LANEWISE_INLINE uint32_t add_high(uint32_t sum, uint32_t a, uint32_t b) {
        return add<Chained>(sum, static_cast<uint32_t>(uint64_t{a} * b >> 32));
    }

private:
    LANEWISE_INLINE uint32_t keep(uint64_t result) {
        flag_ = result >> 32 & 1;
        return static_cast<uint32_t>(result);
    }

    uint64_t flag_ = 0;
};

#endif

}  // namespace lanewise::gpu
