// Lines of hex of any length, in pieces of bounded size.
//
// A line is words between blanks, each of which may begin with 0x. If it has several, each is whole numbers
// of 32 bytes. A comment begins with a word that starts with '#' or "//". Time depends on where the digits
// are, and not on their values.
#pragma once

#include "io/text_stream.hpp"

namespace lanewise::pairing {

struct Piece {
    uint64_t line = 1;
    uint64_t offset = 0;  ///< How many bytes of the line came before it.
    SecretBytes bytes = {};
    bool is_last = false;
    bool has_blanks = false;  ///< Between words of the line. Only its last piece knows.
    std::string error = {};   ///< Of the text of the whole line. Only its last piece has it.
};

class HexLines {
public:
    /// Only the last piece of a line can have fewer bytes than `piece_bytes`.
    HexLines(Source& source, size_t piece_bytes) : text_(source), piece_bytes_(piece_bytes) {}

    /// Up to `most` pieces, and fewer once they have the bytes of a full one. It waits for input only while
    /// it has none, and has none only at the end.
    [[nodiscard]] std::vector<Piece> next(size_t most);

    void cancel() { text_.cancel(); }

private:
    void take(uint8_t c);
    void take_digit(uint8_t digit);
    void take_other(uint8_t c);
    void end_word();
    void end_line();
    void deliver();
    void complain(std::string error);

    /// All that starts afresh with each line.
    struct Line {
        uint64_t column = 0;
        uint64_t words = 0;
        uint64_t ragged_word = 0;  ///< The first that is not whole numbers, if there is one.
        uint64_t digits = 0;       ///< Of this word.
        uint8_t last_digit = 0;
        bool has_prefix = false;
        bool is_skipped = false;
        bool is_odd = false;
        std::string_view awaited = {};  ///< The rest of a blank or of a comment's sign.
        uint64_t sign_column = 0;
    };

    io::PlainText text_;
    size_t piece_bytes_;
    SecretBytes buffer_ = SecretBytes(size_t{64} << 10);
    ByteView unread_;
    bool ended_ = false;
    Line line_;
    Piece piece_;
    std::vector<Piece> ready_;
    size_t ready_bytes_ = 0;
};

}  // namespace lanewise::pairing
