#include "base/sodium.hpp"

#include "base/ct.hpp"
#include "base/fail.hpp"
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

void system_random(ByteSpan out) {
    require_sodium();
    if (!out.empty()) {
        randombytes_buf(out.data(), out.size());
        ct::poison(out.data(), out.size());
    }
}

}  // namespace lanewise
