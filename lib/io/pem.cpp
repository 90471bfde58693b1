#include "io/pem.hpp"

#include "base/append.hpp"
#include "base/fail.hpp"
#include "io/base64.hpp"
#include "io/text.hpp"

namespace lanewise::io {
namespace {

constexpr std::string_view dashes = "-----";
constexpr std::string_view opening = "-----BEGIN ";

std::string boundary(std::string_view word, std::string_view label) {
    return fmt::format("{0}{1} {2}{0}", dashes, word, label);
}

PemBlock read_block(Lines& lines) {
    std::string_view label = lines.text().substr(opening.size());
    if (!label.ends_with(dashes) || label.size() > 80) {
        fail(Fault::bad_input, "the BEGIN line is damaged");
    }
    label.remove_suffix(dashes.size());
    PemBlock block = {std::string(label), {}, lines.number()};
    SecretBytes text;
    while (lines.next() && !lines.text().starts_with(dashes)) {
        if (lines.text().starts_with("Proc-Type:")) {
            fail(Fault::bad_input, "it is encrypted; decrypt it with openssl pkey");
        }
        append(text, lines.content());
    }
    if (lines.text() != boundary("END", label)) {
        fail(Fault::bad_input, "this BEGIN line has no END line to match");
    }
    std::optional<SecretBytes> der = from_base64(as_text(text), Padding::required);
    if (!der) {
        fail(Fault::bad_input, "the block is not valid base64");
    }
    block.der = std::move(*der);
    return block;
}

}  // namespace

std::vector<PemBlock> read_pem(ByteView file, std::string_view name) {
    std::vector<PemBlock> blocks;
    for (Lines lines(file); lines.next();) {
        if (lines.text().starts_with(opening)) {
            blocks.push_back(
                located(fmt::format("{}:{}", name, lines.number()), [&] { return read_block(lines); }));
        }
    }
    return blocks;
}

SecretBytes write_pem(std::string_view label, ByteView der) {
    const SecretBytes digits = to_base64(der, Padding::required);
    SecretBytes text;
    append(text, boundary("BEGIN", label) + '\n');
    for (size_t i = 0; i < digits.size(); i += base64_line_chars) {
        append(text, as_text(digits).substr(i, base64_line_chars));
        text.push_back('\n');
    }
    append(text, boundary("END", label) + '\n');
    return text;
}

}  // namespace lanewise::io
