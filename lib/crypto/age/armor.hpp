// age's ASCII armor: strict PEM, with 64 columns of padded base64.
#pragma once

#include "io/base64.hpp"
#include "io/buffered_reader.hpp"

namespace lanewise::age {

inline constexpr std::string_view armor_begin = "-----BEGIN AGE ENCRYPTED FILE-----";
inline constexpr std::string_view armor_end = "-----END AGE ENCRYPTED FILE-----";

class ArmorWriter : public Sink {
public:
    /// Writes nothing until it is given data.
    explicit ArmorWriter(Sink& out);

    void write(ByteView data) override;
    void finish();

private:
    Sink& out_;
    Bytes partial_line_;
    Bytes text_;
};

/// Allows CRLF, a byte order mark, and up to 1 KiB of blank lines before and of white space after the armor.
class ArmorReader : public Source {
public:
    /// Whether the input is meant to be armor. It consumes nothing.
    [[nodiscard]] static bool detect(io::BufferedReader& in);

    explicit ArmorReader(Source& in);

    size_t read(ByteSpan out) override;
    void cancel() noexcept override { in_.cancel(); }

private:
    size_t decode_full_lines(ByteSpan out);
    void decode_line();
    std::string_view read_line();
    [[noreturn]] void fail_line(std::string_view problem) const;

    io::BufferedReader in_;
    SecretBytes pending_;  // Decoded, but not yet handed out.
    size_t line_number_ = 0;
    bool after_short_line_ = false;
    bool ended_ = false;
};

}  // namespace lanewise::age
