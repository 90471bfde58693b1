// Factors and certificates that a user brings to an audit.
#pragma once

#include <set>

#include "analysis/audit/proofs.hpp"

namespace lanewise::cli {

/// One number on a line.
[[nodiscard]] std::vector<arith::Integer> parse_factors(ByteView file, std::string_view name);

/// Returns the numbers that the file's certificates prove prime. Throws Error if one is malformed or false.
[[nodiscard]] std::vector<arith::Integer> check_certificates(ByteView file, std::string_view name);

struct Knowledge {
    std::vector<arith::Integer> factors;  ///< None is trusted.
    std::set<arith::Integer> certified;
    std::set<arith::Integer> found;  ///< The factors that were given, and those that audits have added.

    Knowledge(std::span<const std::string> factor_files, std::span<const std::string> certificate_files);

    /// `found`, as a file of factors.
    [[nodiscard]] std::string factors_text() const;
};

}  // namespace lanewise::cli
