// The entries of a list of sums, of any length.
#pragma once

#include "io/input_file.hpp"
#include "io/text_stream.hpp"
#include "sums/lines.hpp"

namespace lanewise::cli {

class ListReader {
public:
    ListReader(std::string path, const ListFormat& format) : path_(std::move(path)), format_(format) {}

    /// Throws Error at a bad line, and the next call goes on after it. It also throws if the list cannot be
    /// read, is empty or is no list at all, and that is then its end.
    [[nodiscard]] std::optional<ListEntry> next();

    /// The file and the last line.
    [[nodiscard]] std::string place() const { return fmt::format("{}:{}", file_->name(), line_); }

private:
    [[nodiscard]] bool refill();

    std::string path_;
    const ListFormat& format_;
    std::optional<io::InputFile> file_;
    std::optional<io::PlainText> text_;
    std::optional<io::TextBlocks> blocks_;
    std::string block_;
    std::string_view rest_;
    uint64_t line_ = 0;
    uint64_t entries_ = 0;
    uint64_t bad_lines_ = 0;
    bool ended_ = false;
};

}  // namespace lanewise::cli
