// Reading key files by name.
#pragma once

#include "lanewise/age.hpp"
#include "support/passphrase.hpp"

namespace lanewise::cli {

[[nodiscard]] std::vector<age::RecipientPtr> read_recipients(const std::string& path);

/// The public halves of the keys in a secret key file.
[[nodiscard]] std::vector<age::RecipientPtr> derive_recipients(const std::string& path,
                                                               const Passphrases& passphrases);

/// The keys of all the files. Protected ones come last, and ask for a passphrase only when they are tried.
[[nodiscard]] std::vector<age::IdentityPtr> read_identities(std::span<const std::string> paths,
                                                            const Passphrases& passphrases);

}  // namespace lanewise::cli
