// The flags of xl-solve, and its verbs.
#pragma once

#include <cmath>

#include "analysis/xl/solver.hpp"
#include "support/command.hpp"

namespace lanewise::cli {

struct XlOptions {
    std::string input = "-";
    std::string output = "-";
    std::string field;
    std::string seed;
    std::string method = "auto";
    std::string algebra = "auto";
    std::string generator = "auto";
    std::string layout = "auto";
    std::string memory;
    std::string checkpoint;
    std::string checkpoint_interval = "60";
    double most_seconds = INFINITY;
    std::optional<double> progress_seconds;
    std::string answer;
    std::vector<std::string> slice_files;
    std::optional<uint64_t> variables, equations, guesses, degree, slices, slice, limit, threads;
    bool all = false;
    bool estimate = false;
    bool no_checkpoint = false;
    bool json = false;
    bool force = false;
    bool quiet = false;

    /// Null if it is not given.
    [[nodiscard]] const xl::Field* given_field() const;

    /// All but the slices and the memory.
    [[nodiscard]] xl::Wishes wishes() const;

    /// Whether ranks share the rows of a product, as they do unless they are few.
    [[nodiscard]] bool shares_rows(size_t ranks) const;

    void warn(std::string_view message) const;
};

enum class XlVerb { solve, sequence, finish };

void run_solver(const XlOptions& options, XlVerb verb);
void run_make(const XlOptions& options);

}  // namespace lanewise::cli
