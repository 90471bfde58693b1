// A stream that is kept to be read again, and that may be secret.
#pragma once

#include "crypto/aead/aead.hpp"
#include "io/spool.hpp"

namespace lanewise::cli {

/// An io::Spool under a key that never leaves memory. It is read from its beginning, or from anywhere.
class PrivateSpool : public Sink, public Source {
public:
    PrivateSpool();

    void write(ByteView data) override;

    /// Writes all that is left of the source.
    void write_all(Source& source);

    size_t read(ByteSpan out) override;
    void rewind() { position_ = 0; }

    /// Bytes that have been written.
    void read_at(uint64_t offset, ByteSpan out);

    [[nodiscard]] uint64_t size() const { return size_; }

private:
    /// The key's stream for those bytes. It lasts until the next call.
    ByteSpan pad(uint64_t offset, size_t size);

    aead::Key key_;
    io::Spool spool_;
    SecretBytes pad_;
    uint64_t size_ = 0;
    uint64_t position_ = 0;
};

}  // namespace lanewise::cli
