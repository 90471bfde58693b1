#include "crypto/age/stanza.hpp"

#include "base/append.hpp"
#include "base/fail.hpp"
#include "io/base64.hpp"

namespace lanewise::age {
namespace {

constexpr std::string_view arrow = "-> ";
constexpr size_t max_arguments = 128;

bool is_word(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

}  // namespace

void append_stanza(SecretBytes& text, const Stanza& stanza) {
    if (!is_word(stanza.type) || !std::ranges::all_of(stanza.arguments, is_word) ||
        stanza.arguments.size() > max_arguments) {
        fail(Fault::bad_input, "a stanza has at most {} arguments, all printable ASCII without spaces",
             max_arguments);
    }
    append(text, arrow);
    append(text, stanza.type);
    for (const std::string& argument : stanza.arguments) {
        append(text, " ");
        append(text, argument);
    }
    append(text, "\n");
    // The body ends with a line that is not full, so an empty one may be needed.
    const SecretBytes body = io::to_base64(stanza.body, io::Padding::none);
    for (size_t i = 0; i <= body.size(); i += io::base64_line_chars) {
        append(text, as_text(body).substr(i, io::base64_line_chars));
        append(text, "\n");
    }
}

std::string_view StanzaReader::read_line() {
    const std::string_view line = in_.peek_line(limit_ - text_.size());
    if (!line.ends_with('\n')) {
        if (text_.size() + line.size() == limit_) {
            fail(Fault::bad_input, "the {} is larger than {} MiB", what_, limit_ >> 20);
        }
        fail(Fault::bad_input, "the {} is cut short", what_);
    }
    append(text_, line);
    in_.skip(line.size());
    ++lines_;
    return line.substr(0, line.size() - 1);
}

Stanza StanzaReader::read_stanza(std::string_view first_line) {
    if (!first_line.starts_with(arrow)) {
        fail_line("it does not begin a stanza");
    }
    Stanza stanza;
    for (size_t start = arrow.size(); start <= first_line.size();) {
        const std::string_view word = first_line.substr(start, first_line.find(' ', start) - start);
        if (!is_word(word)) {
            fail_line("an argument is empty or not printable");
        }
        if (stanza.arguments.size() == max_arguments) {
            fail_line("it has too many arguments");
        }
        (stanza.type.empty() ? stanza.type : stanza.arguments.emplace_back()) = word;
        start += word.size() + 1;
    }
    for (;;) {
        const std::string_view line = read_line();
        const auto bytes =
            line.size() > io::base64_line_chars ? std::nullopt : io::from_base64(line, io::Padding::none);
        if (!bytes) {
            fail_line("it is not a line of a stanza's body");
        }
        append(stanza.body, *bytes);
        if (line.size() < io::base64_line_chars) {
            return stanza;
        }
    }
}

void StanzaReader::fail_line(std::string_view problem) const {
    fail(Fault::bad_input, "line {} of the {} is malformed: {}", lines_, what_, problem);
}

}  // namespace lanewise::age
