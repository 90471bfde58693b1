// Systems of quadratic equations over GF(2), GF(16), GF(31) and GF(256), by XL (Chou's thesis, chapter 10),
// guessing and exhaustive search. It is not for secrets.
#pragma once

#include "lanewise/bytes.hpp"
#include "lanewise/error.hpp"

namespace lanewise::mq {

struct Options {
    std::size_t most_solutions = 1;
    unsigned threads = 1;
    std::uint64_t memory = std::uint64_t{1} << 32;  ///< Beyond so many bytes, it guesses more variables.
};

/// Solutions in the field of that order, each checked. If there are fewer than were asked for, there are no
/// others. Its time is exponential, and it cannot be stopped. Throws Error if the system is invalid.
///
/// The polynomials follow each other, with a byte for each of x1^2, x1 x2, x2^2, x1 x3, ..., xn^2, x1, ...,
/// xn, 1. GF(16) is modulo x^4 + x + 1 and GF(256) modulo x^8 + x^4 + x^3 + x^2 + 1, with x^i in bit i.
[[nodiscard]] std::vector<Bytes> solve(unsigned order, std::size_t variables, ByteView coefficients,
                                       const Options& options = {});

}  // namespace lanewise::mq
