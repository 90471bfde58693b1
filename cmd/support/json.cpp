#include "support/json.hpp"

#include "base/fail.hpp"
#include "io/hex.hpp"
#include "io/text.hpp"

namespace lanewise::cli {
namespace {

using nlohmann::json;

constexpr size_t max_digits = 10'000;
constexpr auto replacing = json::error_handler_t::replace;

bool is_comment(std::string_view text) {
    return text.starts_with('#') || text.starts_with("//");
}

/// The length of the string, number or single character that the text begins with.
size_t token_length(std::string_view text) {
    size_t length = 1;
    if (text[0] == '"') {
        while (length < text.size() && text[length] != '"') {
            length += text[length] == '\\' ? 2 : 1;
        }
        return std::min(length + 1, text.size());
    }
    const auto in_number = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '.' || c == '+' || c == '-';
    };
    while (in_number(text[0]) && length < text.size() && in_number(text[length])) {
        ++length;
    }
    return length;
}

/// Cuts a file into documents for the parser, and puts their numbers in quotes.
class Splitter {
public:
    explicit Splitter(std::string_view name) : name_(name) {}

    void add_line(std::string_view line, size_t number) {
        text_.append(depth_ == 0 ? 0 : number - line_, '\n');
        line_ = number;
        while (!line.empty() && !is_comment(line)) {
            const size_t length = token_length(line);
            add_token(line.substr(0, length));
            line = io::trim(line.substr(length));
        }
    }

    std::vector<Document> finish() {
        if (depth_ != 0) {
            fail(Fault::bad_input, "{}:{}: the JSON is cut short", name_, line_);
        }
        return std::move(documents_);
    }

private:
    void add_token(std::string_view token) {
        const bool opens = token == "{" || token == "[";
        if (depth_ == 0 && !opens) {
            fail(Fault::bad_input, "{}:{}: not a JSON object or array", name_, line_);
        }
        first_line_ = depth_ == 0 ? line_ : first_line_;
        depth_ += opens ? 1 : token == "}" || token == "]" ? -1 : 0;
        if (depth_ > max_json_depth) {
            fail(Fault::bad_input, "{}:{}: the JSON is nested more than {} deep", name_, line_,
                 max_json_depth);
        }
        values_ += token.find_first_not_of("]},:") == 0 ? 1 : 0;
        if (values_ > max_json_values) {
            fail(Fault::bad_input, "{}:{}: the JSON has more than {} values", name_, line_, max_json_values);
        }
        if (token[0] == '-' || (token[0] >= '0' && token[0] <= '9')) {
            text_.append("\"").append(token).append("\"");
        } else if (std::ranges::any_of(token, [](char c) { return (c & 0x80) != 0; })) {
            // A description that was not saved as UTF-8 must not spoil its curve.
            text_ += json::parse(json(token).dump(-1, ' ', false, replacing)).get<std::string>();
        } else {
            text_.append(token).append(" ");
        }
        if (depth_ == 0) {
            parse(std::exchange(text_, {}));
        }
    }

    void parse(const std::string& text) {
        try {
            documents_.push_back({json::parse(text), fmt::format("{}:{}", name_, first_line_)});
        } catch (const json::parse_error& error) {
            const auto lines = std::ranges::count(std::string_view(text).substr(0, error.byte), '\n');
            fail(Fault::bad_input, "{}:{}: malformed JSON", name_, first_line_ + static_cast<size_t>(lines));
        }
    }

    std::string_view name_;
    std::vector<Document> documents_;
    std::string text_;
    size_t depth_ = 0;
    size_t values_ = 0;
    size_t line_ = 0;
    size_t first_line_ = 0;
};

}  // namespace

bool looks_like_json(ByteView file) {
    io::Lines lines(file);
    while (lines.next() && is_comment(lines.text())) {
    }
    return lines.text().starts_with('{') || lines.text().starts_with('[');
}

std::vector<Document> read_documents(ByteView file, std::string_view name) {
    Splitter splitter(name);
    for (io::Lines lines(file); lines.next();) {
        splitter.add_line(lines.text(), lines.number());
    }
    return splitter.finish();
}

const json* find_member(const json& object, std::string_view key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

const json& member(const json& object, std::string_view key) {
    const json* const found = find_member(object, key);
    if (found == nullptr) {
        fail(Fault::bad_input, "\"{}\" is missing", key);
    }
    return *found;
}

std::string text_member(const json& object, const std::string& key) {
    const json& value = member(object, key);
    if (!value.is_string()) {
        fail(Fault::bad_input, "\"{}\" is not a string", key);
    }
    return value.get<std::string>();
}

SecretBytes hex_member(const json& object, const std::string& key) {
    const std::string text = text_member(object, key);
    std::optional<SecretBytes> bytes = io::from_hex(io::without_hex_prefix(text));
    if (!bytes || text.size() > max_digits) {
        fail(Fault::bad_input, "\"{}\" is not whole bytes in hex, or is too long", key);
    }
    return std::move(*bytes);
}

arith::Integer integer_member(const json& object, const std::string& key) {
    return to_integer(member(object, key), '"' + key + '"');
}

arith::Integer field_member(const json& object, const std::string& key) {
    const json& value = member(object, key);
    return to_integer(value.is_object() ? member(value, "raw") : value, '"' + key + '"');
}

unsigned small_member(const json& object, const std::string& key) {
    const arith::Integer value = integer_member(object, key);
    if (!value.fits_uint_p()) {
        fail(Fault::bad_input, "\"{}\" is out of range", key);
    }
    return static_cast<unsigned>(value.get_ui());
}

arith::Integer read_integer(std::string_view text, std::string_view what) {
    if (text.size() > max_digits) {
        fail(Fault::bad_input, "{} has more than {} digits", what, max_digits);
    }
    std::optional<arith::Integer> number = arith::parse_integer(io::trim(text));
    if (!number) {
        fail(Fault::bad_input, "{} is not an integer, in decimal or in hex after 0x", what);
    }
    return std::move(*number);
}

arith::Integer to_integer(const json& value, std::string_view what) {
    return read_integer(value.is_string() ? value.get<std::string>() : "", what);
}

std::string to_line(const nlohmann::ordered_json& value) {
    return value.dump(-1, ' ', false, replacing) + '\n';
}

}  // namespace lanewise::cli
