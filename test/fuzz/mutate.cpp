// Changing bytes seldom turns one number into another at a limit, or one JSON value into one of another type.
// So every third mutation replaces a whole word.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

namespace {

constexpr auto replacements =
    std::to_array<std::string_view>({"", "0", "1", "2", "3", "4", "9", "-1", "-0", "0x", "0x0", "0x1", "0.5",
                                     "1e308", "1e-320", "nan", "inf"});
constexpr auto json_values = std::to_array<std::string_view>({"null", "true", "0", "-1", "[]", "{}", "[[]]"});

bool is_in_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

/// Within one of a power of two where types end, or far beyond them all.
std::string number_at_limit(std::minstd_rand& random) {
    constexpr std::array bits = {7, 8, 15, 16, 31, 32, 53, 63, 64};
    if (random() % 8 == 0) {
        std::string nines(20 + random() % 400, '9');
        return nines;
    }
    const uint64_t below = UINT64_MAX >> (64 - bits.at(random() % bits.size()));
    const uint64_t number = below + random() % 3;
    return number < below ? "18446744073709551616" : std::to_string(number);
}

void replace_word(std::string& text, std::minstd_rand& random) {
    const auto middle = text.begin() + static_cast<std::ptrdiff_t>(random() % text.size());
    auto first = std::find_if_not(std::reverse_iterator(middle), text.rend(), is_in_word).base();
    auto last = std::find_if_not(middle, text.end(), is_in_word);
    const bool is_quoted = first != text.begin() && last != text.end() && first[-1] == '"' && *last == '"';
    if (is_quoted && random() % 3 == 0) {
        text.replace(--first, ++last, json_values.at(random() % json_values.size()));
    } else if (random() % 2 == 0) {
        text.replace(first, last, replacements.at(random() % replacements.size()));
    } else {
        text.replace(first, last, number_at_limit(random));
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
    std::minstd_rand random(seed);
    if (size == 0 || random() % 3 != 0) {
        return LLVMFuzzerMutate(data, size, most);
    }
    std::string text(data, data + size);
    replace_word(text, random);
    text.resize(std::clamp<size_t>(text.size(), 1, most));
    std::ranges::copy(text, data);
    return text.size();
}
// NOLINTEND(readability-identifier-naming)
