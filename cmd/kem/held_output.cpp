#include "kem/held_output.hpp"

#include "base/append.hpp"

namespace lanewise::cli {
namespace {

constexpr int patience_ms = 1000;
constexpr size_t piece_bytes = size_t{64} << 10;
constexpr size_t max_pieces = 256;

}  // namespace

size_t HeldOutput::read(ByteSpan out) {
    // A writer that is slow to start is not waiting for us.
    if (std::exchange(started_, true) && holding_ && !in_.wait(patience_ms)) {
        release();
    }
    return in_.read(out);
}

void HeldOutput::write(ByteView data) {
    const std::lock_guard lock(mutex_);
    while (holding_ && !data.empty()) {
        if (pieces_.empty() || pieces_.back().size() == piece_bytes) {
            if (pieces_.size() == max_pieces) {
                break;
            }
            pieces_.emplace_back().reserve(piece_bytes);
        }
        const size_t size = std::min(data.size(), piece_bytes - pieces_.back().size());
        append(pieces_.back(), data.first(size));
        data = data.subspan(size);
    }
    if (!data.empty()) {
        write_held();
        out_.write(data);
    }
}

void HeldOutput::release() {
    const std::lock_guard lock(mutex_);
    write_held();
}

void HeldOutput::write_held() {
    holding_ = false;
    for (const SecretBytes& piece : std::exchange(pieces_, {})) {
        out_.write(piece);
    }
}

}  // namespace lanewise::cli
