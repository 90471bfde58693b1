// What the schemes on the McBits engine share: checks of their arguments, and the drawing of errors.
#pragma once

#include "crypto/mcbits/kernels.hpp"

namespace lanewise::mcbits {

using mceliece::ParameterSet;

// The first byte of each string that Classic McEliece hashes.
inline constexpr uint8_t tag_reject = 0;
inline constexpr uint8_t tag_accept = 1;
inline constexpr uint8_t tag_confirm = 2;
inline constexpr uint8_t tag_expand = 64;

/// The active back end's. Throws Error if the set is beyond their bounds: anyone can fill one in.
[[nodiscard]] const Kernels& kernels_for(const ParameterSet& set);

[[noreturn]] void fail_padding(const ParameterSet& set, std::string_view what);

[[nodiscard]] bool has_padding(const Code& code, const uint8_t* syndrome);

/// The random bytes that one attempt of FixedWeight takes.
[[nodiscard]] size_t draw_bytes(const Code& code);

/// One such attempt. Returns false, which is public, if the draw must be discarded.
[[nodiscard]] bool try_error(const Kernels& kernels, const Code& code, Word& error, const uint8_t* draw);

/// FixedWeight: a uniformly random word of weight t.
void draw_error(const Kernels& kernels, const Code& code, Word& error, const RandomSource& random);

}  // namespace lanewise::mcbits
