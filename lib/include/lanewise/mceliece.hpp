// The Classic McEliece KEM, all 20 parameter sets, in the standard encodings.
//
// Time and memory addresses do not depend on secrets. Read docs/security.md before relying on this KEM alone.
// Every function throws Error if a buffer does not have the size that the set gives for it.
#pragma once

#include "lanewise/bytes.hpp"
#include "lanewise/random.hpp"

namespace lanewise::mceliece {

inline constexpr std::size_t seed_bytes = 32;
inline constexpr std::size_t shared_secret_bytes = 32;

using SharedSecret = Secret<shared_secret_bytes>;

/// The shape of a binary Goppa code.
struct Code {
    std::size_t m;  ///< The field has 2^m elements.
    std::size_t n;  ///< The length.
    std::size_t t;  ///< The number of errors that it corrects.

    /// Key generation works modulo y^t + constant + the sum of y^e over the nonzero exponents e.
    std::uint16_t constant;
    std::uint8_t exponents[3];
};

struct ParameterSet {
    std::string_view name;
    Code code;
    bool semi_systematic;         ///< "f": faster key generation, with the same formats.
    bool plaintext_confirmation;  ///< "pc": 32 more bytes in a ciphertext.

    [[nodiscard]] std::size_t public_key_bytes() const;
    [[nodiscard]] std::size_t secret_key_bytes() const;
    [[nodiscard]] std::size_t ciphertext_bytes() const;
};

/// The standard sets. The functions below also take the research sets of mcbits_paper.hpp, though no standard
/// defines a KEM on those.
[[nodiscard]] std::span<const ParameterSet> parameter_sets();

/// The set with a name such as "mceliece6688128f". Throws Error if there is none.
[[nodiscard]] const ParameterSet& parameter_set(std::string_view name);

/// The key pair that the standard derives from `seed`.
void derive_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                 std::span<const std::uint8_t, seed_bytes> seed);

void generate_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                   const RandomSource& random = system_random);

/// Throws Error if `public_key` has a wrong size or set padding bits, as encapsulate would.
void check_public_key(const ParameterSet& set, ByteView public_key);

/// Throws Error if `ciphertext` has a wrong size or set padding bits, as decapsulate would.
void check_ciphertext(const ParameterSet& set, ByteView ciphertext);

/// Writes a ciphertext and returns its secret.
[[nodiscard]] SharedSecret encapsulate(const ParameterSet& set, ByteSpan ciphertext, ByteView public_key,
                                       const RandomSource& random = system_random);

/// The secret of a ciphertext. One that does not decode gives an unrelated secret, and no sign of failure.
[[nodiscard]] SharedSecret decapsulate(const ParameterSet& set, ByteView ciphertext, ByteView secret_key);

struct KeyState;

/// A secret key with the work done that all decapsulations share, which pays from the second one on. It takes
/// up to 28 KB for a standard set, which copies share, and the last of them wipes. Any number of threads may
/// use it at once.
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

// In a batch, ciphertexts lie back to back, and so do their secrets; the buffers do not overlap. It may have
// any length. It runs on the calling thread, in under 3 MiB of working memory and 160 KiB of stack.

/// Batches are fastest when their length is a multiple of this, which depends on the back end.
[[nodiscard]] std::size_t batch_size();

/// Fills both buffers as repeated calls of encapsulate would. It takes the same bytes from `random`, but in
/// fewer and larger calls.
void encapsulate_batch(const ParameterSet& set, ByteSpan secrets, ByteSpan ciphertexts, ByteView public_key,
                       const RandomSource& random = system_random);

/// Writes the secret that decapsulate gives for each ciphertext. Returns, in order, the indices of those with
/// set padding bits, for which decapsulate would throw. They get unrelated secrets, and disturb no others.
[[nodiscard]] std::vector<std::size_t> decapsulate_batch(ByteSpan secrets, ByteView ciphertexts,
                                                         const PreparedKey& key);

/// The same with a key for each ciphertext. Their sets may differ in "f" alone. Which keys are the same is
/// not hidden: a run of batch_size() ciphertexts under one key is faster.
[[nodiscard]] std::vector<std::size_t> decapsulate_batch(ByteSpan secrets, ByteView ciphertexts,
                                                         std::span<const PreparedKey* const> keys);

}  // namespace lanewise::mceliece
