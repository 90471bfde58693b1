#include "arith/small_primes.hpp"

#include <algorithm>
#include <cmath>

#include "base/bits.hpp"

namespace lanewise::arith {

std::vector<uint32_t> primes_between(uint32_t first, uint32_t end) {
    first = std::max(first, 2U);
    if (end <= first) {
        return {};
    }
    std::vector<uint8_t> composite(end - first);
    for (const size_t prime : primes_between(2, static_cast<uint32_t>(std::sqrt(end - 1)) + 1)) {
        for (size_t multiple = std::max(prime * prime, round_up(first, prime)); multiple < end;
             multiple += prime) {
            composite[multiple - first] = 1;
        }
    }
    std::vector<uint32_t> primes;
    for (uint32_t n = first; n < end; ++n) {
        if (composite[n - first] == 0) {
            primes.push_back(n);
        }
    }
    return primes;
}

}  // namespace lanewise::arith
