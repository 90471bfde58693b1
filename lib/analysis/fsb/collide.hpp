// Collisions of the FSB48 hash itself, by walks to distinguished points, after van Oorschot and Wiener.
#pragma once

#include <array>
#include <functional>

#include "lanewise/bytes.hpp"

namespace lanewise::fsb {

struct HashCollision {
    std::array<Bytes, 2> messages;  ///< Of six bytes, and different.
    std::uint64_t hashes;           ///< In the walks up to the one that found it.
};

/// Two messages whose digests agree in their first 8 to 48 bits. They depend on the seed, and not on the
/// threads. `watch` is told of hashes as they are done, by one thread at a time.
[[nodiscard]] HashCollision collide(std::size_t bits, std::uint64_t seed, unsigned threads,
                                    const std::function<void(std::uint64_t)>& watch);

}  // namespace lanewise::fsb
