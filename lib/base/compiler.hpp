// What kernels need from the compiler.
//
// A kernel is compiled once for each instruction set. The linker keeps one copy of any inline function or
// template that several objects emit, so an AVX2 copy could end up in portable code. Hence the rule for all
// that a kernel calls: it is a template over the lane type, whose name then tells the copies apart, or it is
// LANEWISE_INLINE and never emitted. That is also why kernels use built-in arrays and no standard algorithms.
// Only the tests, which have just the baseline's instructions, may emit those functions.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

// A function that a GPU may run is LANEWISE_INLINE, LANEWISE_OUTLINED or LANEWISE_SHARED.
#ifdef __CUDACC__
#define LANEWISE_SHARED __host__ __device__
#define LANEWISE_INLINE __host__ __device__ __forceinline__
#define LANEWISE_OUTLINED __host__ __device__ __noinline__
#define LANEWISE_UNROLL  // nvcc needs no hint, and knows no such one.
#else
#define LANEWISE_SHARED
#ifdef LANEWISE_EMIT_INLINES  // Unoptimised code then compiles sooner.
#define LANEWISE_INLINE inline
#else
#define LANEWISE_INLINE [[gnu::always_inline]] inline
#endif
#define LANEWISE_OUTLINED [[gnu::noinline]]
#define LANEWISE_UNROLL _Pragma("GCC unroll 32")
#endif
#define LANEWISE_INLINE_LAMBDA __attribute__((always_inline))

namespace lanewise {

static_assert(std::endian::native == std::endian::little && sizeof(void*) == 8,
              "lanewise needs a 64-bit little-endian CPU");

using std::size_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;
__extension__ using int128_t = __int128;
__extension__ using uint128_t = unsigned __int128;

template <class Body, size_t... I>
LANEWISE_INLINE void unrolled(Body& body, std::index_sequence<I...> /*indices*/) {
    (body.template operator()<I>(), ...);
}

/// Calls body<0>(), ..., body<N - 1>(): a loop whose index is a constant expression.
template <size_t N, class Body>
LANEWISE_INLINE void unrolled(Body body) {
    unrolled(body, std::make_index_sequence<N>());
}

}  // namespace lanewise
