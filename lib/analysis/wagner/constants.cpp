#include "analysis/wagner/constants.hpp"

#include "analysis/dlp/scramble.hpp"

namespace lanewise::wagner {

Run::Run(const Problem& problem, const Traits& traits, const Plan& plan, uint64_t seed, uint64_t number)
    : choice(traits.choices < 0x1p53 ? number % static_cast<uint64_t>(traits.choices) : number),
      constants(traits.lengths.size(), Bytes(ceil_div(traits.bits, 8))) {
    number = traits.choices < 0x1p53 ? number / static_cast<uint64_t>(traits.choices) : 0;
    constants.back() = problem.target(plan.depth(), choice);
    for (size_t end = constants.size(); end > 0; end -= 2) {
        // The merges whose last leaf is end - 1, from the lowest up. Their lists have `width` leaves.
        for (size_t level = 1, width = 2; level < plan.depth() && end % (2 * width) == 0;
             ++level, width *= 2) {
            for (size_t bit = 0; bit < plan.cuts[level].zero_bits; ++bit, number /= 2) {
                const uint64_t noise =
                    seed == 0 ? 0 : dlp::scramble(dlp::scramble(seed) + (end << 32 | level << 16 | bit));
                const auto mask = static_cast<uint8_t>((number ^ noise) % 2 << bit % 8);
                constants[end - 1][bit / 8] ^= mask;
                constants[end - 1 - width][bit / 8] ^= mask;
            }
        }
    }
}

}  // namespace lanewise::wagner
