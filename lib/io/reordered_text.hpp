// Lines that are finished in any order, and wanted in that of their places.
#pragma once

#include <string>
#include <vector>

namespace lanewise::io {

class ReorderedText {
public:
    /// The next place. It stays empty unless it is filled.
    [[nodiscard]] size_t reserve() {
        places_.emplace_back();
        return places_.size() - 1;
    }

    void fill(size_t place, std::string_view text) {
        places_[place] = {text_.size(), text.size()};
        text_ += text;
    }

    /// It is empty afterwards.
    [[nodiscard]] std::string take() {
        std::string ordered;
        ordered.reserve(text_.size());
        for (const auto& [begin, size] : places_) {
            ordered.append(text_, begin, size);
        }
        text_.clear();
        places_.clear();
        return ordered;
    }

private:
    std::string text_;
    std::vector<std::pair<size_t, size_t>> places_;
};

}  // namespace lanewise::io
