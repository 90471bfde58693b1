// The header of an age file: its stanzas, and the MAC that binds them to the file key.
#pragma once

#include "io/buffered_reader.hpp"
#include "lanewise/age.hpp"

namespace lanewise::age {

inline constexpr std::string_view version_line = "age-encryption.org/v1";

// For reading and writing alike. They are also the limits of age 1.3.
inline constexpr size_t max_header_bytes = size_t{2} << 20;
inline constexpr size_t max_stanzas = 1024;

/// The protection that all the recipients give. Throws Error unless they may share a file.
Protection common_protection(std::span<const RecipientPtr> recipients);

[[nodiscard]] SecretBytes make_header(const FileKey& key, std::span<const RecipientPtr> recipients,
                                      const RandomSource& random);

class Header {
public:
    /// Reads the whole header and no more. Throws Error if it is malformed or over the limits.
    explicit Header(io::BufferedReader& in);

    [[nodiscard]] const std::vector<Stanza>& stanzas() const { return stanzas_; }
    [[nodiscard]] size_t size() const { return size_; }

    /// The file key, checked against the MAC. Throws Error if no identity finds it.
    [[nodiscard]] FileKey unlock(std::span<const IdentityPtr> identities) const;

private:
    [[noreturn]] void fail_no_match(std::span<const IdentityPtr> identities) const;

    std::vector<Stanza> stanzas_;
    Bytes authenticated_;
    SecretBytes mac_;
    size_t size_ = 0;
};

}  // namespace lanewise::age
