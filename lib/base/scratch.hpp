// Working memory for secrets.
#pragma once

#include <new>

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise {

/// Uninitialised heap memory, aligned for any vector, and wiped when destroyed. It is aligned by hand: glibc
/// often cannot reuse a freed block for an aligned request of the same size, and the heap then keeps growing.
class Scratch {
public:
    explicit Scratch(size_t size)
        : block_(static_cast<uint8_t*>(operator new(size + alignment))),
          data_(block_ + (alignment - reinterpret_cast<uintptr_t>(block_) % alignment)),
          size_(size) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        wipe(data_, size_);
        operator delete(block_);
    }

    [[nodiscard]] uint8_t* data() const { return data_; }
    [[nodiscard]] ByteSpan span() const { return {data_, size_}; }

private:
    static constexpr size_t alignment = 64;
    uint8_t* block_;
    uint8_t* data_;
    size_t size_;
};

template <class T>
using SecretVector = std::vector<T, WipingAllocator<T>>;

/// More than the bitsliced decoders use.
constexpr size_t deep_stack_bytes = size_t{128} << 10;

/// Wipes the stack below the caller: what kernels have left there, spills included. It misses the first few
/// words, which are its own frame, so it is for destructors. Elsewhere use with_stack_wiped.
void wipe_stack(size_t bytes) noexcept;

/// Returns work(), and wipes its frame and those below it, even if it throws. A gap keeps them clear of those
/// words.
template <class Work>
decltype(auto) with_stack_wiped(size_t bytes, Work work) {
    struct Wiper {
        size_t bytes;
        ~Wiper() { wipe_stack(bytes); }
        LANEWISE_OUTLINED static decltype(auto) below(Work& body) { return body(); }
        LANEWISE_OUTLINED static decltype(auto) run(Work& body) {
            const Secret<64> gap;
            return below(body);
        }
    } const wiper = {bytes};
    return Wiper::run(work);
}

/// Wipes local variables that held secrets.
template <class... T>
LANEWISE_INLINE void wipe_objects(T&... objects) {
    (wipe(&objects, sizeof objects), ...);
}

}  // namespace lanewise
