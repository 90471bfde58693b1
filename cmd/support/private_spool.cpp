#include "support/private_spool.hpp"

#include <functional>

#include "io/input_file.hpp"
#include "lanewise/random.hpp"

namespace lanewise::cli {

PrivateSpool::PrivateSpool() {
    system_random(key_);
}

ByteSpan PrivateSpool::pad(uint64_t offset, size_t size) {
    pad_.resize(offset % 64 + size);
    aead::keystream(pad_, key_, offset / 64);
    return ByteSpan(pad_).last(size);
}

void PrivateSpool::write(ByteView data) {
    const ByteSpan hidden = pad(size_, data.size());
    std::ranges::transform(data, hidden, hidden.begin(), std::bit_xor<uint8_t>());
    spool_.write(hidden);
    size_ += data.size();
}

void PrivateSpool::write_all(Source& source) {
    io::drain(source, [&](ByteView piece) { write(piece); });
}

void PrivateSpool::read_at(uint64_t offset, ByteSpan out) {
    spool_.read_at(offset, out);
    std::ranges::transform(out, pad(offset, out.size()), out.begin(), std::bit_xor<uint8_t>());
}

size_t PrivateSpool::read(ByteSpan out) {
    const size_t size = std::min<uint64_t>(out.size(), size_ - position_);
    read_at(position_, out.first(size));
    position_ += size;
    return size;
}

}  // namespace lanewise::cli
