// Looking ahead in a Source.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::io {

/// It never waits for more than it was asked for. A view that it returns lasts until its next call.
class BufferedReader : public Source {
public:
    explicit BufferedReader(Source& source, size_t capacity = 4096) : source_(source), capacity_(capacity) {}

    size_t read(ByteSpan out) override;
    void cancel() noexcept override { source_.cancel(); }

    /// What has been read ahead.
    [[nodiscard]] std::string_view buffered() const { return as_text(buffer_).substr(begin_, end_ - begin_); }

    /// All that has been read ahead, which is at least `size` bytes unless the source has ended.
    std::string_view peek(size_t size);

    /// The next line with its LF. It has none if the source ends first, or after `limit` bytes.
    std::string_view peek_line(size_t limit);

    void skip(size_t size) { begin_ += size; }

private:
    Source& source_;
    size_t capacity_;
    SecretBytes buffer_;
    size_t begin_ = 0;
    size_t end_ = 0;
    bool ended_ = false;
};

}  // namespace lanewise::io
