// Running factoring attempts in the unit tests.
#pragma once

#include "analysis/factor/queue.hpp"
#include "support/integers.hpp"

namespace lanewise::test {

/// Number i gets curve i modulo `curves`.
inline std::vector<arith::Integer> attempt_all(factor::Device& device,
                                               const std::vector<arith::Integer>& numbers,
                                               factor::Level level, uint32_t curves) {
    factor::Queue queue(device);
    for (uint32_t i = 0; i < numbers.size(); ++i) {
        queue.add(i, numbers[i], {level, i % curves});
    }
    std::vector<arith::Integer> results(numbers.size());
    queue.run(true, [&](uint32_t i, const arith::Integer& result) { results[i] = result; });
    return results;
}

/// Holds every size and method of a device against another, on numbers at both ends of each size.
void check_against(factor::Device& device, factor::Device& reference);

}  // namespace lanewise::test
