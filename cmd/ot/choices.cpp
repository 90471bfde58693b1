#include "ot/choices.hpp"

#include "base/fail.hpp"
#include "io/text_stream.hpp"

namespace lanewise::transfer {
namespace {

/// With the bytes of a byte order mark and of a no-break space.
constexpr std::string_view separators = " \t\n,[]\xef\xbb\xbf\xc2\xa0";

struct ChoiceReader {
    std::string_view name;
    uint64_t count;
    uint32_t options;
    const std::function<void(uint32_t)>& take;

    uint64_t line = 1;
    uint64_t found = 0;
    std::optional<uint32_t> number = std::nullopt;
    bool in_comment = false;

    void end_number() {
        if (number && ++found > count) {
            fail(Fault::bad_input, "{}:{}: more choices than the {} wanted", name, line, count);
        }
        if (number) {
            take(*std::exchange(number, std::nullopt));
        }
    }

    void add(char c) {
        in_comment = c == '#' || (in_comment && c != '\n');
        if (in_comment || separators.find(c) != std::string_view::npos) {
            end_number();
            line += c == '\n' ? 1 : 0;
            return;
        }
        if (c < '0' || c > '9') {
            fail(Fault::bad_input, "{}:{}: a choice is a whole number in decimal, counting from 0", name,
                 line);
        }
        number = 10 * number.value_or(0) + static_cast<uint32_t>(c - '0');
        if (*number >= options) {
            fail(Fault::bad_input, "{}:{}: a choice must be from 0 to {}", name, line, options - 1);
        }
        if (options == 2 && count > 1) {
            end_number();
        }
    }
};

}  // namespace

void read_choices(Source& file, std::string_view name, uint64_t count, uint32_t options,
                  const std::function<void(uint32_t)>& take) {
    ChoiceReader reader = {name, count, options, take};
    io::PlainText text(file);
    SecretBytes buffer(4096);
    const uint64_t limit = (uint64_t{1} << 20) + 256 * count;
    uint64_t total = 0;
    while (const size_t size = located(name, [&] { return text.read(buffer); })) {
        total += size;
        if (total > limit) {
            fail(Fault::bad_input, "{}: it is too large for {} choices", name, count);
        }
        std::ranges::for_each(as_text(buffer).substr(0, size), [&](char c) { reader.add(c); });
    }
    reader.end_number();
    if (reader.found != count) {
        fail(Fault::bad_input, "{}: it has {} choices, not {}", name, reader.found, count);
    }
}

}  // namespace lanewise::transfer
