#include "base/sodium.hpp"

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "base/scratch.hpp"
#include "lanewise/random.hpp"

namespace lanewise {

void require_sodium() {
    static const bool ready = sodium_init() >= 0;
    if (!ready) {
        fail(Fault::system, "cannot start libsodium");
    }
}

void wipe(void* data, size_t size) noexcept {
    if (size != 0) {
        sodium_memzero(data, size);
    }
}

[[gnu::noinline]] void wipe_stack(size_t bytes) noexcept {
    wipe(__builtin_alloca(bytes), bytes);
}

void system_random(ByteSpan out) {
    require_sodium();
    Secret<randombytes_SEEDBYTES> seed;
    if (out.size() > 2 * seed.span().size()) {
        // The kernel's ChaCha20 is scalar, and several times slower than libsodium's. A fresh seed for
        // each call keeps no state that a fork could copy.
        randombytes_buf(seed.data(), seed.span().size());
        randombytes_buf_deterministic(out.data(), out.size(), seed.data());
    } else if (!out.empty()) {
        randombytes_buf(out.data(), out.size());
    }
    ct::poison(out.data(), out.size());
}

}  // namespace lanewise
