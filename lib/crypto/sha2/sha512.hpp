// SHA-512, which is all that signing a long message costs. Time depends on lengths only.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::sha2 {

/// A hash in progress. It is wiped when destroyed.
class Sha512 {
public:
    Sha512();
    Sha512(const Sha512&) = delete;
    Sha512& operator=(const Sha512&) = delete;
    ~Sha512();

    Sha512& absorb(ByteView input);

    /// Call it once, and last.
    [[nodiscard]] Secret<64> finish();

private:
    std::array<uint64_t, 8> state_;
    Secret<128> block_;
    uint64_t length_ = 0;
    void (*compress_)(uint64_t*, const uint8_t*, size_t);
};

}  // namespace lanewise::sha2
