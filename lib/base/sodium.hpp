// libsodium, and the call that must come before any use of it.
#pragma once

#include <sodium.h>

namespace lanewise {

/// Starts libsodium once. Until then it uses its slowest code, and its generator is not thread-safe.
void require_sodium();

}  // namespace lanewise
