// Parallel-CFS signatures, FOR RESEARCH ONLY. Assume that they can be forged: see docs/security.md.
//
// Signing is deterministic. No branch or address depends on the secret key; the number of guesses varies,
// but independently of it. Signing and key generation need 160 KiB of stack. Every function throws Error if a
// key or a buffer has a wrong size.
#pragma once

#include "lanewise/mceliece.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::cfs {

inline constexpr std::size_t seed_bytes = 32;

struct ParameterSet {
    std::string_view name;
    mceliece::Code code;

    [[nodiscard]] std::size_t public_key_bytes() const;
    [[nodiscard]] std::size_t secret_key_bytes() const;
    [[nodiscard]] std::size_t signature_bytes() const;
};

/// cfs-20-8, which is the McBits paper's, and the toy cfs-12-6. The functions below accept no others.
[[nodiscard]] std::span<const ParameterSet> parameter_sets();

/// Throws Error if no set has that name.
[[nodiscard]] const ParameterSet& parameter_set(std::string_view name);

void derive_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                 std::span<const std::uint8_t, seed_bytes> seed);

void generate_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                   const RandomSource& random = system_random);

/// The hash of a message, for any set. It cannot be chosen freely, since signing it would then decode any
/// syndrome on demand.
class Digest {
public:
    explicit Digest(ByteView message);

    /// Reads to the end.
    explicit Digest(Source& message);

    [[nodiscard]] ByteView bytes() const { return bytes_; }

private:
    std::array<std::uint8_t, 60> bytes_{};
};

/// Throws Error if this is a secret key whose version is unknown, as that of a later release may be.
void check_format(ByteView secret_key);

/// A loaded secret key. Any number of threads may use it at once.
class Signer {
public:
    /// Throws Error if the key is damaged, or has a later format.
    Signer(const ParameterSet& set, ByteView secret_key);

    [[nodiscard]] Bytes sign(const Digest& digest) const;

private:
    const ParameterSet* set_;
    SecretBytes key_;
};

/// Whether the signature is valid. One of a wrong size is not. This reads only the few thousand bytes of the
/// key that it needs, which suits a mapped file and a single signature.
[[nodiscard]] bool verify(const ParameterSet& set, const Digest& digest, ByteView signature,
                          ByteView public_key);

/// A loaded public key, for many signatures. It takes as much memory as the key does.
class Verifier {
public:
    Verifier(const ParameterSet& set, ByteView public_key);

    [[nodiscard]] bool verify(const Digest& digest, ByteView signature) const;

private:
    const ParameterSet* set_;
    Bytes columns_;
};

}  // namespace lanewise::cfs
