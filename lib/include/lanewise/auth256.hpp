// Auth256, the 256-bit MAC of Bernstein and Chou, and two ways to use it with a short key. auth256(1) defines
// all three. They have had no outside review. Time depends on lengths only.
#pragma once

#include <functional>

#include "lanewise/stream.hpp"

namespace lanewise::auth256 {

inline constexpr std::size_t key_bytes = 32;
inline constexpr std::size_t tag_bytes = 32;
inline constexpr std::size_t nonce_bytes = 24;
inline constexpr std::size_t max_layout = 4096;

using KeyView = std::span<const std::uint8_t, key_bytes>;
using Tag = std::array<std::uint8_t, tag_bytes>;
using Nonce = std::array<std::uint8_t, nonce_bytes>;

/// A key of the mode `file`, expanded to 256 KiB once for any number of messages and threads.
class FileKey {
public:
    explicit FileKey(KeyView key);

    struct Expanded;

private:
    friend class Mac;

    std::shared_ptr<const Expanded> expanded_;
};

/// The tag of one message, which comes in pieces of any size. After `finish`, `verify` or an exception, every
/// call throws Error.
class Mac {
public:
    /// Fills its buffer from that offset of a message, or throws. Several threads may call it at once.
    using ReadAt = std::function<void(std::uint64_t offset, ByteSpan buffer)>;

    /// The nonce may repeat.
    [[nodiscard]] static Mac file(const FileKey& key, const Nonce& nonce = {});

    /// One key must never tag two messages under the same nonce.
    [[nodiscard]] static Mac wegman_carter(KeyView key, const Nonce& nonce);

    /// Hash256 plus a pad of 32 bytes, which must never be used again. Without a pad the result is as secret
    /// as the key. The key, which must outlive the Mac, is read as far as the padded message goes: to the
    /// next multiple of 64 * layout bytes. If it ends before, a call throws Error.
    [[nodiscard]] static Mac raw(Source& key, std::size_t layout = 256, ByteView pad = {});

    Mac(Mac&& other) noexcept;
    Mac& operator=(Mac&& other) noexcept;
    ~Mac();

    Mac& update(ByteView piece);

    /// All that is left of the source.
    Mac& update(Source& source);

    /// A piece of that size, on up to so many threads, or with 0 on one for each CPU. `raw` uses only one.
    Mac& update(std::uint64_t size, const ReadAt& read, unsigned threads);

    [[nodiscard]] Tag finish();

    /// Finishes, and compares in constant time.
    [[nodiscard]] bool verify(const Tag& claimed);

    class State;

private:
    explicit Mac(std::unique_ptr<State> state);

    [[nodiscard]] std::unique_ptr<State> take();

    std::unique_ptr<State> state_;
};

}  // namespace lanewise::auth256
