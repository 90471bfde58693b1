// A search on this machine or a cluster: its budget, plan, folder and progress.
#pragma once

#include "analysis/wagner/planner.hpp"
#include "analysis/wagner/search.hpp"
#include "support/company.hpp"
#include "wagner/options.hpp"

namespace lanewise::cli {

/// From the flags, and for what they leave out from the machine. All ranks get the same.
[[nodiscard]] wagner::Budget budget_of(const WagnerOptions& options, const Company& company);

/// Names the flags that would do.
[[nodiscard]] std::string refusal(const wagner::Needs& needs, const wagner::Budget& budget);

/// What a verb's answer is called in JSON.
struct AnswerNames {
    std::string format;
    std::string key;
};

/// Finds an answer and writes it, or throws. All ranks call it, and it leaves the company.
void hunt(const wagner::Problem& problem, const AnswerNames& names, const WagnerOptions& options,
          const Company& company);

}  // namespace lanewise::cli
