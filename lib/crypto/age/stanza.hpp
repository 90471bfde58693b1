// Stanzas as text, which both a file's header and the plugin protocol are made of.
#pragma once

#include "io/buffered_reader.hpp"
#include "lanewise/age.hpp"

namespace lanewise::age {

void append_stanza(SecretBytes& text, const Stanza& stanza);

/// Accepts the one canonical encoding only, and throws Error for anything else.
class StanzaReader {
public:
    /// It reads at most `limit` bytes. `what` names the whole for messages.
    StanzaReader(io::BufferedReader& in, size_t limit, std::string_view what)
        : in_(in), limit_(limit), what_(what) {}

    /// The next line, without its LF. The view lasts until the next call.
    std::string_view read_line();

    /// The stanza that begins with the line just read.
    Stanza read_stanza(std::string_view first_line);

    /// All that has been read.
    [[nodiscard]] ByteView text() const { return text_; }

    [[noreturn]] void fail_line(std::string_view problem) const;

private:
    io::BufferedReader& in_;
    size_t limit_;
    std::string_view what_;
    SecretBytes text_;
    size_t lines_ = 0;
};

}  // namespace lanewise::age
