// Wagner's tree and its parts, against brute force.
#include <set>

#include "analysis/wagner/collision.hpp"
#include "analysis/wagner/constants.hpp"
#include "analysis/wagner/planner.hpp"
#include "analysis/wagner/search.hpp"
#include "analysis/wagner/xor_lists.hpp"
#include "support/testing.hpp"

namespace lanewise::test::wagner_test {
namespace {

using namespace wagner;

uint64_t sum_of_bits(const uint8_t* a, const uint8_t* b, size_t first, size_t count) {
    uint64_t value = 0;
    for (size_t i = first + count; i-- > first;) {
        value = 2 * value + ((a[i / 8] ^ b[i / 8]) >> i % 8) % 2;
    }
    return value;
}

RecordList list_of(const Bytes& records, size_t size) {
    return {records.size() / size, [records, size](uint64_t first, ByteSpan out) {
                std::copy_n(&records[first * size], out.size(), out.begin());
            }};
}

Outcome run_all(const Problem& problem, const Budget& budget, const std::string& folder, uint64_t seed) {
    Checkpoint state;
    state.plan = std::get<Plan>(choose_plan(problem, budget));
    const Traits traits = problem.traits(state.plan.depth());
    Store store(state, traits, folder, solo());
    Outcome outcome = search(problem, traits, store, solo(), seed, UINT64_MAX, [](Node, double) {});
    store.clear();
    return outcome;
}

TEST_CASE("A join gives every pair of equal keys once", "[wagner]") {
    Rng rng(1);
    for (const size_t key_bits : {0U, 3U, 9U, 13U, 56U}) {
        Bytes left = rng.bytes(9 * 300 + slack);
        Bytes right = rng.bytes(9 * 1100 + slack);
        std::copy_n(left.begin(), 9 * 20, right.begin() + 9 * 1050);
        std::multiset<std::pair<size_t, size_t>> expected;
        for (size_t i = 0; i < 300; ++i) {
            for (size_t j = 0; j < (key_bits == 0 ? 30U : 1100U); ++j) {
                if ((load<uint64_t>(&left[9 * i]) ^ load<uint64_t>(&right[9 * j])) % pow2(key_bits) == 0) {
                    expected.emplace(i, j);
                }
            }
        }
        decltype(expected) found;
        const auto take = [&](std::span<const Pair> pairs) {
            for (const Pair pair : pairs) {
                found.emplace(pair.left, pair.right);
            }
        };
        const Records a = {left.data(), 300, 9};
        const Records b = {right.data(), key_bits == 0 ? 30U : 1100U, 9};
        CHECK(Join(1100).run(a, b, key_bits, expected.size(), take));
        CHECK(found == expected);
        CHECK(Join(1100).run(a, b, key_bits, 0, take) == (key_bits > 3));
    }
}

TEST_CASE("Sums go to their parts, with their values and tags", "[wagner]") {
    Rng rng(2);
    for (int trial = 0; trial < 300; ++trial) {
        const size_t tag = 1 + rng.below(12);
        const size_t value = rng.below(3) == 0 ? 0 : rng.below(24);
        const Recipe r = {rng.below(30), rng.below(4), value, value + 5, tag, rng.below(4) == 0 ? 0 : tag};
        const size_t stride = r.tag_offset + tag;
        Bytes bytes = rng.bytes(40 * stride + slack);
        const Records records = {bytes.data(), 40, stride};

        std::vector<Pair> pairs(rng.below(300));
        std::map<size_t, Bytes> expected;
        for (Pair& pair : pairs) {
            pair = {static_cast<uint32_t>(rng.below(40)), static_cast<uint32_t>(rng.below(40))};
            const uint8_t* const a = records[pair.left];
            const uint8_t* const b = records[pair.right];
            Bytes& part = expected[sum_of_bits(a, b, r.key_bits, r.part_bits)];
            for (size_t i = 0; i < value; ++i) {
                part.push_back(static_cast<uint8_t>(sum_of_bits(a, b, r.key_bits + r.part_bits + 8 * i, 8)));
            }
            std::copy_n(a + r.tag_offset, r.left_tag_bytes, std::back_inserter(part));
            std::copy_n(b + r.tag_offset, r.right_tag_bytes, std::back_inserter(part));
        }
        std::map<size_t, Bytes> found;
        Scatter scatter(Scatter::bytes_for(8, r.bytes() + rng.below(200)));
        scatter.begin(
            r, [&](size_t part, ByteView some) { std::ranges::copy(some, std::back_inserter(found[part])); });
        scatter.add(records, records, pairs);
        scatter.flush();
        REQUIRE(found == expected);
    }
}

TEST_CASE("All runs differ, and their constants cancel", "[wagner]") {
    const Collision problem(Toy(6));
    const Traits traits = problem.traits(4);
    const Plan plan = {.cuts = {{0, 0, 1}, {1, 0, 1}, {1, 0, 1}, {2, 0, 1}}};
    REQUIRE(forecast(traits, plan).all_runs == 256);
    for (const uint64_t seed : {0U, 7U}) {
        std::set<std::vector<Bytes>> all;
        for (uint64_t number = 0; number < 256; ++number) {
            const Run run(problem, traits, plan, seed, number);
            uint64_t sum = 0;
            for (const Bytes& constant : run.constants) {
                sum ^= load<uint64_t>(constant.data());
            }
            CHECK(sum == 0);
            all.insert(run.constants);
        }
        CHECK(all.size() == 256);
    }
}

TEST_CASE("A search of small lists agrees with brute force", "[wagner]") {
    Rng rng(3);
    const TemporaryFolder folder;
    std::map<bool, int> verdicts;
    for (uint64_t trial = 0; trial < 120; ++trial) {
        const size_t count = 2 + rng.below(8);
        std::vector<RecordList> lists;
        std::set<uint16_t> sums = {0};
        for (size_t i = 0; i < count; ++i) {
            const Bytes records = rng.bytes(2 * (1 + rng.below(pow2(17 / count + 1))));
            lists.push_back(list_of(records, 2));
            for (const uint16_t sum : std::exchange(sums, {})) {
                for (size_t at = 0; at < records.size(); at += 2) {
                    sums.insert(static_cast<uint16_t>(sum ^ load<uint16_t>(&records[at])));
                }
            }
        }
        const Bytes target = rng.bytes(2);
        const bool has_solution = sums.contains(load<uint16_t>(target.data()));
        ++verdicts[has_solution];

        // Short lists make it go through many runs.
        const Budget budget = {.memory = 1e7,
                               .disk = 1e7,
                               .threads = 2,
                               .wants_disk = trial % 40 == 1,
                               .list_bits = trial % 2 == 0 ? std::optional<size_t>(5) : std::nullopt};
        const Outcome outcome = run_all(XorLists(lists, target, 0), budget, folder / "lists", trial % 3);
        INFO(trial);
        CHECK(outcome.answer.has_value() == has_solution);
        CHECK(outcome.is_complete == !has_solution);
    }
    CHECK(std::min(verdicts[false], verdicts[true]) > 20);
    CHECK(folder.entries() == 0);
}

TEST_CASE("The toys have the primes of FSB's rule", "[wagner]") {
    CHECK(Toy(6).prime() == 67);
    CHECK(Toy(9).prime() == 131);
    CHECK(Toy(12).prime() == 163);
    CHECK(Toy(14).prime() == 197);
    CHECK(mentions(error_of([] { (void)Toy(15); }), "no toy-15"));
}

}  // namespace
}  // namespace lanewise::test::wagner_test
