// The operations from bytes to bytes, on kernels that the caller chooses.
#pragma once

#include "crypto/pairing/designs.hpp"
#include "lanewise/pairing.hpp"

namespace lanewise::pairing {

[[nodiscard]] inline bool takes_pairs(Operation operation) {
    return operation == Operation::pair || operation == Operation::check;
}

[[nodiscard]] std::vector<Answer> evaluate(const bn::Engine& engine, Operation operation,
                                           std::span<const ByteView> inputs,
                                           Exponent exponent = Exponent::exact);

}  // namespace lanewise::pairing
