// The choice of an engine, and a key in that engine's form.
#pragma once

#include "base/bits.hpp"
#include "base/scratch.hpp"
#include "crypto/aes/engine.hpp"
#include "lanewise/aes.hpp"

namespace lanewise::aes {

/// The engines of an implementation that the CPU can run with the active back end, the fastest first.
[[nodiscard]] std::vector<const Engine*> engines_of(Implementation implementation);

/// The fastest of those. Throws Error if there is none.
[[nodiscard]] const Engine& engine_of(Implementation implementation);

class ExpandedKey {
public:
    /// Throws Error unless the key has 16, 24 or 32 bytes.
    ExpandedKey(const Engine& engine, ByteView key, bool with_powers);

    [[nodiscard]] const Engine& engine() const { return engine_; }
    [[nodiscard]] const void* cipher() const { return cipher_.data(); }
    [[nodiscard]] const void* powers() const { return powers_.data(); }

    /// Counter mode from byte `offset` of the run that `start` begins. The sizes are equal.
    void apply(ByteSpan out, const Start& start, uint64_t offset, ByteView in) const;

private:
    const Engine& engine_;
    Scratch cipher_;
    Scratch powers_;
};

[[nodiscard]] inline Start advanced(Start start, uint64_t blocks) {
    const uint32_t counter = __builtin_bswap32(load<uint32_t>(start.block + 12));
    store(start.block + 12, __builtin_bswap32(counter + static_cast<uint32_t>(blocks)));
    return start;
}

/// Throws Error unless `out` has the size that is wanted.
void check_output(ByteSpan out, size_t wanted);

}  // namespace lanewise::aes
