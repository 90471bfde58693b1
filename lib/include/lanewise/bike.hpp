// The BIKE KEM, version 5.1, in the encodings of liboqs. It is no standard, and its rate of decoding failures
// is an estimate: read docs/security.md before relying on it alone.
//
// Time and memory addresses do not depend on secrets. Every function throws Error if a buffer has a wrong
// size, or if a key or ciphertext has spare bits set. Each runs on the calling thread, in under 512 KiB of
// working memory and 32 KiB of stack.
#pragma once

#include "lanewise/bytes.hpp"
#include "lanewise/random.hpp"

namespace lanewise::bike {

inline constexpr std::size_t seed_bytes = 64;
inline constexpr std::size_t shared_secret_bytes = 32;

using SharedSecret = Secret<shared_secret_bytes>;

struct ParameterSet {
    std::string_view name;
    std::size_t r;  ///< The ring is GF(2)[x] / (x^r - 1).
    std::size_t d;  ///< The weight of each half of a secret key.
    std::size_t t;  ///< The weight of an error.

    [[nodiscard]] std::size_t public_key_bytes() const;
    [[nodiscard]] std::size_t secret_key_bytes() const;
    [[nodiscard]] std::size_t ciphertext_bytes() const;
};

/// bikel1, bikel3 and bikel5. The functions below accept no others.
[[nodiscard]] std::span<const ParameterSet> parameter_sets();

/// Throws Error if no set has that name.
[[nodiscard]] const ParameterSet& parameter_set(std::string_view name);

void derive_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                 std::span<const std::uint8_t, seed_bytes> seed);

void generate_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                   const RandomSource& random = system_random);

// Each throws the Error that encapsulate or decapsulate would. The parts of a secret key must agree.
void check_public_key(const ParameterSet& set, ByteView public_key);
void check_secret_key(const ParameterSet& set, ByteView secret_key);
void check_ciphertext(const ParameterSet& set, ByteView ciphertext);

/// Writes a ciphertext and returns its secret.
[[nodiscard]] SharedSecret encapsulate(const ParameterSet& set, ByteSpan ciphertext, ByteView public_key,
                                       const RandomSource& random = system_random);

/// The secret of a ciphertext. One that does not decode gives an unrelated secret, and no sign of failure.
[[nodiscard]] SharedSecret decapsulate(const ParameterSet& set, ByteView ciphertext, ByteView secret_key);

struct KeyState;

/// A secret key that has been checked, with the work done that all decapsulations share. It takes up to 66
/// KB, which copies share, and the last of them wipes. Any number of threads may use it at once.
class PreparedKey {
public:
    PreparedKey(const ParameterSet& set, ByteView secret_key);
    PreparedKey(const PreparedKey&) = default;
    PreparedKey& operator=(const PreparedKey&) = default;
    ~PreparedKey() = default;

    [[nodiscard]] const ParameterSet& set() const;

    /// For the library's own use.
    [[nodiscard]] const KeyState& state() const { return *state_; }

private:
    std::shared_ptr<const KeyState> state_;
};

/// The same secret as from the raw key.
[[nodiscard]] SharedSecret decapsulate(ByteView ciphertext, const PreparedKey& key);

// A batch hashes several exchanges at once. Its ciphertexts lie back to back, and so do their secrets; the
// buffers do not overlap. It may have any length, and is fastest at multiples of 8.

/// Fills both buffers as repeated calls of encapsulate would. It takes the same bytes from `random`, but in
/// fewer and larger calls.
void encapsulate_batch(const ParameterSet& set, ByteSpan secrets, ByteSpan ciphertexts, ByteView public_key,
                       const RandomSource& random = system_random);

/// Writes the secret that decapsulate gives for each ciphertext. Returns, in order, the indices of those with
/// spare bits set, for which decapsulate would throw. They get unrelated secrets, and disturb no others.
[[nodiscard]] std::vector<std::size_t> decapsulate_batch(ByteSpan secrets, ByteView ciphertexts,
                                                         const PreparedKey& key);

}  // namespace lanewise::bike
