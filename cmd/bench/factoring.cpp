#include <fmt/core.h>

#include <algorithm>

#include "analysis/factor/complete.hpp"
#include "bench/harness.hpp"

namespace lanewise::bench {
namespace {

using arith::Integer;

constexpr size_t composite_batch = 1024;

/// Products of two primes of half the size, the same in every run.
std::vector<Integer> semiprimes(size_t bits) {
    gmp_randclass random(gmp_randinit_default);
    const auto prime = [&] {
        Integer n = arith::power_of_two(bits / 2 - 1) + random.get_z_bits(bits / 2 - 1);
        mpz_nextprime(n.get_mpz_t(), n.get_mpz_t());
        return n;
    };
    std::vector<Integer> numbers(composite_batch);
    std::ranges::generate(numbers, [&] { return Integer(prime() * prime()); });
    return numbers;
}

struct Splitting {
    std::vector<Integer> numbers;
    factor::CpuDevice device;
    factor::Completer completer;

    explicit Splitting(size_t bits)
        : numbers(semiprimes(bits)), completer(device, [](const factor::Completer::Factors& factors) {
              require(factors.small.size() == 2, our_name);
          }) {}

    void run() {
        for (const Integer& n : numbers) {
            completer.add(0, n);
        }
        while (completer.advance()) {
        }
    }
};

/// ECM with the thesis's b1.
struct Curves {
    std::vector<Integer> numbers;
    factor::CpuDevice device;
    factor::Queue queue{device};

    explicit Curves(size_t bits) : numbers(semiprimes(bits)) { check_device(device); }

    void run() {
        for (const Integer& n : numbers) {
            queue.add(0, n, {factor::level_of(factor::Method::ecm, 256), 0});
        }
        queue.run(true, [](uint32_t /*ticket*/, const Integer& /*result*/) {});
    }
};

}  // namespace

void add_factoring_cases(std::vector<Case>& cases) {
    for (const size_t bits : {52U, 62U, 80U}) {
        cases.push_back(peerless_case(fmt::format("semiprime-{}/factor-batch", bits), composite_batch,
                                      &Splitting::run, bits));
    }
    for (const size_t bits : {48U, 96U, 128U, 192U, 256U, 384U}) {
        cases.push_back(
            peerless_case(fmt::format("ecm-{}/curve-batch", bits), composite_batch, &Curves::run, bits));
    }
}

}  // namespace lanewise::bench
