#include <algorithm>
#include <cmath>

#include "analysis/dlp/searches.hpp"

namespace lanewise::dlp {

std::optional<Integer> baby_giant(const Search& search, uint64_t& steps) {
    const uint64_t width = search.size.get_ui();
    const Group& group = search.group;
    const auto stride = static_cast<uint64_t>(std::sqrt(width)) + 1;
    std::vector<std::pair<uint64_t, uint64_t>> babies;
    Element baby;
    for (; babies.size() < stride; baby = group.add(baby, search.base), ++steps) {
        babies.emplace_back(baby.fingerprint(), babies.size());
    }
    std::ranges::sort(babies);

    const Element back = group.negate(baby);
    Element giant = search.target;
    for (uint64_t first = 0; first < width; first += stride, giant = group.add(giant, back), ++steps) {
        for (const auto& [fingerprint, offset] : std::ranges::equal_range(
                 babies, giant.fingerprint(), {}, &std::pair<uint64_t, uint64_t>::first)) {
            if (first + offset < width && search.is_answer(first + offset)) {
                return first + offset;
            }
        }
    }
    return std::nullopt;
}

}  // namespace lanewise::dlp
