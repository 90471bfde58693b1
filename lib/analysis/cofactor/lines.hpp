// The lines that sievers write, and the one that filters read.
#pragma once

#include "analysis/cofactor/job.hpp"

namespace lanewise::cofactor {

inline constexpr size_t max_line_bytes = 4096;

/// What is wrong with a line. Those from `zero_norm` on depend on the polynomials, and those from `foreign_q`
/// on would be expected of another job's lines.
enum class Flaw : uint8_t {
    none,
    too_long,
    garbled,
    garbled_q,
    b_not_positive,
    zero_norm,
    foreign_q,
    foreign_pair,
    foreign_side_0,
    foreign_side_1,
};

[[nodiscard]] std::string_view describe(Flaw flaw);

struct SpecialQ {
    uint64_t q = 1;
    uint64_t rho = 0;
    size_t side = 0;
};

/// Whether a trimmed line is meant to be "# q = (q, rho, side)".
[[nodiscard]] bool is_header(std::string_view line);
[[nodiscard]] std::optional<SpecialQ> parse_header(std::string_view line);

/// The last header among these lines, or nothing.
[[nodiscard]] std::string_view last_header(std::string_view text);

struct Survivor {
    int64_t a;
    uint64_t b;
    std::array<Integer, 2> cofactors;             ///< 0 if it is not known.
    std::array<std::vector<uint64_t>, 2> listed;  ///< What the siever says are other primes of the norms.
};

/// Reads "a b", "a,b", CADO's "a b cofactor0 cofactor1" or YAFU's "cofactor0,cofactor1:a,b:primes:primes".
[[nodiscard]] Flaw parse_survivor(Survivor& survivor, std::string_view line);

/// Appends "a,b:primes:primes" and a line feed.
void append_relation(std::string& text, int64_t a, uint64_t b,
                     const std::array<std::vector<uint64_t>, 2>& primes);

}  // namespace lanewise::cofactor
