#include "pairing/hex_lines.hpp"

#include <fmt/core.h>

#include "io/hex.hpp"
#include "io/text.hpp"

namespace lanewise::pairing {

std::vector<Piece> HexLines::next(size_t most) {
    while (ready_.size() < most && ready_bytes_ < piece_bytes_) {
        if (!unread_.empty()) {
            take(unread_.front());
            unread_ = unread_.subspan(1);
        } else if (ended_ || !ready_.empty()) {
            break;
        } else {
            unread_ = ByteView(buffer_).first(text_.read(buffer_));
            ended_ = unread_.empty();
            if (ended_) {
                take('\n');
            }
        }
    }
    ready_bytes_ = 0;
    return std::exchange(ready_, {});
}

void HexLines::take(uint8_t c) {
    ++line_.column;
    const uint64_t digit = io::hex_digit(c);
    // Where the digits are is public.
    if (ct::declassified(digit >> 63) == 0 && !line_.is_skipped && line_.awaited.empty()) {
        take_digit(static_cast<uint8_t>(digit));
        return;
    }
    if (!line_.is_skipped) {
        take_other(c);
    }
    if (c == '\n') {
        end_line();
    }
}

void HexLines::take_digit(uint8_t digit) {
    if (line_.digits++ % 2 == 1) {
        if (piece_.bytes.size() == piece_bytes_) {
            deliver();
        }
        piece_.bytes.push_back(static_cast<uint8_t>(line_.last_digit << 4 | digit));
    }
    line_.last_digit = digit;
}

void HexLines::take_other(uint8_t c) {
    const auto unexpected = [&](uint64_t column) {
        complain(fmt::format("byte {} of the line is not a hex digit", column));
    };
    if (!line_.awaited.empty()) {
        if (c != static_cast<uint8_t>(line_.awaited.front())) {
            unexpected(line_.sign_column);
        }
        line_.awaited.remove_prefix(1);
        line_.is_skipped |= c == '/';
        return;
    }
    if ((c | 0x20) == 'x' && line_.digits == 1 && !line_.has_prefix && line_.last_digit == 0) {
        line_.digits = 0;
        line_.has_prefix = true;
        return;
    }
    const bool is_between_words = line_.digits == 0 && !line_.has_prefix;
    for (const std::string_view sign : {io::utf8_bom, io::no_break_space, std::string_view("//")}) {
        if (c == static_cast<uint8_t>(sign.front()) && (c != '/' || is_between_words)) {
            end_word();
            line_.awaited = sign.substr(1);
            line_.sign_column = line_.column;
            return;
        }
    }
    if (c == '#' && is_between_words) {
        line_.is_skipped = true;
    } else if (io::is_space(static_cast<char>(c))) {
        end_word();
    } else {
        unexpected(line_.column);
    }
}

void HexLines::end_word() {
    if (line_.digits == 0 && !line_.has_prefix) {
        return;
    }
    ++line_.words;
    if (line_.ragged_word == 0 && line_.digits % 64 != 0) {
        line_.ragged_word = line_.words;
    }
    if (line_.words > 1 && line_.ragged_word != 0) {
        complain(
            fmt::format("word {} is not a multiple of 64 digits; write each number as exactly 64 hex digits",
                        line_.ragged_word));
    }
    line_.is_odd = line_.digits % 2 == 1;
    line_.digits = 0;
    line_.has_prefix = false;
}

void HexLines::end_line() {
    if (line_.is_odd) {
        complain("the number of hex digits is odd");
    }
    const uint64_t number = piece_.line;
    if (line_.words != 0 || !piece_.error.empty()) {
        piece_.is_last = true;
        piece_.has_blanks = line_.words > 1;
        deliver();
    }
    piece_ = {number + 1};
    line_ = {};
}

void HexLines::deliver() {
    ready_bytes_ += piece_.bytes.size();
    ready_.push_back(std::exchange(piece_, {piece_.line, piece_.offset + piece_.bytes.size()}));
}

/// The first complaint stands.
void HexLines::complain(std::string error) {
    if (piece_.error.empty()) {
        piece_.error = std::move(error);
    }
    line_.is_skipped = true;
}

}  // namespace lanewise::pairing
