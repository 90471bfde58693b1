#include "analysis/factor/chains.hpp"

#include <algorithm>
#include <cmath>

#include "arith/small_primes.hpp"
#include "base/bits.hpp"

namespace lanewise::factor {
namespace {

/// Visits the links from the last to the first. They are the non-adjacent form, but for a leading 3.
template <class Visit>
void walk_back(uint64_t block, Visit visit) {
    while (block != 1) {
        const bool subtracts = block % 4 == 3 && block != 3;
        block = subtracts ? block + 1 : block - 1;
        const size_t doublings = trailing_zeros(block);
        block >>= doublings;
        visit(doublings, subtracts);
    }
}

}  // namespace

uint32_t scalar_twos(uint32_t b1) {
    return static_cast<uint32_t>(std::bit_width(b1)) + 2;
}

std::vector<uint32_t> scalar_primes(uint32_t b1) {
    std::vector<uint32_t> primes;
    for (const uint32_t prime : arith::primes_between(3, b1 + 1)) {
        for (uint64_t power = prime; power <= (prime <= 5 ? 3 * b1 : b1); power *= prime) {
            primes.push_back(prime);
        }
    }
    return primes;
}

void append_links(std::vector<uint16_t>& links, uint64_t block) {
    const auto first = static_cast<std::ptrdiff_t>(links.size());
    walk_back(block, [&](size_t doublings, bool subtracts) {
        links.push_back(
            static_cast<uint16_t>(doublings << Link::doublings_shift | (subtracts ? Link::subtracts : 0)));
    });
    std::reverse(links.begin() + first, links.end());
    // While the doublings have left the negative of the multiple, adding and subtracting change places.
    size_t negations = 0;
    for (auto link = links.begin() + first; link != links.end(); ++link) {
        negations += *link >> Link::doublings_shift;
        *link ^= negations % 2 == 1 ? Link::subtracts : 0U;
    }
    links.back() |= Link::ends_block;
}

size_t block_cost(uint64_t block) {
    size_t cost = 1;
    walk_back(block, [&](size_t doublings, bool /*subtracts*/) { cost += 7 * doublings + 8; });
    return cost;
}

std::vector<uint64_t> group_quickly(std::vector<uint32_t> primes) {
    constexpr size_t window = 64;
    std::vector<uint64_t> blocks;
    while (!primes.empty()) {
        uint64_t block = primes.back();
        primes.pop_back();
        for (size_t size = 1; size < 3 && block < pow2(40) && !primes.empty(); ++size) {
            const auto cost_per_bit = [&](uint64_t partner) {
                return static_cast<double>(block_cost(block * partner)) / std::log2(block * partner);
            };
            const auto near = std::span(primes).last(std::min(window, primes.size()));
            uint32_t& best = *std::ranges::min_element(near, {}, cost_per_bit);
            if (size > 1 && cost_per_bit(best) > cost_per_bit(1)) {
                break;
            }
            block *= std::exchange(best, primes.back());
            primes.pop_back();
        }
        blocks.push_back(block);
    }
    std::ranges::reverse(blocks);
    return blocks;
}

}  // namespace lanewise::factor
