// The flags of bn-pairing, and its verbs.
#pragma once

#include <optional>

#include "lanewise/pairing.hpp"

namespace lanewise::pairing {

struct Options {
    std::string input = "-";
    std::string output = "-";
    Curve curve = Curve::alt_bn128;
    Exponent exponent = Exponent::exact;
    std::optional<std::uint64_t> threads;
    bool json = false;
    bool secret = false;
    bool force = false;
    bool quiet = false;
};

void run_batch(const Options& options, Operation operation);
void run_params(const Options& options);

}  // namespace lanewise::pairing
