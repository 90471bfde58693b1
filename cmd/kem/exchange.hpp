// encap and decap, for any KEM with secrets of 32 bytes.
#pragma once

#include "raw/raw_tool.hpp"

namespace lanewise::cli {

/// One parameter set. Its functions take whole batches, and may be called on several threads at once.
struct Kem {
    /// Takes only ciphertexts that have passed check_ciphertext.
    using Decapsulate = std::function<void(ByteSpan secrets, ByteView ciphertexts)>;

    KeySizes keys;
    size_t ciphertext_bytes;
    size_t batch_size;
    bool has_padding;  ///< Whether a ciphertext of the right size can be malformed.

    /// The names and ciphertext sizes of the sets that a user may have meant.
    std::vector<std::pair<std::string_view, size_t>> family;

    std::function<void(ByteView)> check_public_key;
    std::function<void(ByteView)> check_ciphertext;
    std::function<void(ByteSpan secrets, ByteSpan ciphertexts, ByteView public_key)> encapsulate;
    std::function<Decapsulate(ByteView secret_key)> load_key;
};

struct ExchangeTool : RawTool {
    std::string ciphertexts;
    std::string secrets;
    std::optional<uint64_t> count;
    std::optional<uint64_t> threads;
    bool json = false;

    /// Adds keygen, encap and decap, and the tool's own flags. The examples use that tool and set. `kem`
    /// gives the set that --set names.
    void declare_exchange(Command tool, const std::string& tool_name, const std::string& example_set,
                          const std::function<void()>& keygen, const std::function<Kem()>& kem);

    void encap(const Kem& kem) const;
    void decap(const Kem& kem) const;
};

}  // namespace lanewise::cli
