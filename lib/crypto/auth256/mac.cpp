#include <algorithm>

#include "base/bits.hpp"
#include "base/ct.hpp"
#include "base/fail.hpp"
#include "base/in_order.hpp"
#include "crypto/auth256/mode.hpp"

namespace lanewise::auth256 {
namespace {

/// More would only wait for memory.
constexpr unsigned max_threads = 32;

/// Whole chunks, which each thread reads into its own cache. This is a stream for InOrder.
class Chunks {
public:
    class Worker {
    public:
        explicit Worker(const Chunks& chunks) : chunks_(chunks) {}

        Digest run(uint64_t index) {
            chunks_.read_(chunks_.offset_ + index * chunk_bytes, buffer_.span());
            chunks_.mode_.add(hasher_, chunks_.position_ + index * chunk_bytes, buffer_.span());
            return hasher_.take();
        }

    private:
        const Chunks& chunks_;
        Hasher hasher_;
        Scratch buffer_{chunk_bytes};
    };

    /// They begin at `offset` for `read`, and at `position` in the message.
    Chunks(Mode& mode, const Mac::ReadAt& read, uint64_t offset, uint64_t position, uint64_t count)
        : mode_(mode), read_(read), offset_(offset), position_(position), count_(count) {}

    std::optional<uint64_t> take() { return taken_ < count_ ? std::optional(taken_++) : std::nullopt; }
    void deliver(const Digest& sum) { mode_.end_chunk(sum); }
    void cancel() {}

private:
    Mode& mode_;
    const Mac::ReadAt& read_;
    uint64_t offset_;
    uint64_t position_;
    uint64_t count_;
    uint64_t taken_ = 0;
};

}  // namespace

class Mac::State {
public:
    explicit State(std::unique_ptr<Mode> mode)
        : mode_(std::move(mode)), block_(Hasher::block_bytes(mode_->layout())) {}

    void update(ByteView piece) {
        const size_t block = block_.span().size();
        while (!piece.empty()) {
            size_t size = 0;
            while (waiting_ == 0 && size + block <= std::min(piece.size(), chunk_room())) {
                size += block;
            }
            if (size != 0) {
                add(piece.first(size));
            } else {
                size = std::min(piece.size(), block - waiting_);
                std::copy_n(piece.begin(), size, block_.data() + waiting_);
                waiting_ += size;
            }
            if (waiting_ == block) {
                add(block_.span());
                waiting_ = 0;
            }
            piece = piece.subspan(size);
        }
    }

    void update(Source& source) {
        // Most inputs are short, and a buffer takes time to wipe.
        for (size_t room = unit_bytes;; room = chunk_bytes) {
            const Scratch buffer(room);
            size_t size = 0;
            do {
                size = source.read(buffer.span());
                update(buffer.span().first(size));
            } while (size != 0 && (size < room || room == chunk_bytes));
            if (size == 0) {
                return;
            }
        }
    }

    void update(uint64_t size, const ReadAt& read, unsigned threads) {
        const uint64_t head =
            mode_->is_seekable() ? std::min(size, (0 - position_ - waiting_) % chunk_bytes) : size;
        const uint64_t count = (size - head) / chunk_bytes;
        update_between(0, head, read);
        if (count != 0) {
            Chunks chunks(*mode_, read, head, position_, count);
            const uint64_t wanted = std::min(threads == 0 ? available_cpus() : threads, max_threads);
            InOrder<Chunks>::run(chunks, static_cast<unsigned>(std::min(wanted, ceil_div(count, 4))));
            position_ += count * chunk_bytes;
        }
        update_between(head + count * chunk_bytes, size, read);
    }

    [[nodiscard]] Digest finish() {
        const uint64_t length = position_ + waiting_;
        size_t padded = 0;
        while (padded <= waiting_) {
            padded += 64 * mode_->layout();
        }
        block_.data()[waiting_] = 1;
        std::fill(block_.data() + waiting_ + 1, block_.data() + padded, 0);
        with_stack_wiped(8192, [&] {
            mode_->add(hasher_, position_, block_.span().first(padded));
            mode_->end_chunk(hasher_.take());
        });
        return mode_->finish(length);
    }

private:
    [[nodiscard]] size_t chunk_room() const { return chunk_units * block_.span().size() - in_chunk_; }

    void add(ByteView blocks) {
        mode_->add(hasher_, position_, blocks);
        position_ += blocks.size();
        in_chunk_ += blocks.size();
        if (chunk_room() == 0) {
            mode_->end_chunk(hasher_.take());
            in_chunk_ = 0;
        }
    }

    void update_between(uint64_t begin, uint64_t end, const ReadAt& read) {
        const Scratch buffer(std::min<uint64_t>(end - begin, chunk_bytes));
        for (; begin < end; begin += chunk_bytes) {
            const ByteSpan piece = buffer.span().first(std::min<uint64_t>(end - begin, chunk_bytes));
            read(begin, piece);
            update(piece);
        }
    }

    std::unique_ptr<Mode> mode_;
    Hasher hasher_;
    Scratch block_;
    size_t waiting_ = 0;  // The bytes in `block_`, which follow those before `position_`.
    uint64_t position_ = 0;
    size_t in_chunk_ = 0;
};

Mac Mac::file(const FileKey& key, const Nonce& nonce) {
    return Mac(std::make_unique<State>(file_mode(key.expanded_, nonce)));
}

Mac Mac::wegman_carter(KeyView key, const Nonce& nonce) {
    return Mac(std::make_unique<State>(wegman_carter_mode(key, nonce)));
}

Mac Mac::raw(Source& key, size_t layout, ByteView pad) {
    return Mac(std::make_unique<State>(raw_mode(key, layout, pad)));
}

Mac::Mac(std::unique_ptr<State> state) : state_(std::move(state)) {}
Mac::Mac(Mac&& other) noexcept = default;
Mac& Mac::operator=(Mac&& other) noexcept = default;
Mac::~Mac() = default;

/// The state is put back only after a success, so no tag can cover part of a piece.
std::unique_ptr<Mac::State> Mac::take() {
    if (!state_) {
        fail(Fault::bad_input, "this Mac has already ended");
    }
    return std::move(state_);
}

Mac& Mac::update(ByteView piece) {
    std::unique_ptr<State> state = take();
    state->update(piece);
    state_ = std::move(state);
    return *this;
}

Mac& Mac::update(Source& source) {
    std::unique_ptr<State> state = take();
    state->update(source);
    state_ = std::move(state);
    return *this;
}

Mac& Mac::update(uint64_t size, const ReadAt& read, unsigned threads) {
    std::unique_ptr<State> state = take();
    state->update(size, read, threads);
    state_ = std::move(state);
    return *this;
}

Tag Mac::finish() {
    Tag tag{};
    std::ranges::copy(take()->finish(), tag.begin());
    return ct::declassified(tag);  // It is sent in the clear.
}

bool Mac::verify(const Tag& claimed) {
    // The verdict shows in what the caller does next.
    return ct::declassified(ct::equal_mask(take()->finish().data(), claimed.data(), tag_bytes)) != 0;
}

}  // namespace lanewise::auth256
