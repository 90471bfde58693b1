// The McBits paper's 15 parameter sets and its public-key encryption, FOR RESEARCH ONLY. They are there to
// reproduce the paper's figures; several are far too small to be secure. To keep a secret, use age.hpp.
//
// Keys are made by mceliece::generate_keys or derive_keys. Time and memory addresses do not depend on
// secrets. Every function throws Error if a buffer has a wrong size, or if padding bits are set.
#pragma once

#include "lanewise/mceliece.hpp"

namespace lanewise::mcbits_paper {

using mceliece::ParameterSet;

[[nodiscard]] std::span<const ParameterSet> parameter_sets();

/// The set with a name such as "mcbits-12-4096-41", which gives m, n and t. Throws Error if there is none.
[[nodiscard]] const ParameterSet& parameter_set(std::string_view name);

/// How much longer a sealed message is than the plain one.
[[nodiscard]] std::size_t overhead_bytes(const ParameterSet& set);

/// Encrypts. `message` may be the end of `sealed`, but may not overlap it otherwise.
void seal(const ParameterSet& set, ByteSpan sealed, ByteView message, ByteView public_key,
          const RandomSource& random = system_random);

/// Decrypts, with the same rule for overlap. Throws Error with Fault::rejected, and writes nothing, if the
/// key is wrong or anything was changed.
void open(const ParameterSet& set, ByteSpan message, ByteView sealed, ByteView secret_key);

}  // namespace lanewise::mcbits_paper
