#include "support/symmetric_key.hpp"

#include "base/append.hpp"
#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "io/output_file.hpp"
#include "io/text.hpp"
#include "lanewise/random.hpp"
#include "support/console.hpp"

namespace lanewise::cli {
namespace {

/// Text that happens to have the size of a raw key is seldom meant as one.
void check_text_key(std::string_view text, std::string_view name) {
    const auto is_other = [](unsigned char c) { return std::isxdigit(c) == 0; };
    if (text.starts_with('#') || std::ranges::count_if(text, is_other) <= 3) {
        fail(Fault::bad_input,
             "{}: it is a comment or damaged hex; if those bytes are the key, write them in hex", name);
    }
    report(fmt::format("warning: {}: it is text but not hex, so its {} characters are the key", name,
                       text.size()));
}

}  // namespace

void write_symmetric_key(const std::string& path, size_t size, bool force) {
    io::OutputFile out(path, {.secret = true, .replace = force});
    SecretBytes key(size);
    system_random(key);
    std::string digits = io::to_hex(key);
    const ByteView end = as_bytes("\n");
    const auto text = concatenate<SecretBytes>({as_bytes(symmetric_key_heading), end, as_bytes(digits), end});
    wipe(digits.data(), digits.size());
    out.write(text);
    out.commit();
}

SecretBytes read_symmetric_key(const std::string& path, std::initializer_list<size_t> sizes) {
    io::InputFile file(path);
    const SecretBytes text = file.read_all(size_t{64} << 10, "a key");
    const std::string_view family = symmetric_key_heading.substr(0, symmetric_key_heading.find('/'));
    if (io::Lines lines(text);
        lines.next() && lines.text().starts_with(family) && lines.text() != symmetric_key_heading) {
        fail(Fault::bad_input, "{}: it is a key of another version, or has been cut short", file.name());
    }
    SecretBytes key = located(file.name(), [&] { return io::parse_key_material(text, sizes); });
    if (key.size() == text.size() && io::is_ascii_text(text)) {
        check_text_key(as_text(text), file.name());
    }
    return key;
}

Bytes parse_hex_flag(std::string_view flag, std::string_view text, size_t size) {
    text = io::without_hex_prefix(io::trim(text));
    const std::optional<SecretBytes> bytes = io::from_hex(text);
    if (!bytes || bytes->empty() || (size != 0 && bytes->size() != size)) {
        fail(Fault::bad_input, "{} takes {} hex digits, not {}", flag,
             size == 0 ? "pairs of" : std::to_string(2 * size),
             bytes ? std::to_string(text.size()) : fmt::format("'{}'", text));
    }
    return {bytes->begin(), bytes->end()};
}

}  // namespace lanewise::cli
