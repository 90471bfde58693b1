#include <algorithm>

#include "base/bits.hpp"
#include "base/fail.hpp"
#include "base/sodium.hpp"
#include "crypto/aead/aead.hpp"
#include "crypto/auth256/mode.hpp"
#include "io/input_file.hpp"

namespace lanewise::auth256 {
namespace {

class Blake2b {
public:
    Blake2b(KeyView key, size_t digest_bytes) {
        require_sodium();
        crypto_generichash_init(&state_, key.data(), key.size(), digest_bytes);
    }
    Blake2b(const Blake2b&) = delete;
    Blake2b& operator=(const Blake2b&) = delete;
    ~Blake2b() { wipe_objects(state_); }

    Blake2b& update(ByteView data) {
        crypto_generichash_update(&state_, data.data(), data.size());
        return *this;
    }

    template <size_t N>
    [[nodiscard]] Secret<N> finish() {
        Secret<N> digest;
        crypto_generichash_final(&state_, digest.data(), N);
        return digest;
    }

private:
    crypto_generichash_state state_{};
};

}  // namespace

struct FileKey::Expanded {
    Scratch hash_key{chunk_bytes};
    Secret<32> final_key;
};

FileKey::FileKey(KeyView key) {
    const Secret<64> both = Blake2b(key, 64).update(as_bytes("auth256 file")).finish<64>();
    const auto expanded = std::make_shared<Expanded>();
    aead::keystream(expanded->hash_key.span(), aead::Key(both.span().first<32>()), 0);
    expanded->final_key = Secret<32>(both.span().last<32>());
    expanded_ = expanded;
}

namespace {

/// Every chunk has the same key, so their sums must stay secret. A PRF hides them.
class FileMode : public Mode {
public:
    FileMode(std::shared_ptr<const FileKey::Expanded> key, const Nonce& nonce)
        : prf_(key->final_key.span(), tag_bytes), key_(std::move(key)), nonce_(nonce) {}

    void add(Hasher& hasher, uint64_t position, ByteView blocks) const override {
        hasher.add(blocks, key_->hash_key.data() + position % chunk_bytes);
    }

    void end_chunk(const Digest& sum) override { prf_.update(sum); }

    Digest finish(uint64_t message_bytes) override {
        std::array<uint8_t, 8> length{};
        store(length.data(), message_bytes);
        return prf_.update(length).update(nonce_).finish<tag_bytes>();
    }

private:
    Blake2b prf_;
    std::shared_ptr<const FileKey::Expanded> key_;
    Nonce nonce_;
};

/// The tag is the pad plus all sums.
class PaddedMode : public Mode {
public:
    void end_chunk(const Digest& sum) override {
        std::ranges::transform(total_, sum, total_.begin(), std::bit_xor());
    }
    Digest finish(uint64_t /*message_bytes*/) override { return std::move(total_); }

private:
    Digest total_;
};

class WegmanCarterMode : public PaddedMode {
public:
    WegmanCarterMode(KeyView key, const Nonce& nonce)
        : key_(Blake2b(key, 32).update(as_bytes("auth256 wc")).update(nonce).finish<32>()) {
        Digest pad;
        aead::keystream(pad.span(), key_, 0);
        PaddedMode::end_chunk(pad);
    }

    void add(Hasher& hasher, uint64_t position, ByteView blocks) const override {
        for (size_t done = 0; done < blocks.size(); done += unit_bytes) {
            aead::keystream(hasher.spare(), key_, 1 + (position + done) / 64);
            hasher.add(blocks.subspan(done, unit_bytes), hasher.spare().data());
        }
    }

private:
    aead::Key key_;
};

class RawMode : public PaddedMode {
public:
    RawMode(Source& key, size_t layout, ByteView pad)
        : key_(key), layout_(layout), block_(Hasher::block_bytes(layout)) {
        if (!pad.empty()) {
            PaddedMode::end_chunk(Digest(pad.first<tag_bytes>()));
        }
    }

    [[nodiscard]] size_t layout() const override { return layout_; }
    [[nodiscard]] bool is_seekable() const override { return false; }

    void add(Hasher& hasher, uint64_t position, ByteView blocks) const override {
        for (size_t done = 0; done < blocks.size(); done += block_.span().size()) {
            const ByteSpan key = block_.span().first(std::min(block_.span().size(), blocks.size() - done));
            if (const size_t size = io::read_fully(key_, key); size < key.size()) {
                fail(Fault::bad_input,
                     "the raw key has only {} bytes; it needs one more than the message, rounded up to a "
                     "multiple of {}",
                     position + done + size, 64 * layout_);
            }
            hasher.add(blocks.subspan(done, key.size()), key.data(), layout_);
        }
    }

private:
    Source& key_;
    size_t layout_;
    Scratch block_;
};

}  // namespace

std::unique_ptr<Mode> file_mode(std::shared_ptr<const FileKey::Expanded> key, const Nonce& nonce) {
    return std::make_unique<FileMode>(std::move(key), nonce);
}

std::unique_ptr<Mode> wegman_carter_mode(KeyView key, const Nonce& nonce) {
    return std::make_unique<WegmanCarterMode>(key, nonce);
}

std::unique_ptr<Mode> raw_mode(Source& key, size_t layout, ByteView pad) {
    if (layout < 1 || layout > max_layout) {
        fail(Fault::bad_input, "a layout is from 1 to {}, not {}", max_layout, layout);
    }
    if (!pad.empty() && pad.size() != tag_bytes) {
        fail(Fault::bad_input, "a pad has {} bytes, not {}", tag_bytes, pad.size());
    }
    return std::make_unique<RawMode>(key, layout, pad);
}

}  // namespace lanewise::auth256
