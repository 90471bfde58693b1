// Where the key of Hash256 comes from, and how its sums become a tag.
#pragma once

#include "crypto/auth256/hasher.hpp"
#include "lanewise/auth256.hpp"

namespace lanewise::auth256 {

inline constexpr size_t chunk_units = 16;
inline constexpr size_t chunk_bytes = chunk_units * unit_bytes;

/// The padded message is cut into chunks of `chunk_units` blocks, and each chunk has a sum of its own.
class Mode {
public:
    Mode() = default;
    Mode(const Mode&) = delete;
    Mode& operator=(const Mode&) = delete;
    virtual ~Mode() = default;

    [[nodiscard]] virtual size_t layout() const { return 256; }

    /// Whether `add` may be called in any order, and by several threads.
    [[nodiscard]] virtual bool is_seekable() const { return true; }

    /// Whole blocks of one chunk, from that byte of the padded message on. Its last block may be short.
    virtual void add(Hasher& hasher, uint64_t position, ByteView blocks) const = 0;

    /// In the order of the chunks.
    virtual void end_chunk(const Digest& sum) = 0;

    [[nodiscard]] virtual Digest finish(uint64_t message_bytes) = 0;
};

[[nodiscard]] std::unique_ptr<Mode> file_mode(std::shared_ptr<const FileKey::Expanded> key,
                                              const Nonce& nonce);
[[nodiscard]] std::unique_ptr<Mode> wegman_carter_mode(KeyView key, const Nonce& nonce);
[[nodiscard]] std::unique_ptr<Mode> raw_mode(Source& key, size_t layout, ByteView pad);

}  // namespace lanewise::auth256
