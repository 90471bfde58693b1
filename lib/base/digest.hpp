// The hash by which checkpoints name their subjects, and show that they are whole.
#pragma once

#include <array>

#include "base/sodium.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise {

/// BLAKE2b, of 16 bytes.
class Digest {
public:
    using Value = std::array<std::uint8_t, 16>;

    Digest() {
        require_sodium();
        crypto_generichash_init(&state_, nullptr, 0, sizeof(Value));
    }

    Digest& add(ByteView bytes) {
        crypto_generichash_update(&state_, bytes.data(), bytes.size());
        return *this;
    }

    [[nodiscard]] Value finish() {
        Value value;
        crypto_generichash_final(&state_, value.data(), value.size());
        return value;
    }

private:
    crypto_generichash_state state_{};
};

}  // namespace lanewise
