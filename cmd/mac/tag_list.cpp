#include "mac/tag_list.hpp"

#include "base/fail.hpp"
#include "io/hex.hpp"
#include "io/text.hpp"
#include "support/json.hpp"

namespace lanewise::cli {
namespace {

constexpr std::string_view format_name = "lanewise-auth256/1";
constexpr std::string_view special = "\\\n\r";
constexpr std::string_view escapes = "\\nr";
constexpr size_t tag_digits = 2 * auth256::tag_bytes;

std::string unescape(std::string_view text) {
    std::string name;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\\') {
            name += text[i];
            continue;
        }
        const size_t which = ++i < text.size() ? escapes.find(text[i]) : std::string_view::npos;
        if (which == std::string_view::npos) {
            fail(Fault::bad_input, R"(the name has an escape other than \\, \n and \r)");
        }
        name += special[which];
    }
    return name;
}

ListEntry entry_of(std::string_view digits, std::string name) {
    const std::optional<SecretBytes> tag = io::from_hex(digits);
    if (!tag || tag->size() != auth256::tag_bytes || name.empty() || name.find('\0') != std::string::npos) {
        fail(Fault::bad_input, "expected a tag of {} hex digits, two spaces and a name", tag_digits);
    }
    ListEntry entry = {{}, std::move(name)};
    std::ranges::copy(*tag, entry.tag.begin());
    return entry;
}

ListEntry parse_json(std::string_view line, std::string_view mode) {
    const auto object = nlohmann::json::parse(line, nullptr, false);
    if (find_member(object, "format") == nullptr || text_member(object, "format") != format_name) {
        fail(Fault::bad_input, "it is no line of {}", format_name);
    }
    if (const std::string its = text_member(object, "mode"); its != mode) {
        fail(Fault::bad_input, "this line is for --mode {}", its);
    }
    return entry_of(text_member(object, "tag"), find_member(object, "file_hex") != nullptr
                                                    ? std::string(as_text(hex_member(object, "file_hex")))
                                                    : text_member(object, "file"));
}

}  // namespace

std::string line_with_name(std::string_view before, std::string_view name, std::string_view after) {
    std::string line = name.find_first_of(special) == std::string_view::npos ? "" : "\\";
    line += before;
    for (const char c : name) {
        const size_t which = special.find(c);
        line += which == std::string_view::npos ? std::string{c} : std::string{'\\', escapes[which]};
    }
    return (line += after) += '\n';
}

nlohmann::ordered_json object_for(std::string_view format, const std::string& name) {
    nlohmann::ordered_json object = {{"format", format}, {"file", name}};
    if (nlohmann::ordered_json::parse(to_line(object)) != object) {
        object["file_hex"] = io::to_hex(as_bytes(name));
    }
    return object;
}

std::string ListEntry::text() const {
    return line_with_name(io::to_hex(tag) + "  ", name, "");
}

std::string ListEntry::json(std::string_view mode) const {
    nlohmann::ordered_json object = object_for(format_name, name);
    object["mode"] = mode;
    object["tag"] = io::to_hex(tag);
    return to_line(object);
}

/// Only the front is trimmed, since a name may end in a space.
std::optional<ListEntry> ListEntry::parse(std::string_view line, std::string_view mode) {
    const std::string_view trimmed = io::trim(line);
    if (trimmed.empty() || trimmed.starts_with('#')) {
        return std::nullopt;
    }
    if (trimmed.starts_with('{')) {
        return parse_json(trimmed, mode);
    }
    const bool escaped = trimmed.starts_with('\\');
    line.remove_prefix(static_cast<size_t>(trimmed.data() - line.data()) + (escaped ? 1 : 0));
    const std::string_view digits = line.substr(0, line.find_first_of(" \t"));
    line.remove_prefix(digits.size());
    const std::string_view name = line.substr(line.starts_with("  ") || line.starts_with(" *") ? 2
                                              : line.empty()                                   ? 0
                                                                                               : 1);
    return entry_of(digits, escaped ? unescape(name) : std::string(name));
}

}  // namespace lanewise::cli
