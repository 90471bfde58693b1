// A stream that is kept to be read again.
#pragma once

#include "io/descriptor.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::io {

/// Beyond some megabytes, it moves to a file without a name in $TMPDIR or /tmp. So keep secrets out of it.
class Spool : public Sink {
public:
    static constexpr size_t memory_bytes = size_t{8} << 20;

    void write(ByteView data) override;

    /// Bytes that have been written.
    void read_at(uint64_t offset, ByteSpan out) const;

private:
    Bytes memory_;
    Descriptor file_;
    std::string name_;
};

}  // namespace lanewise::io
