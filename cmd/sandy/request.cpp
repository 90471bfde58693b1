// A reader of its own, since a general parser branches on every digit of a secret, and can take many times
// the memory of a hostile line.
#include "sandy/request.hpp"

#include <algorithm>
#include <optional>

#include "base/fail.hpp"
#include "io/hex.hpp"
#include "support/command.hpp"

namespace lanewise::sandy {
namespace {

constexpr size_t deepest = 32;

[[noreturn]] void malformed() {
    fail(Fault::bad_input, "the line is not one JSON object");
}

/// Names and hex have no characters that must be escaped, so any but a \u of ASCII may stay as it is.
std::string_view unescaped(std::string_view text, SecretBytes& room) {
    if (text.find('\\') == std::string_view::npos) {
        return text;
    }
    while (!text.empty()) {
        const bool coded = text.starts_with("\\u00") && text.size() >= 6;
        room.push_back(
            static_cast<uint8_t>(coded ? cli::to_number(text.substr(4, 2), 16).value_or(0) : text[0]));
        text.remove_prefix(coded ? 6 : 1);
    }
    return as_text(room);
}

/// It checks the structure, and not the spelling inside a string or a number that nobody wants.
class Reader {
public:
    explicit Reader(std::string_view line) : rest_(line) {}

    /// Calls take(name, the value if it is a string) for each member.
    template <class Take>
    void read_line(Take take) {
        expect('{');
        list('}', [&] {
            const std::string_view name = member_name();
            take(name, value(1));
        });
        if (!rest_.empty()) {
            malformed();
        }
    }

private:
    bool skip(char mark) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        const bool found = rest_.starts_with(mark);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    void expect(char mark) {
        if (!skip(mark)) {
            malformed();
        }
    }

    template <class Item>
    void list(char end, Item item) {
        if (!skip(end)) {
            do {
                item();
            } while (skip(','));
            expect(end);
        }
    }

    /// After its opening quote. A quote ends it unless an odd number of backslashes come just before.
    std::string_view string() {
        for (size_t end = rest_.find('"'); end != std::string_view::npos; end = rest_.find('"', end + 1)) {
            const std::string_view text = rest_.substr(0, end);
            if ((end - (text.find_last_not_of('\\') + 1)) % 2 == 0) {
                rest_.remove_prefix(end + 1);
                return text;
            }
        }
        malformed();
    }

    std::string_view member_name() {
        expect('"');
        const std::string_view name = string();
        expect(':');
        return name;
    }

    std::optional<std::string_view> value(size_t depth) {
        if (depth > deepest) {
            fail(Fault::bad_input, "the JSON is nested more than {} deep", deepest);
        }
        if (skip('"')) {
            return string();
        }
        if (skip('[')) {
            list(']', [&] { value(depth + 1); });
        } else if (skip('{')) {
            list('}', [&] {
                member_name();
                value(depth + 1);
            });
        } else {
            const std::string_view word = rest_.substr(0, rest_.find_first_of(",]} \t\r\n"));
            const bool is_number =
                !word.empty() && word.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
            if (!is_number && word != "true" && word != "false" && word != "null") {
                malformed();
            }
            rest_.remove_prefix(word.size());
        }
        return std::nullopt;
    }

    std::string_view rest_;
};

SecretBytes decode(const Member& member, std::optional<std::string_view> text) {
    SecretBytes room;
    std::optional<SecretBytes> bytes =
        text ? io::from_hex(io::without_hex_prefix(unescaped(*text, room))) : std::nullopt;
    if (!bytes) {
        fail(Fault::bad_input, "\"{}\" is not a string of whole bytes in hex", member.name);
    }
    if (member.size != 0 && bytes->size() != member.size) {
        fail(Fault::bad_input, "\"{}\" has {} bytes, not {}", member.name, bytes->size(), member.size);
    }
    return std::move(*bytes);
}

}  // namespace

std::vector<SecretBytes> read_request(std::string_view line, std::span<const Member> members) {
    std::vector<SecretBytes> values(members.size());
    uint64_t found = 0;
    Reader(line).read_line([&](std::string_view name, std::optional<std::string_view> text) {
        SecretBytes room;
        const size_t i = std::ranges::find(members, unescaped(name, room), &Member::name) - members.begin();
        if (i == members.size()) {
            return;
        }
        if ((found >> i & 1) != 0) {
            fail(Fault::bad_input, "\"{}\" is there twice", members[i].name);
        }
        found |= uint64_t{1} << i;
        values[i] = decode(members[i], text);
    });
    if (const size_t missing = std::countr_one(found); missing < members.size()) {
        fail(Fault::bad_input, "\"{}\" is missing", members[missing].name);
    }
    return values;
}

}  // namespace lanewise::sandy
