// The verb failure-rate of qcbits-kem.
#pragma once

#include "kem/exchange.hpp"

namespace lanewise::cli {

struct FailureRate {
    std::optional<uint64_t> n;
    std::optional<uint64_t> w;
    std::optional<uint64_t> t;
    std::optional<uint64_t> trials;
    std::optional<uint64_t> trials_per_key;
    std::optional<double> progress_seconds;
    std::string thresholds;
    std::string seed;

    /// `common` has the flags that all verbs share.
    void declare(Command tool, ExchangeTool& common);
    void run(const ExchangeTool& common) const;
};

}  // namespace lanewise::cli
