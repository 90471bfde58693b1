#include "io/buffered_reader.hpp"

#include <cstring>

namespace lanewise::io {

size_t BufferedReader::read(ByteSpan out) {
    if (begin_ == end_) {
        return ended_ ? 0 : source_.read(out);
    }
    const size_t size = std::min(out.size(), end_ - begin_);
    std::memcpy(out.data(), &buffer_[begin_], size);
    begin_ += size;
    return size;
}

std::string_view BufferedReader::peek(size_t size) {
    while (end_ - begin_ < size && !ended_) {
        if (begin_ != 0) {
            std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
            end_ -= std::exchange(begin_, 0);
        }
        if (end_ == buffer_.size()) {
            buffer_.resize(std::max(capacity_, 2 * end_));
        }
        const size_t count = source_.read(ByteSpan(buffer_).subspan(end_));
        end_ += count;
        ended_ = count == 0;
    }
    return buffered();
}

std::string_view BufferedReader::peek_line(size_t limit) {
    for (size_t searched = 0;;) {
        const std::string_view text = peek(std::min(searched + 1, limit)).substr(0, limit);
        if (const size_t end = text.find('\n', searched); end != std::string_view::npos) {
            return text.substr(0, end + 1);
        }
        if (text.size() == searched) {
            return text;
        }
        searched = text.size();
    }
}

}  // namespace lanewise::io
