// The flags of bada55, and its verbs.
#pragma once

#include <cmath>

#include "analysis/bada55/description.hpp"

namespace lanewise::cli {

struct Bada55Options {
    /// The flags that describe a procedure, by their keys. One that is empty was not given.
    bada55::Description given;

    bool twist_secure = false;
    bool enumerate = false;
    std::optional<uint64_t> procedure;
    std::vector<std::string> names;

    std::optional<uint64_t> count;
    std::optional<uint64_t> from;
    std::optional<uint64_t> limit;
    std::optional<uint64_t> threads;
    std::string shard;
    std::string checkpoint;
    double most_seconds = INFINITY;
    std::optional<double> progress_seconds;
    bool no_pari = false;
    bool cuda = false;
    bool quiet = false;
    bool json = false;

    /// The flags that have these keys, or else these values. A prime may be given by the name of its curve.
    [[nodiscard]] bada55::Description describe(bada55::Description defaults) const;
};

void run_count(const Bada55Options& options);
void run_estimate(const Bada55Options& options);
void run_survey(const Bada55Options& options);
void run_increment(const Bada55Options& options);
void run_seeds(const Bada55Options& options);
void run_brainpool(const Bada55Options& options);
void run_nums(const Bada55Options& options);
void run_minimal(const Bada55Options& options);
void run_rebuild(const Bada55Options& options);

}  // namespace lanewise::cli
