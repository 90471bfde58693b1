// PARI's header, and its integers. It defines many macros, so it comes after all others.
#pragma once

#include "arith/integer.hpp"

// clang-format off
#include <pari/pari.h>
// clang-format on

namespace lanewise::cli {

// These two are for numbers that are not negative. The first makes one on PARI's stack.
[[nodiscard]] inline GEN to_pari(const arith::Integer& number) {
    const arith::Words words = arith::words_of(number);
    GEN n = cgetipos(static_cast<long>(words.size) + 2);
    for (size_t i = 0; i < words.size; ++i) {
        *int_W(n, i) = static_cast<long>(words.data[i]);
    }
    return int_normalize(n, 0);
}

[[nodiscard]] inline arith::Integer from_pari(GEN n) {
    std::vector<uint64_t> words(static_cast<size_t>(lgefint(n) - 2));
    for (size_t i = 0; i < words.size(); ++i) {
        words[i] = static_cast<uint64_t>(*int_W(n, i));
    }
    return arith::from_words(words);
}

}  // namespace lanewise::cli
