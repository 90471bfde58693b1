#include "base/buffer.hpp"

#include <sys/mman.h>

namespace lanewise {
namespace {

constexpr size_t line = 64;
constexpr size_t page = 4096;

uint8_t* aligned(void* address, size_t alignment) {
    return static_cast<uint8_t*>(address) + (0 - reinterpret_cast<uintptr_t>(address)) % alignment;
}

}  // namespace

Buffer::Buffer(size_t size) : block_(std::calloc(size + line, 1)), size_(size) {
    if (!block_) {
        throw std::bad_alloc();
    }
    data_ = aligned(block_.get(), line);
    // It is read all over, and small pages would miss the TLB.
    if (size >= size_t{2} << 20) {
        madvise(aligned(data_, page), size - page, MADV_HUGEPAGE);
    }
}

}  // namespace lanewise
