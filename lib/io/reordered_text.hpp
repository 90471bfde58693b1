// Lines that are finished in any order, and wanted in that of their places.
#pragma once

#include <span>
#include <string>
#include <utility>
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

    /// The lines before the first place that is still empty.
    [[nodiscard]] std::string take_ready() {
        std::string ordered;
        for (; taken_ < places_.size() && places_[taken_].second != 0; ++taken_) {
            ordered.append(text_, places_[taken_].first, places_[taken_].second);
        }
        return ordered;
    }

    /// All that has not been taken. It is empty afterwards.
    [[nodiscard]] std::string take() {
        std::string ordered;
        ordered.reserve(text_.size());
        for (const auto& [begin, size] : std::span(places_).subspan(std::exchange(taken_, 0))) {
            ordered.append(text_, begin, size);
        }
        text_.clear();
        places_.clear();
        return ordered;
    }

private:
    std::string text_;
    std::vector<std::pair<size_t, size_t>> places_;
    size_t taken_ = 0;
};

}  // namespace lanewise::io
