// FSB, the hash of Augot, Finiasz, Gaborit, Manuel and Sendrier. It is for research: it left the SHA-3
// contest in the first round, and the addresses that it reads depend on the message.
#pragma once

#include <array>

#include "lanewise/bytes.hpp"
#include "lanewise/error.hpp"

namespace lanewise::fsb {

/// In bits. The first is a toy, and is broken.
inline constexpr std::array<std::size_t, 6> sizes = {48, 160, 224, 256, 384, 512};

class Hasher {
public:
    /// Throws Error unless it is one of the sizes.
    explicit Hasher(std::size_t size);

    Hasher& update(ByteView input);

    /// The digest of the input so far, followed by the highest `bits` bits of `last`, which are fewer than 8.
    [[nodiscard]] Bytes digest(std::uint8_t last = 0, std::size_t bits = 0) const;

private:
    std::size_t variant_;
    Bytes state_;
    Bytes pending_;
    std::uint64_t length_ = 0;
};

}  // namespace lanewise::fsb
