// A sum of Hash256 in progress, for one thread.
#pragma once

#include "base/dispatch.hpp"
#include "base/scratch.hpp"
#include "crypto/auth256/kernels.hpp"

namespace lanewise::auth256 {

using Digest = Secret<32>;

class Hasher {
public:
    Hasher();

    /// Whole units of layout 256, and as much key.
    void add(ByteView message, const uint8_t* key);

    /// The same in any layout, for at most block_bytes(layout).
    void add(ByteView message, const uint8_t* key, size_t layout);

    /// As many of a layout's units as hold at most 256 products, and at least one.
    [[nodiscard]] static size_t block_bytes(size_t layout);

    /// The sum since the last call.
    [[nodiscard]] Digest take();

    /// Room for one unit that is the caller's.
    [[nodiscard]] ByteSpan spare() const { return memory_.span().last(unit_bytes); }

private:
    [[nodiscard]] uint8_t* sums() const { return memory_.data(); }
    [[nodiscard]] uint8_t* work() const { return sums() + kernels_.sum_bytes; }

    const Kernels& kernels_;
    Scratch memory_;
};

}  // namespace lanewise::auth256
