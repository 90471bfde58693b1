#include "sums/lines.hpp"

#include <fmt/ranges.h>

#include "base/fail.hpp"
#include "io/hex.hpp"
#include "io/text.hpp"
#include "support/json.hpp"

namespace lanewise::cli {
namespace {

constexpr std::string_view special = "\\\n\r";
constexpr std::string_view escapes = "\\nr";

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

std::string name_of(const ListFormat& format, std::string_view kind) {
    return fmt::format("lanewise-{}{}/1", format.tool, kind);
}

ListEntry entry_of(const ListFormat& format, std::string_view digits, std::string name) {
    const std::optional<SecretBytes> sum = io::from_hex(digits);
    if (!sum || std::ranges::count(format.digits, 2 * sum->size()) == 0 || name.empty() ||
        name.find('\0') != std::string::npos) {
        fail(Fault::bad_input, "expected a {} of {} hex digits, two spaces and a name", format.noun,
             fmt::join(format.digits, " or "));
    }
    return {{sum->begin(), sum->end()}, std::move(name)};
}

ListEntry parse_json(const ListFormat& format, std::string_view line) {
    const auto object = nlohmann::json::parse(line, nullptr, false);
    if (find_member(object, "format") == nullptr || text_member(object, "format") != name_of(format, "")) {
        fail(Fault::bad_input, "it is no line of {}", name_of(format, ""));
    }
    if (!format.mode.empty() && text_member(object, "mode") != format.mode) {
        fail(Fault::bad_input, "this line is for --mode {}", text_member(object, "mode"));
    }
    return entry_of(format, text_member(object, format.noun),
                    find_member(object, "file_hex") != nullptr
                        ? std::string(as_text(hex_member(object, "file_hex")))
                        : text_member(object, "file"));
}

/// A name that is not UTF-8 is also given in hex.
nlohmann::ordered_json object_for(std::string_view format, const std::string& name) {
    nlohmann::ordered_json object = {{"format", format}, {"file", name}};
    if (nlohmann::ordered_json::parse(to_line(object)) != object) {
        object["file_hex"] = io::to_hex(as_bytes(name));
    }
    return object;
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

std::string ListEntry::text() const {
    return line_with_name(io::to_hex(sum) + "  ", name, "");
}

std::string ListFormat::json(const ListEntry& entry) const {
    nlohmann::ordered_json object = object_for(name_of(*this, ""), entry.name);
    if (!mode.empty()) {
        object["mode"] = mode;
    }
    object[noun] = io::to_hex(entry.sum);
    return to_line(object);
}

std::string ListFormat::verdict(const std::string& name, std::string_view status) const {
    nlohmann::ordered_json object = object_for(name_of(*this, "-check"), name);
    object["status"] = status;
    return to_line(object);
}

/// Only the front is trimmed, since a name may end in a space.
std::optional<ListEntry> ListFormat::parse(std::string_view line) const {
    const std::string_view trimmed = io::trim(line);
    if (trimmed.empty() || trimmed.starts_with('#')) {
        return std::nullopt;
    }
    if (trimmed.starts_with('{')) {
        return parse_json(*this, trimmed);
    }
    const bool escaped = trimmed.starts_with('\\');
    line.remove_prefix(static_cast<size_t>(trimmed.data() - line.data()) + (escaped ? 1 : 0));
    const std::string_view hex = line.substr(0, line.find_first_of(" \t"));
    line.remove_prefix(hex.size());
    const std::string_view name = line.substr(line.starts_with("  ") || line.starts_with(" *") ? 2
                                              : line.empty()                                   ? 0
                                                                                               : 1);
    return entry_of(*this, hex, escaped ? unescape(name) : std::string(name));
}

}  // namespace lanewise::cli
