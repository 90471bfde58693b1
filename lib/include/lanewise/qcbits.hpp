// The 80-bit QcBits encryption of Chou's thesis, FOR RESEARCH ONLY. Whoever can see which messages fail to
// open recovers the secret key in minutes: see docs/security.md. To keep a secret, use age.hpp.
//
// Time and memory addresses do not depend on secrets. Every function throws Error if a buffer has a wrong
// size, or if its input is malformed.
#pragma once

#include "lanewise/bytes.hpp"
#include "lanewise/random.hpp"

namespace lanewise::qcbits80 {

inline constexpr std::string_view name = "qcbits-80";
inline constexpr std::size_t seed_bytes = 64;
inline constexpr std::size_t public_key_bytes = 601;
inline constexpr std::size_t secret_key_bytes = 180;

inline constexpr std::size_t block_size = 4801;  ///< The thesis's n,
inline constexpr std::size_t row_weight = 90;    ///< w
inline constexpr std::size_t error_weight = 84;  ///< and t.
inline constexpr std::array<std::uint64_t, 6> thresholds = {29, 27, 25, 24, 23, 23};

/// How much longer a sealed message is than the plain one.
inline constexpr std::size_t overhead_bytes = 617;

void derive_keys(ByteSpan public_key, ByteSpan secret_key, std::span<const std::uint8_t, seed_bytes> seed);
void generate_keys(ByteSpan public_key, ByteSpan secret_key, const RandomSource& random = system_random);

// Each throws the Error that seal or open would.
void check_public_key(ByteView public_key);
void check_secret_key(ByteView secret_key);

/// Encrypts. `message` may overlap `sealed`.
void seal(ByteSpan sealed, ByteView message, ByteView public_key, const RandomSource& random = system_random);

/// Decrypts, and the two may overlap. Throws one and the same Error with Fault::rejected, and writes nothing,
/// if the key is wrong, anything was changed, or decoding fails by chance.
void open(ByteSpan message, ByteView sealed, ByteView secret_key);

}  // namespace lanewise::qcbits80
