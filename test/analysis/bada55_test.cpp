// The parts of bada55, against their definitions. The tests of the tool compare it with PARI/GP.
#include "analysis/bada55/hashes.hpp"
#include "analysis/bada55/powers.hpp"
#include "analysis/bada55/search.hpp"
#include "arith/primality.hpp"
#include "cuda/device.hpp"
#include "cuda/seed_finder.hpp"
#include "curves/counting.hpp"
#include "io/hex.hpp"
#include "lanewise/sha3.hpp"
#include "support/host_runtime.hpp"

namespace lanewise::test::bada55_test {
namespace {

using namespace bada55;
using namespace arith;

Integer prime_from(Integer n) {
    while (!is_probable_prime(n)) {
        ++n;
    }
    return n;
}

Indices seeds_by_sponge(Bytes seed, uint64_t first, uint64_t end) {
    Indices found;
    for (; first != end; ++first) {
        store(&seed[24], __builtin_bswap64(first));
        Bytes digest(1);
        sha3::Sponge::keccak(384).absorb(seed).squeeze(digest);
        found.insert(found.end(), digest[0] == 0xba ? 1 : 0, first);
    }
    return found;
}

void check_seed_finder(const Accelerator& find) {
    const Bytes seed = Rng(1).bytes(32);
    const SeedJob job = Hash::at(2).job(seed, Vulnerability::parse("prefix:BA")->head().value());
    const Indices some = seeds_by_sponge(seed, 0 - uint64_t{3001}, 0);
    REQUIRE(some.size() > 3);
    CHECK(find(job, 0 - uint64_t{3001}, 0) == some);
    CHECK(find(job, some[0] + 1, some[2]) == Indices{some[1]});
}

TEST_CASE("Small curves have the count that a sum gives", "[bada55]") {
    Rng rng(1);
    // With a or b zero, some groups are far from cyclic.
    for (const long p : {229, 233, 257, 271, 277, 401, 1297, 4423}) {
        for (long i = 0; i < 150; ++i) {
            const curves::Equation e = {p, i % 3 == 0 ? 0 : Integer(rng() % Integer(p)),
                                        i % 3 == 1 ? 0 : Integer(rng() % Integer(p))};
            long count = p + 1;
            for (Integer x = 0; x < p && e.discriminant() != 0; ++x) {
                count += jacobi(e.right_side(x), e.p);
            }
            REQUIRE((e.discriminant() == 0 || curves::count_points(e) == count));
        }
    }
}

TEST_CASE("Hashes in lanes are those of the sponge", "[bada55][emulated]") {
    Rng rng(2);
    on_each_backend([&] {
        for (size_t size = 0; size <= 168; ++size) {
            Blocks blocks = {};
            for (Block& block : blocks) {
                std::ranges::copy(rng.bytes(block.size()), block.begin());
            }
            const Block& mine = blocks[size % hash_lanes];
            Bytes expected(64);
            sha3::Sponge::sha3_512().absorb({mine.data(), size}).squeeze(expected);
            Hash::at(9).apply(blocks, size);
            REQUIRE(Bytes(mine.begin(), mine.begin() + 64) == expected);
        }
        check_seed_finder(find_seeds);
    });
}

TEST_CASE("The GPU's search for seeds works on the CPU", "[bada55][cuda]") {
    check_seed_finder(gpu::checked_seed_finder<HostRuntime>());
}

TEST_CASE("The GPU finds the same seeds", "[.][gpu]") {
    check_seed_finder(gpu::make_seed_finder());
}

TEST_CASE("Patterns are found where a search of the text finds them", "[bada55]") {
    Rng rng(3);
    for (int trial = 0; trial < 3000; ++trial) {
        Bytes bytes = rng.bytes(1 + rng.below(12));
        std::ranges::transform(bytes, bytes.begin(), [](uint8_t byte) { return byte & 0x11; });
        const std::string text = io::to_hex(bytes).substr(0, 2 * bytes.size() - rng.below(2));
        std::string pattern(1 + rng.below(6), '0');
        std::ranges::generate(pattern, [&] { return "01"[rng.below(2)]; });
        const Digits digits = {bytes, text.size()};
        REQUIRE(Vulnerability::parse("prefix:" + pattern)->is_in_coefficient(digits) ==
                text.starts_with(pattern));
        REQUIRE(Vulnerability::parse("contains:" + pattern)->is_in_coefficient(digits) ==
                (text.find(pattern) != std::string::npos));
    }
    CHECK(Vulnerability::parse("order:65537:0ad")->is_in_order(3 * 65537 + 0x70ad));
    CHECK(!Vulnerability::parse("order:65537:0ad")->is_in_order(3 * 65537 + 0x71ad));
}

TEST_CASE("Powers of polynomials are those of repeated products", "[bada55][emulated]") {
    Rng rng(4);
    // The sizes leave the residues no bit to spare, or many.
    for (const auto& [bits, degree] :
         {std::pair<size_t, size_t>{63, 1}, {63, 300}, {65, 2}, {167, 7}, {271, 41}, {1024, 9}}) {
        const Integer p = prime_from(power_of_two(bits) - 100'000);
        const auto random = [&](size_t size) {
            Polynomial f(size);
            std::ranges::generate(
                f, [&] { return Integer(p - 1 - from_bytes(rng.bytes(rng.below(byte_length(p))))); });
            return f;
        };
        Polynomial modulus = random(degree);
        modulus.emplace_back(1);
        for (const size_t size : {degree, lesser(degree, 2)}) {
            const Polynomial base = random(size);
            Polynomial expected = base;
            for (size_t exponent = 1; exponent < 12; ++exponent) {
                on_each_backend([&] { REQUIRE(power_modulo(base, exponent, modulus, p) == expected); });
                expected = add_product({}, expected, base, p);
                divide(expected, modulus, p);
            }
        }
    }
}

TEST_CASE("Shards together find what one search does", "[bada55]") {
    const auto space = Space::make({{"procedure", "seeds"},
                                    {"prime", "65521"},
                                    {"hash", "sha3-256"},
                                    {"seed", std::string(61, 'f') + "000"},
                                    {"twist", "any"},
                                    {"vulnerability", "prefix:7"}});
    const auto run = [&](Shard shard, unsigned threads) {
        Indices all;
        std::atomic<bool> is_over = false;
        search(
            *space, {}, shard, 5, 9001, threads,
            [&](uint64_t, const std::vector<Find>& finds) {
                std::ranges::transform(finds, std::back_inserter(all), &Find::position);
                return 9001;
            },
            is_over);
        return all;
    };
    Indices expected;
    const auto procedure = Procedure::make(space->describe(0));
    for (uint64_t index = 5; index < 9001; ++index) {
        const Candidate one = procedure->candidate(index).value();
        if ((one.shown >> 252) == 7 && procedure->criteria.admit(one.curve, count_by_steps)) {
            expected.push_back(index);
        }
    }
    REQUIRE(expected.size() > 10);
    CHECK(run({}, 3) == expected);
    Indices joined;
    for (uint64_t number = 0; number < 3; ++number) {
        std::ranges::copy(run({number, 3}, 2), std::back_inserter(joined));
    }
    std::ranges::sort(joined);
    CHECK(joined == expected);
}

}  // namespace
}  // namespace lanewise::test::bada55_test
