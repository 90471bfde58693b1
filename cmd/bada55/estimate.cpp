// The verb that recomputes the chapter's estimates.
#include <fmt/ranges.h>

#include <cmath>

#include "analysis/bada55/estimates.hpp"
#include "analysis/bada55/families.hpp"
#include "bada55/options.hpp"
#include "base/fail.hpp"
#include "support/report.hpp"

namespace lanewise::cli {
namespace {

using namespace bada55;

void add_chances(Report& report, const Integer& p) {
    const std::array naive = {naive_chance(p, 1), naive_chance(p, 2), naive_chance(p, 4)};
    const double sum = naive[0] + naive[1] + naive[2];
    const double prime = prime_order_chance(p, false);
    const double both = prime_order_chance(p, true);
    report.json.update(
        {{"prime", arith::to_hex(p)}, {"naive", naive}, {"prime_order", prime}, {"prime_twist", both}});
    report.text += fmt::format(
        "The chance that a curve over this field of {} bits passes (9.1.4)\n"
        "  cofactor 1, 2 or 4, by equation 9.1   {:.6f} = {:.6f}\n"
        "  a prime order, by small primes too    {:.6f}, or one in {:.0f}\n"
        "  and a prime twist                     {:.6f}, or one in {:.0f}\n\n",
        arith::bit_length(p), sum, fmt::join(naive, " + "), prime, 1 / prime, both, 1 / both);
}

void add_attacks(Report& report, size_t own_bits) {
    report.text +=
        "The chance that a known attack works (9.1.5, Table 9.1)\n"
        "        no prime     log2, for a twist attack that costs 2^k\n"
        "  bits  over 2^100   k = 30      40      50      60      70      80\n";
    std::vector<size_t> sizes = {224, 256, 384, 512, 521};
    if (std::ranges::count(sizes, own_bits) == 0) {
        sizes.push_back(own_bits);
    }
    for (const size_t bits : sizes) {
        const double rho = dickman_rho(static_cast<double>(bits) / 100);
        std::vector<double> twist;
        for (int cost = 30; cost <= 80; cost += 10) {
            twist.push_back(std::log2(semismooth_chance(static_cast<double>(bits), cost)));
        }
        report.json["attacks"].push_back({{"bits", bits}, {"rho", rho}, {"twist_log2", twist}});
        report.text += fmt::format("  {:4}  {:<10.3g} {:8.2f}\n", bits, rho, fmt::join(twist, ""));
    }
}

void add_freedom(Report& report) {
    std::vector<std::string> primes;
    for (size_t exponent = 225; exponent <= 521; ++exponent) {
        for (const int c : fast_primes(exponent)) {
            primes.push_back(fmt::format("2^{}{:+}", exponent, c));
        }
    }
    const uint64_t nums = distinct_nums_procedures();
    report.json.update(
        {{"nums_procedures", nums}, {"minimal_procedures", minimal_procedures}, {"fast_primes", primes}});
    report.text += fmt::format(
        "\nThe procedures to choose from\n"
        "  nothing up my sleeve (9.4)   {}, of {} with the repeated ones\n"
        "  minimal (9.5.9)              {}\n"
        "  the fastest curve (9.6)      under 80 primes * 12 criteria = 960; {} primes are within 32 of a "
        "power of 2\n",
        nums, nums_procedures, minimal_procedures, primes.size());
}

}  // namespace

void run_estimate(const Bada55Options& options) {
    const Integer p = options.describe({{"prime", "P-224"}}).prime();
    if (p < 65536) {
        fail(Fault::bad_input, "prime: the estimates say nothing below 2^16");
    }
    Report report = {{{"format", "lanewise-bada55-estimate/1"}}, ""};
    add_chances(report, p);
    add_attacks(report, arith::bit_length(p));
    add_freedom(report);
    report.print(options.json);
}

}  // namespace lanewise::cli
