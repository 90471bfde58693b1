// Randomness, as an input that tests can replace.
#pragma once

#include <functional>

#include "lanewise/bytes.hpp"

namespace lanewise {

/// Fills its argument with secret, uniformly random bytes.
using RandomSource = std::function<void(ByteSpan)>;

/// The operating system's generator, stretched by ChaCha20 for more than 64 bytes. Safe to call from any
/// thread.
void system_random(ByteSpan out);

}  // namespace lanewise
