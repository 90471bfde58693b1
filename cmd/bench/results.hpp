// Results as a table or as JSON Lines, and reading the latter back.
#pragma once

#include "bench/harness.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::bench {

struct Result {
    std::string name;
    std::string implementation;
    std::string backend;  ///< Empty for a peer, which chooses its own.
    std::string unit;
    Timing timing;
};

[[nodiscard]] std::string table_heading();

/// `ours` is our ticks for the same case, which a peer's are divided by.
[[nodiscard]] std::string to_row(const Result& result, double ours);
[[nodiscard]] std::string to_json(const Result& result, double ours);

/// A case that has not been run.
[[nodiscard]] std::string case_to_json(const Case& c);

/// Throws Error, with `name` and the line, if the file is not what to_json writes.
[[nodiscard]] std::vector<Result> parse_results(ByteView file, std::string_view name);

/// A line for each case and implementation that both runs have. Throws Error if there is none.
[[nodiscard]] std::string compare(const std::vector<Result>& before, const std::vector<Result>& after,
                                  bool json);

}  // namespace lanewise::bench
