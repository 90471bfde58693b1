#include "io/text_stream.hpp"

#include "base/bits.hpp"
#include "base/fail.hpp"
#include "io/text.hpp"

namespace lanewise::io {

void PlainText::detect(ByteView start) {
    const std::string_view text = as_text(start);
    for (const std::string_view magic : {"\x1f\x8b", "BZh",
                                         "\xfd"
                                         "7zXZ",
                                         "\x28\xb5\x2f\xfd"}) {
        if (text.starts_with(magic)) {
            fail(Fault::bad_input, "it is compressed; pipe it through zcat or the like");
        }
    }
    encoding_ = text.starts_with("\xff\xfe")   ? Encoding::little_endian
                : text.starts_with("\xfe\xff") ? Encoding::big_endian
                                               : Encoding::bytes;
}

size_t PlainText::narrow(ByteSpan data) {
    if (data.size() % 2 == 1) {
        held_ = data.back();
    }
    const size_t low = encoding_ == Encoding::little_endian ? 0 : 1;
    for (size_t i = 0; i < data.size() / 2; ++i) {
        data[i] = narrow_unit(data[2 * i + low], data[2 * i + 1 - low]);
    }
    return data.size() / 2;
}

size_t PlainText::unify_line_ends(ByteSpan data) {
    if (!after_cr_ && as_text(data).find('\r') == std::string_view::npos) {
        return data.size();
    }
    size_t size = 0;
    for (const uint8_t c : data) {
        const bool repeats = std::exchange(after_cr_, c == '\r') && c == '\n';
        data[size] = c == '\r' ? '\n' : c;
        size += repeats ? 0 : 1;
    }
    return size;
}

size_t PlainText::read(ByteSpan out) {
    for (;;) {
        const size_t kept = held_ ? 1 : 0;
        out[0] = std::exchange(held_, std::nullopt).value_or(0);
        size_t size = source_.read(out.subspan(kept));
        if (size == 0) {
            return encoding_ == Encoding::unknown ? kept : 0;  // Half a unit of UTF-16 is no character.
        }
        size += kept;
        if (encoding_ == Encoding::unknown && size == 1 && out[0] >= 0xfe) {
            held_ = out[0];
            continue;
        }
        if (encoding_ == Encoding::unknown) {
            detect(out.first(size));
        }
        size = encoding_ == Encoding::bytes ? size : narrow(out.first(size));
        if (size = unify_line_ends(out.first(size)); size != 0) {
            return size;
        }
    }
}

/// What is buffered is part of one line. Returns how much of that is kept.
size_t TextBlocks::fill() {
    const size_t kept = std::min(end_ - begin_, 2 * shape_.longest);
    offset_ += end_ - begin_ - kept;
    const size_t room = shape_.shares * shape_.most;
    std::char_traits<char>::move(buffer_.data(), buffer_.data() + begin_, kept);
    buffer_.resize(std::max(buffer_.size(), kept + room));
    const size_t size = source_.read({reinterpret_cast<uint8_t*>(buffer_.data()) + kept, room});
    begin_ = 0;
    end_ = kept + size;
    ended_ = size == 0;
    share_ = std::max(ceil_div(end_, shape_.shares), shape_.least);
    return kept;
}

TextBlock TextBlocks::cut(size_t size) {
    std::string_view text = buffered().substr(0, size);
    if (shape_.most_lines != 0) {
        size = 0;
        for (size_t lines = 0; lines < shape_.most_lines && size < text.size(); ++lines) {
            size = std::min(text.find('\n', size), text.size() - 1) + 1;
        }
        text = text.substr(0, size);
    }
    const uint64_t first_line =
        std::exchange(line_, line_ + static_cast<uint64_t>(std::ranges::count(text, '\n')));
    begin_ += size;
    offset_ += size;
    return {std::string(text), first_line, line_, offset_};
}

std::optional<TextBlock> TextBlocks::next() {
    // A long line is searched once, however many reads it takes.
    for (size_t searched = 0;; searched = fill()) {
        const std::string_view text = buffered();
        const std::string_view fresh = text.substr(searched);
        size_t end = fresh.find_first_of(shape_.separators, std::max(share_ - 1, searched) - searched);
        end = end != std::string_view::npos ? end : fresh.find_last_of(shape_.separators);
        if (end != std::string_view::npos) {
            return cut(searched + end + 1);
        }
        if (ended_) {
            return text.empty() ? std::nullopt : std::optional(cut(text.size()));
        }
    }
}

}  // namespace lanewise::io
