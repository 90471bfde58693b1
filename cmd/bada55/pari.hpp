// PARI's header, and its integers. It defines many macros, so it comes after all others.
#pragma once

#include "arith/integer.hpp"

// clang-format off
#include <pari/pari.h>
// clang-format on

namespace lanewise::cli {

/// On PARI's stack. The words are lowest first, and may end in zeros.
[[nodiscard]] inline GEN to_pari(const uint64_t* words, size_t size) {
    GEN n = cgetipos(static_cast<long>(size) + 2);
    for (size_t i = 0; i < size; ++i) {
        *int_W(n, i) = static_cast<long>(words[i]);
    }
    return int_normalize(n, 0);
}

// These two are for numbers that are not negative.
[[nodiscard]] inline GEN to_pari(const arith::Integer& n) {
    return to_pari(arith::words_of(n).data, arith::words_of(n).size);
}

[[nodiscard]] inline arith::Integer from_pari(GEN n) {
    std::vector<uint64_t> words(static_cast<size_t>(lgefint(n) - 2));
    for (size_t i = 0; i < words.size(); ++i) {
        words[i] = static_cast<uint64_t>(*int_W(n, i));
    }
    return arith::from_words(words);
}

}  // namespace lanewise::cli
