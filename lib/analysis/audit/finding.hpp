// The answer to one question about a curve.
#pragma once

#include <string>

namespace lanewise::audit {

enum class Verdict {
    fail,
    unknown,
    presumed,  ///< It holds, unless something very unlikely hides in what could not be computed.
    pass,
};

struct Finding {
    Verdict verdict;
    std::string evidence;
};

[[nodiscard]] constexpr Verdict verdict_of(bool holds, bool certain = true) {
    return !holds ? Verdict::fail : certain ? Verdict::pass : Verdict::presumed;
}

}  // namespace lanewise::audit
