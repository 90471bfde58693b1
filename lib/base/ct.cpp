#include "base/ct.hpp"

#ifdef LANEWISE_HAVE_VALGRIND
#include <valgrind/memcheck.h>
#else
#define VALGRIND_MAKE_MEM_UNDEFINED(data, size) ((void)(data), (size))
#define VALGRIND_MAKE_MEM_DEFINED(data, size) ((void)(data), (size))
#endif

namespace lanewise::ct {
namespace {

bool is_poison_enabled = false;

}  // namespace

uint64_t equal_mask(const uint8_t* a, const uint8_t* b, size_t size) {
    uint8_t difference = 0;
    for (size_t i = 0; i < size; ++i) {
        difference |= a[i] ^ b[i];
    }
    return ~nonzero_mask(barrier(difference));
}

void copy_if(uint64_t mask, uint8_t* to, const uint8_t* from, size_t size) {
    const auto byte_mask = static_cast<uint8_t>(barrier(mask));
    for (size_t i = 0; i < size; ++i) {
        to[i] ^= byte_mask & (to[i] ^ from[i]);
    }
}

void enable_poison() {
    is_poison_enabled = true;
}

void poison(const void* data, size_t size) {
    if (is_poison_enabled) {
        (void)VALGRIND_MAKE_MEM_UNDEFINED(data, size);
    }
}

void declassify(const void* data, size_t size) {
    (void)VALGRIND_MAKE_MEM_DEFINED(data, size);
}

}  // namespace lanewise::ct
