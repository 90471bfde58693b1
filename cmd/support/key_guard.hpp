// Keeps a slip of -o from destroying a secret key.
#pragma once

#include <string>

namespace lanewise::cli {

/// Unless `force` is set, throws if `path` is a regular file that looks like a secret key of any of the
/// tools.
void refuse_replacing_secret_key(const std::string& path, bool force);

}  // namespace lanewise::cli
