// AES in counter mode (SP 800-38A) and in Galois/Counter Mode (SP 800-38D), with keys of 16, 24 or 32 bytes.
//
// An output may be the very same bytes as its input, but must not otherwise overlap it. Any number of threads
// may share a Ctr or a Gcm.
#pragma once

#include <optional>

#include "lanewise/bytes.hpp"

namespace lanewise::aes {

inline constexpr std::size_t block_bytes = 16;

/// All give the same bytes. Each uses vectors up to the width of the active back end.
enum class Implementation {
    vaes,       ///< VAES and VPCLMULQDQ. It needs the back end avx2 or avx512.
    aesni,      ///< AES-NI and PCLMULQDQ.
    bitsliced,  ///< Constant-time software, for any CPU.
    table,      ///< It LEAKS the key through the cache, and is only for benchmarks.
    armv8,      ///< Arm's AES and PMULL instructions. It needs the back end neon.
};

[[nodiscard]] std::string_view to_string(Implementation implementation);

/// Those that this CPU can run with the active back end, fastest first, and `table` last.
[[nodiscard]] std::vector<Implementation> available_implementations();

/// The available one of that name. Throws Error if there is none.
[[nodiscard]] Implementation parse_implementation(std::string_view name);

/// The first that is available. It is never `table`.
[[nodiscard]] Implementation default_implementation();

// The library's own.
struct Engine;
class ExpandedKey;

/// It does not authenticate, and one key must never meet the same counter twice.
class Ctr {
public:
    /// Throws Error if the key has another length, or the implementation is not available.
    explicit Ctr(ByteView key, Implementation implementation = default_implementation());
    Ctr(ByteView key, const Engine& engine);

    /// Encrypts or decrypts the part of a message that begins at byte `offset`. The counter is the IV as a
    /// big-endian number of 128 bits, and time may depend on it. Throws Error if the sizes differ.
    void apply(ByteSpan out, std::span<const std::uint8_t, block_bytes> iv, ByteView in,
               std::uint64_t offset = 0) const;

private:
    std::shared_ptr<const ExpandedKey> key_;
};

/// A nonce has any length but 0, and best 12 bytes. One key must never seal twice under the same nonce.
class Gcm {
public:
    static constexpr std::uint64_t max_message_bytes = (std::uint64_t{1} << 36) - 32;

    /// As for Ctr. A tag has 12 to 16 bytes, or under the limits of the standard's appendix C, 4 or 8.
    explicit Gcm(ByteView key, Implementation implementation = default_implementation(),
                 std::size_t tag_bytes = block_bytes);
    Gcm(ByteView key, const Engine& engine, std::size_t tag_bytes);

    [[nodiscard]] std::size_t tag_bytes() const { return tag_bytes_; }

    /// Writes the ciphertext and then the tag. Throws Error unless `out` has exactly their size.
    void seal(ByteSpan out, ByteView nonce, ByteView associated, ByteView plaintext) const;

    /// The reverse. If the tag is wrong, it returns false and leaves zeros.
    [[nodiscard]] bool open(ByteSpan out, ByteView nonce, ByteView associated, ByteView sealed) const;

private:
    friend class GcmMessage;

    std::shared_ptr<const ExpandedKey> key_;
    std::size_t tag_bytes_;
};

/// One message in pieces of any size: first the associated data, and then the text. A call throws Error if it
/// is out of that order, if its sizes differ, or if the text would pass Gcm::max_message_bytes.
class GcmMessage {
public:
    /// The Gcm must outlive it.
    GcmMessage(const Gcm& gcm, ByteView nonce);
    GcmMessage(const Gcm&& gcm, ByteView nonce) = delete;
    GcmMessage(const GcmMessage&) = default;
    GcmMessage& operator=(const GcmMessage&) = default;
    ~GcmMessage();

    void associate(ByteView data);
    void encrypt(ByteSpan out, ByteView plaintext);

    /// Nothing may act on the output before `verify` has returned true.
    void decrypt_unverified(ByteSpan out, ByteView ciphertext);

    /// The same without any output.
    void authenticate(ByteView ciphertext);

    /// The whole tag of all so far, of which Gcm::tag_bytes are sent. Reveal only one for each nonce.
    [[nodiscard]] Secret<block_bytes> tag() const;

    /// In constant time. A tag of any other size than Gcm::tag_bytes is wrong.
    [[nodiscard]] bool verify(ByteView claimed) const;

private:
    using Block = std::array<std::uint8_t, block_bytes>;

    void absorb(ByteView data);
    void end_block();
    [[nodiscard]] Block closed_hash(std::uint64_t first_length, std::uint64_t second_length) const;
    [[nodiscard]] std::uint64_t count_text(std::size_t size);
    void transform(ByteSpan out, ByteView in, bool sealing);

    const Gcm* gcm_;
    bool public_counter_;
    Block first_counter_{};
    Block hash_{};
    Block pending_{};  // The start of a block that is not yet hashed, and zeros.
    std::size_t pending_bytes_ = 0;
    std::uint64_t associated_bytes_ = 0;
    std::optional<std::uint64_t> text_bytes_;
};

}  // namespace lanewise::aes
