// libmceliece as a peer, if the build found it.
#pragma once

#include <optional>
#include <string_view>

namespace lanewise::bench {

struct Libmceliece {
    void (*keypair)(unsigned char* public_key, unsigned char* secret_key);
    int (*enc)(unsigned char* ciphertext, unsigned char* secret, const unsigned char* public_key);
    int (*dec)(unsigned char* secret, const unsigned char* ciphertext, const unsigned char* secret_key);
};

[[nodiscard]] std::optional<Libmceliece> find_libmceliece(std::string_view set);

}  // namespace lanewise::bench
