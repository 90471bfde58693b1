// The flags of sandy2x, and its verbs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "crypto/curve25519/key_files.hpp"
#include "lanewise/ed25519.hpp"

namespace lanewise::sandy {

struct Options {
    std::string input = "-";
    std::string output = "-";
    std::string key;
    std::string peer;
    std::string signature;
    std::string type;
    std::string target_type;
    std::string format = "pem";
    std::optional<uint64_t> threads;
    bool is_public = false;
    bool is_private = false;
    bool hex = false;
    bool prehash = false;
    bool cofactored = false;
    bool force = false;
    bool quiet = false;

    [[nodiscard]] ed25519::Rule rule() const {
        return cofactored ? ed25519::Rule::cofactored : ed25519::Rule::libsodium;
    }

    /// Throws if the output would destroy one of these, or a secret key.
    void check_paths(const std::vector<std::string>& inputs) const;

    /// Writes a signature or a shared secret, raw or as --hex asks. The output is opened before the work.
    void write_result(bool secret, const std::function<SecretBytes()>& work) const;
};

[[nodiscard]] curve25519::Key read_key_file(const std::string& path, curve25519::WantedKey wanted);

void run_keygen(const Options& options);
void run_pubkey(const Options& options);
void run_convert(const Options& options);
void run_derive(const Options& options);
void run_sign(const Options& options);
void run_verify(const Options& options);
void run_x25519_batch(const Options& options);
void run_verify_batch(const Options& options);

}  // namespace lanewise::sandy
