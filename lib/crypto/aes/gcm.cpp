// GCM as SP 800-38D has it. Algorithm 3 of Schwabe's thesis differs, and is insecure as printed: it encrypts
// its first block with the counter that masks the tag.
#include <algorithm>

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "crypto/aes/key.hpp"

namespace lanewise::aes {
namespace {

/// Where cipher and hash are two passes, they take turns on pieces that stay in the cache.
constexpr size_t piece_bytes = size_t{64} << 10;

constexpr size_t usual_nonce_bytes = 12;

void store_lengths(uint8_t* block, uint64_t first, uint64_t second) {
    store(block, __builtin_bswap64(8 * first));
    store(block + 8, __builtin_bswap64(8 * second));
}

Start start_of(const std::array<uint8_t, block_bytes>& block, bool is_public) {
    Start start = {{}, is_public};
    store(start.block, block);
    return start;
}

}  // namespace

Gcm::Gcm(ByteView key, Implementation implementation, size_t tag_bytes)
    : Gcm(key, engine_of(implementation), tag_bytes) {}

Gcm::Gcm(ByteView key, const Engine& engine, size_t tag_bytes)
    : key_(std::make_shared<ExpandedKey>(engine, key, true)), tag_bytes_(tag_bytes) {
    if (tag_bytes != 4 && tag_bytes != 8 && (tag_bytes < 12 || tag_bytes > block_bytes)) {
        fail(Fault::bad_input, "a tag of GCM has 12 to 16 bytes, or 4 or 8, not {}", tag_bytes);
    }
}

void Gcm::seal(ByteSpan out, ByteView nonce, ByteView associated, ByteView plaintext) const {
    check_output(out, plaintext.size() + tag_bytes_);
    GcmMessage message(*this, nonce);
    message.associate(associated);
    message.encrypt(out.first(plaintext.size()), plaintext);
    std::copy_n(message.tag().begin(), tag_bytes_, &out[plaintext.size()]);
    ct::declassify(out.data(), out.size());  // It is sent in the clear.
}

bool Gcm::open(ByteSpan out, ByteView nonce, ByteView associated, ByteView sealed) const {
    if (sealed.size() < tag_bytes_) {
        fail(Fault::bad_input, "a sealed message has at least {} bytes, not {}", tag_bytes_, sealed.size());
    }
    GcmMessage message(*this, nonce);
    message.associate(associated);
    message.decrypt_unverified(out, sealed.first(sealed.size() - tag_bytes_));
    const bool valid = message.verify(sealed.last(tag_bytes_));
    if (!valid) {
        wipe(out.data(), out.size());
    }
    return valid;
}

GcmMessage::GcmMessage(const Gcm& gcm, ByteView nonce)
    : gcm_(&gcm), public_counter_(nonce.size() == usual_nonce_bytes) {
    if (nonce.empty()) {
        fail(Fault::bad_input, "a nonce of GCM cannot be empty");
    }
    if (public_counter_) {
        std::copy_n(nonce.begin(), usual_nonce_bytes, first_counter_.begin());
        first_counter_.back() = 1;
        return;
    }
    absorb(nonce);
    first_counter_ = closed_hash(0, nonce.size());
    hash_ = pending_ = {};
    pending_bytes_ = 0;
}

GcmMessage::~GcmMessage() {
    wipe_objects(first_counter_, hash_);
}

void GcmMessage::absorb(ByteView data) {
    const ExpandedKey& key = *gcm_->key_;
    if (pending_bytes_ != 0) {
        const size_t size = std::min(data.size(), block_bytes - pending_bytes_);
        std::copy_n(data.begin(), size, pending_.begin() + pending_bytes_);
        data = data.subspan(size);
        pending_bytes_ += size;
        if (pending_bytes_ < block_bytes) {
            return;
        }
        end_block();
    }
    if (data.size() >= block_bytes) {
        key.engine().hash(key.powers(), hash_.data(), data.data(), data.size() / block_bytes);
    }
    pending_bytes_ = data.size() % block_bytes;
    std::ranges::copy(data.last(pending_bytes_), pending_.begin());
}

void GcmMessage::end_block() {
    if (std::exchange(pending_bytes_, 0) != 0) {
        gcm_->key_->engine().hash(gcm_->key_->powers(), hash_.data(), pending_.data(), 1);
        pending_ = {};
    }
}

GcmMessage::Block GcmMessage::closed_hash(uint64_t first_length, uint64_t second_length) const {
    std::array<uint8_t, 2 * block_bytes> last{};
    store(last.data(), pending_);
    store_lengths(&last[block_bytes], first_length, second_length);
    const size_t blocks = pending_bytes_ == 0 ? 1 : 2;
    Block hash = hash_;
    gcm_->key_->engine().hash(gcm_->key_->powers(), hash.data(), &last[(2 - blocks) * block_bytes], blocks);
    return hash;
}

void GcmMessage::associate(ByteView data) {
    if (text_bytes_) {
        fail(Fault::bad_input, "the associated data of GCM must come before the text");
    }
    absorb(data);
    associated_bytes_ += data.size();
}

uint64_t GcmMessage::count_text(size_t size) {
    const uint64_t before = text_bytes_.value_or(0);
    if (size > Gcm::max_message_bytes - before) {
        fail(Fault::bad_input, "a message of GCM has at most {} bytes, which is 64 GiB less 32",
             Gcm::max_message_bytes);
    }
    if (!text_bytes_) {
        end_block();
    }
    text_bytes_ = before + size;
    return before;
}

void GcmMessage::transform(ByteSpan out, ByteView in, bool sealing) {
    check_output(out, in.size());
    const ExpandedKey& key = *gcm_->key_;
    const Engine::Fused fused = sealing ? key.engine().seal : key.engine().open;
    const Start start = advanced(start_of(first_counter_, public_counter_), 1);
    uint64_t offset = count_text(in.size());
    const auto skip = [&](size_t size) {
        out = out.subspan(size);
        in = in.subspan(size);
        offset += size;
    };
    const auto in_two_passes = [&](size_t size) {
        if (!sealing) {
            absorb(in.first(size));
        }
        key.apply(out.first(size), start, offset, in.first(size));
        if (sealing) {
            absorb(out.first(size));
        }
        skip(size);
    };
    if (pending_bytes_ != 0) {
        in_two_passes(std::min(in.size(), block_bytes - pending_bytes_));
    }
    if (fused != nullptr) {
        skip(fused(key.cipher(), key.powers(), advanced(start, offset / block_bytes), hash_.data(),
                   out.data(), in.data(), in.size()));
    }
    while (!in.empty()) {
        in_two_passes(std::min(in.size(), piece_bytes));
    }
}

void GcmMessage::encrypt(ByteSpan out, ByteView plaintext) {
    transform(out, plaintext, true);
}

void GcmMessage::decrypt_unverified(ByteSpan out, ByteView ciphertext) {
    transform(out, ciphertext, false);
}

void GcmMessage::authenticate(ByteView ciphertext) {
    (void)count_text(ciphertext.size());
    absorb(ciphertext);
}

Secret<block_bytes> GcmMessage::tag() const {
    Secret<block_bytes> result(closed_hash(associated_bytes_, text_bytes_.value_or(0)));
    gcm_->key_->apply(result.span(), start_of(first_counter_, public_counter_), 0, result.span());
    return result;
}

bool GcmMessage::verify(ByteView claimed) const {
    // The verdict shows in what the caller does next.
    return claimed.size() == gcm_->tag_bytes_ &&
           ct::declassified(ct::equal_mask(tag().data(), claimed.data(), claimed.size())) != 0;
}

}  // namespace lanewise::aes
