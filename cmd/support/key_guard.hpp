// Keeps a slip of -o from destroying a secret key.
#pragma once

#include <string>

namespace lanewise::cli {

/// How a file of simplest-ot's keys begins.
inline constexpr std::string_view ot_keys_opening = R"({"format":"lanewise-ot-keys/)";

/// Bare keys of 32 bytes look like any other file, so only the tools of Curve25519 suspect them.
enum class BareKeys { ignored, suspected };

/// Unless `force` is set, throws if `path` is a regular file that looks like a secret key of any of the
/// tools.
void refuse_replacing_secret_key(const std::string& path, bool force, BareKeys bare = BareKeys::ignored);

}  // namespace lanewise::cli
