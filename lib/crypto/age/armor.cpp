#include "crypto/age/armor.hpp"

#include "base/append.hpp"
#include "base/fail.hpp"
#include "io/text.hpp"

namespace lanewise::age {
namespace {

using io::base64_line_bytes;
using io::base64_line_chars;

constexpr size_t max_blank_bytes = 1024;
constexpr size_t read_ahead_bytes = size_t{1} << 18;

}  // namespace

ArmorWriter::ArmorWriter(Sink& out) : out_(out) {
    append(text_, armor_begin);
    append(text_, "\n");
}

void ArmorWriter::write(ByteView data) {
    if (!partial_line_.empty()) {
        const size_t size = std::min(data.size(), base64_line_bytes - partial_line_.size());
        append(partial_line_, data.first(size));
        data = data.subspan(size);
        if (partial_line_.size() == base64_line_bytes) {
            io::append_base64_lines_vartime(text_, std::exchange(partial_line_, {}));
        }
    }
    const size_t rest = data.size() % base64_line_bytes;
    io::append_base64_lines_vartime(text_, data.first(data.size() - rest));
    append(partial_line_, data.last(rest));
    out_.write(text_);
    text_.clear();
}

void ArmorWriter::finish() {
    io::append_base64_lines_vartime(text_, partial_line_);
    append(text_, armor_end);
    append(text_, "\n");
    out_.write(text_);
}

bool ArmorReader::detect(io::BufferedReader& in) {
    constexpr std::string_view dashes = "-----";
    for (size_t size = dashes.size();; size *= 2) {
        const std::string_view start = in.peek(size);
        const std::string_view text = io::trim(start);
        if (text.size() >= dashes.size() || start.size() < size || size > max_blank_bytes) {
            return text.starts_with(dashes);
        }
    }
}

ArmorReader::ArmorReader(Source& in) : in_(in, read_ahead_bytes) {
    if (in_.peek(io::utf8_bom.size()).starts_with(io::utf8_bom)) {
        in_.skip(io::utf8_bom.size());
    }
    std::string_view line = read_line();
    for (size_t blank = 0; io::trim(line).empty() && blank < max_blank_bytes; line = read_line()) {
        blank += line.size() + 1;
    }
    if (line != armor_begin) {
        fail_line(io::trim(line) == armor_begin ? "it has stray spaces"
                                                : "it is not the first line of an age file");
    }
}

size_t ArmorReader::read(ByteSpan out) {
    while (pending_.empty() && !ended_) {
        if (const size_t size = decode_full_lines(out); size != 0) {
            return size;
        }
        decode_line();
    }
    const size_t size = std::min(out.size(), pending_.size());
    std::copy_n(pending_.begin(), size, out.begin());
    pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(size));
    return size;
}

/// The fast path. It stops at the first line that is not buffered whole, or is anything but full and valid.
size_t ArmorReader::decode_full_lines(ByteSpan out) {
    const std::string_view text = after_short_line_ ? "" : in_.buffered();
    size_t used = 0;
    size_t size = 0;
    while (text.size() - used >= base64_line_chars + 2 && out.size() - size >= base64_line_bytes) {
        const size_t end = used + base64_line_chars + (text[used + base64_line_chars] == '\r' ? 1 : 0);
        if (text[end] != '\n' || !io::decode_base64_line_vartime(&out[size], &text[used])) {
            break;
        }
        used = end + 1;
        size += base64_line_bytes;
    }
    in_.skip(used);
    line_number_ += size / base64_line_bytes;
    return size;
}

void ArmorReader::decode_line() {
    const std::string_view line = read_line();
    if (line == armor_end) {
        const std::string_view rest = in_.peek(max_blank_bytes + 1);
        if (rest.size() > max_blank_bytes || !io::trim(rest).empty()) {
            fail(Fault::bad_input, "there is more text after the end of the armor");
        }
        ended_ = true;
        return;
    }
    if (after_short_line_) {
        fail_line("only the END line may follow a short or padded one");
    }
    auto bytes =
        line.size() > base64_line_chars ? std::nullopt : io::from_base64(line, io::Padding::required);
    if (!bytes || line.empty()) {
        fail_line(io::trim(line) != line ? "it has stray spaces" : "it is not 64 columns of base64");
    }
    pending_ = std::move(*bytes);
    after_short_line_ = pending_.size() < base64_line_bytes;
}

std::string_view ArmorReader::read_line() {
    std::string_view line = in_.peek_line(max_blank_bytes);
    in_.skip(line.size());
    ++line_number_;
    if (!line.ends_with('\n') && line.size() < max_blank_bytes && io::trim(line) != armor_end) {
        fail(Fault::bad_input, "the armor is cut short");
    }
    line.remove_suffix(line.ends_with('\n') ? 1 : 0);
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    // White space may follow the armor, even on its last line.
    return line.starts_with(armor_end) ? io::trim(line) : line;
}

void ArmorReader::fail_line(std::string_view problem) const {
    fail(Fault::bad_input, "line {} of the armor is malformed: {}", line_number_, problem);
}

}  // namespace lanewise::age
