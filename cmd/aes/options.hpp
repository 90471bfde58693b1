// What ct-aes has been asked to do.
#pragma once

#include "lanewise/aes.hpp"
#include "support/passphrase.hpp"

namespace lanewise::cli {

/// It stays in the L2 cache from the read to the write.
inline constexpr size_t aes_piece_bytes = size_t{256} << 10;

struct AesOptions {
    std::string input = "-";
    std::string output = "-";
    std::string key_file;
    std::string iv;
    std::string implementation_name;
    std::optional<uint64_t> bits;
    bool force = false;
    bool quiet = false;

    bool with_passphrase = false;
    bool decrypt = false;
    Passphrases passphrases;
    std::optional<uint64_t> iterations;

    std::string aad_file;
    std::optional<uint64_t> tag_bytes;

    [[nodiscard]] aes::Implementation implementation() const;

    /// Of a key that we make.
    [[nodiscard]] size_t key_bytes() const;

    [[nodiscard]] SecretBytes read_key() const;

    /// Throws if the output would destroy an input or a key, or standard input is wanted twice.
    void check_paths() const;

    // Call these last, so that a failure has only its own line.
    void warn(std::string_view message) const;
    void warn_if_leaky() const;
};

void run_ctr(AesOptions& options);
void run_gcm_seal(const AesOptions& options);
void run_gcm_open(const AesOptions& options);

}  // namespace lanewise::cli
