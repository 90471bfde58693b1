// Text of any length, in blocks of whole lines that threads can share.
#pragma once

#include <optional>
#include <string>

#include "base/compiler.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::io {

/// Gives text as people save it with LF for every line end, and narrows UTF-16 as Lines does. Throws Error at
/// a file that begins like a compressed one.
class PlainText : public Source {
public:
    explicit PlainText(Source& source) : source_(source) {}

    /// `out` has room for at least 4 bytes.
    size_t read(ByteSpan out) override;
    void cancel() noexcept override { source_.cancel(); }

private:
    enum class Encoding : uint8_t { unknown, bytes, little_endian, big_endian };

    void detect(ByteView start);
    size_t narrow(ByteSpan data);
    size_t unify_line_ends(ByteSpan data);

    Source& source_;
    Encoding encoding_ = Encoding::unknown;
    std::optional<uint8_t> held_;  // Half of a unit, or of the mark that tells the encoding.
    bool after_cr_ = false;
};

struct TextBlock {
    std::string text;
    uint64_t first_line;
    uint64_t next_line;
    uint64_t next_offset;  ///< Where in the source the next block begins.
};

/// It waits for input only when it has no whole line.
class TextBlocks {
public:
    /// A line that is longer may lose its end, but stays longer than this.
    static constexpr size_t longest_line = size_t{1} << 16;

    struct Shape {
        size_t shares;                       ///< What one read brings is cut into so many blocks,
        size_t least;                        ///< of about so many bytes at the least
        size_t most;                         ///< and at the most.
        std::string_view separators = "\n";  ///< What ends a line, for all but its number.
        size_t longest = longest_line;       ///< In the place of longest_line.
        size_t most_lines = 0;               ///< Of a block, unless this is 0.
    };

    /// The source may have been read up to the beginning of some line before.
    TextBlocks(Source& source, Shape shape, uint64_t offset = 0, uint64_t line = 1)
        : source_(source), shape_(shape), offset_(offset), line_(line) {}
    TextBlocks(const TextBlocks&) = delete;
    TextBlocks& operator=(const TextBlocks&) = delete;
    ~TextBlocks() { wipe(buffer_.data(), buffer_.size()); }

    [[nodiscard]] std::optional<TextBlock> next();

private:
    [[nodiscard]] std::string_view buffered() const {
        return std::string_view(buffer_).substr(begin_, end_ - begin_);
    }
    size_t fill();
    TextBlock cut(size_t size);

    Source& source_;
    Shape shape_;
    uint64_t offset_;
    uint64_t line_;
    std::string buffer_;
    size_t begin_ = 0;
    size_t end_ = 0;
    size_t share_ = 1;
    bool ended_ = false;
};

}  // namespace lanewise::io
