#include "support/attempts.hpp"

namespace lanewise::test {
namespace {

using arith::Integer;
using factor::Method;

/// Primes, multiples of primes that the attempts often find, and the numbers that strain the carries most.
std::vector<Integer> awkward_numbers(Rng& rng, size_t shortest, size_t longest) {
    std::vector<Integer> numbers;
    for (const size_t bits : {shortest, longest}) {
        const Integer top = arith::power_of_two(bits);
        numbers.insert(numbers.end(), {top - 1, top / 2 + 1, random_prime(rng, bits)});
        for (size_t i = 0; i < 16; ++i) {
            const Integer prime = random_prime(rng, 15 + rng.below(8));
            numbers.emplace_back(prime * (((i % 2 == 0 ? top : random_integer(rng, bits)) / prime - 2) | 1));
        }
    }
    return numbers;
}

}  // namespace

void check_against(factor::Device& device, factor::Device& reference) {
    Rng rng(1);
    size_t shortest = 30;
    for (const factor::Size& size : device.sizes()) {
        const std::vector<Integer> numbers = awkward_numbers(rng, shortest, size.bits);
        for (const factor::Level level : {factor::fermat_level, level_of(Method::p_minus_one, 200),
                                          level_of(Method::ecm, 0), level_of(Method::ecm, 60)}) {
            CAPTURE(size.bits, level);
            const std::vector<Integer> results = attempt_all(device, numbers, level, 70);
            REQUIRE((results == attempt_all(reference, numbers, level, 70)));
            CHECK(std::ranges::count(results, 1) > 0);
            CHECK(std::ranges::count(results, 1) < std::ssize(results));
        }
        shortest = size.bits + 1;
    }
}

}  // namespace lanewise::test
