#include "sandy/request.hpp"

#include <bit>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "io/hex.hpp"

namespace lanewise::sandy {
namespace {

using nlohmann::json;

/// The members that have been found so far.
class Values {
public:
    explicit Values(std::span<const Member> members) : members_(members), values_(members.size()) {}

    [[nodiscard]] bool wants(std::string_view name) const { return index_of(name) < members_.size(); }

    /// The text is absent if the value is no string.
    void take(std::string_view name, std::optional<std::string_view> text) {
        const size_t i = index_of(name);
        if ((found_ >> i & 1) != 0) {
            fail(Fault::bad_input, "\"{}\" is there twice", name);
        }
        found_ |= 1U << i;
        std::optional<SecretBytes> bytes = text ? io::from_hex(io::without_hex_prefix(*text)) : std::nullopt;
        if (!bytes) {
            fail(Fault::bad_input, "\"{}\" is not a string of whole bytes in hex", name);
        }
        if (members_[i].size != 0 && bytes->size() != members_[i].size) {
            fail(Fault::bad_input, "\"{}\" has {} bytes, not {}", name, bytes->size(), members_[i].size);
        }
        values_[i] = std::move(*bytes);
    }

    [[nodiscard]] std::vector<SecretBytes> finish() {
        if (const size_t missing = std::countr_one(found_); missing < members_.size()) {
            fail(Fault::bad_input, "\"{}\" is missing", members_[missing].name);
        }
        return std::move(values_);
    }

private:
    [[nodiscard]] size_t index_of(std::string_view name) const {
        return std::ranges::find(members_, name, &Member::name) - members_.begin();
    }

    std::span<const Member> members_;
    std::vector<SecretBytes> values_;
    unsigned found_ = 0;
};

/// Reads the usual line, a flat object without escapes, by looking for quotes alone. That is several times as
/// fast as the general parser, which also branches on every character.
class FlatReader {
public:
    explicit FlatReader(std::string_view line) : rest_(line) {}

    /// Returns false if the line is of another kind, or malformed.
    bool read(Values& values) {
        if (rest_.find('\\') != std::string_view::npos || !skip('{')) {
            return false;
        }
        do {
            const std::optional<std::string_view> name = string();
            if (!name || !skip(':')) {
                return false;
            }
            const std::optional<std::string_view> text = string();
            if (!text && !skip_literal()) {
                return false;
            }
            if (values.wants(*name)) {
                values.take(*name, text);
            }
        } while (skip(','));
        return skip('}') && rest_.empty();
    }

private:
    bool skip(char mark) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        const bool found = rest_.starts_with(mark);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    std::optional<std::string_view> string() {
        if (!skip('"')) {
            return std::nullopt;
        }
        const size_t end = rest_.find('"');
        const std::string_view text = rest_.substr(0, end);
        rest_.remove_prefix(std::min(text.size() + 1, rest_.size()));
        return end == std::string_view::npos ? std::nullopt : std::optional(text);
    }

    bool skip_literal() {
        const std::string_view literal = rest_.substr(0, rest_.find_first_of(",{}[\""));
        rest_.remove_prefix(literal.size());
        return json::accept(literal);
    }

    std::string_view rest_;
};

/// The general parser's events. Nothing else is kept, so a hostile line takes no memory.
class AnyReader : public json::json_sax_t {
public:
    explicit AnyReader(Values& values) : values_(values) {}

    bool key(std::string& name) override {
        name_ = depth_ == 1 && values_.wants(name) ? name : "";
        return true;
    }

    bool string(std::string& text) override { return value(text); }
    bool null() override { return value(); }
    bool boolean(bool /*value*/) override { return value(); }
    bool number_integer(json::number_integer_t /*value*/) override { return value(); }
    bool number_unsigned(json::number_unsigned_t /*value*/) override { return value(); }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return value(); }
    bool binary(json::binary_t& /*value*/) override { return value(); }
    bool start_object(size_t /*size*/) override { return ++depth_ != 0 && value(); }
    bool start_array(size_t /*size*/) override { return ++depth_ != 0 && value(); }
    bool end_object() override { return depth_-- != 0; }
    bool end_array() override { return depth_-- != 0; }
    bool parse_error(size_t /*at*/, const std::string& /*token*/, const json::exception& /*why*/) override {
        return false;
    }

private:
    bool value(std::optional<std::string_view> text = std::nullopt) {
        if (!name_.empty()) {
            values_.take(std::exchange(name_, {}), text);
        }
        return true;
    }

    Values& values_;
    std::string name_;
    size_t depth_ = 0;
};

}  // namespace

std::vector<SecretBytes> read_request(std::string_view line, std::span<const Member> members) {
    if (Values values(members); FlatReader(line).read(values)) {
        return values.finish();
    }
    Values values(members);
    if (AnyReader reader(values); !line.starts_with('{') || !json::sax_parse(line, &reader)) {
        fail(Fault::bad_input, "the line is not one JSON object");
    }
    return values.finish();
}

}  // namespace lanewise::sandy
