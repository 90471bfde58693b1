#include "analysis/cm/split_primes.hpp"

#include "arith/integer.hpp"
#include "arith/small_primes.hpp"

namespace lanewise::cm {

std::vector<SplitPrime> find_split_primes(unsigned coefficient, uint32_t end) {
    std::vector<SplitPrime> found;
    for (const uint32_t prime : arith::primes_between(3, end)) {
        if (const auto root = arith::sqrt_mod(-long{coefficient}, prime)) {
            found.push_back({prime, static_cast<uint32_t>(root->get_ui())});
        }
    }
    return found;
}

}  // namespace lanewise::cm
