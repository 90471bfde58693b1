// Distinguished points, in memory and in files.
#include "analysis/rho/point_file.hpp"
#include "analysis/rho/point_store.hpp"
#include "support/walks.hpp"

namespace lanewise::test::rho_points_test {
namespace {

using namespace rho;

Record nth_record(uint64_t n) {
    return {n, fingerprint_of(n, 0)};
}

constexpr Plan plan = {.automorphisms = 2, .index_bits = 8, .mark_bits = 9, .history = 2};
constexpr size_t block_bytes = 8 * (6 + 4 + 2 + 2);

/// Block n has record n.
Bytes three_blocks() {
    MemorySink out;
    for (uint64_t n = 0; n < 3; ++n) {
        write_points(out, {}, plan, {1, 1, {nth_record(n)}});
    }
    return copy_of(out.bytes());
}

std::pair<std::vector<uint64_t>, Scan> seeds_in(ByteView file) {
    std::vector<uint64_t> seeds;
    MemorySource in(file);
    const Scan scan = scan_blocks(in, [&](Block block) {
        REQUIRE(block.payload.plan() == plan);
        const Haul haul = block.payload.haul();
        REQUIRE(haul.length == haul.records.size());
        for (const Record& record : haul.records) {
            REQUIRE(record == nth_record(record.seed));
            seeds.push_back(record.seed);
        }
    });
    return {seeds, scan};
}

}  // namespace

TEST_CASE("a point in memory costs at most 32 bytes", "[rho]") {
    for (uint64_t count = 2000; count < 200'000; count += count / 3) {
        const Footprint footprint = footprint_of([&] {
            PointStore store(UINT64_MAX);
            for (uint64_t n = 0; n < count; ++n) {
                (void)store.add(nth_record(n));
            }
            CHECK(store.size() == count);
            for (uint64_t n = 0; n < count; n += 997) {
                CHECK(store.add({~n, nth_record(n).fingerprint}) == n);
            }
        });
        CHECK(footprint.heap <= static_cast<std::ptrdiff_t>(32 * count));
    }
}

TEST_CASE("a full store stays in its memory, and still finds matches", "[rho]") {
    constexpr std::ptrdiff_t memory = 1 << 18;
    const Footprint footprint = footprint_of([] {
        PointStore store(memory);
        for (uint64_t n = 0; n < 100'000; ++n) {
            (void)store.add(nth_record(n));
        }
        CHECK(store.size() > memory / 32);
        CHECK(store.add(nth_record(7)) == 7);
    });
    CHECK(footprint.heap <= memory);
}

TEST_CASE("damage to a point file costs only its block", "[rho]") {
    const Bytes whole = three_blocks();
    REQUIRE(whole.size() == 3 * block_bytes);
    for (size_t at = 0; at < whole.size(); ++at) {
        Bytes file = whole;
        file[at] ^= static_cast<uint8_t>(1U << at % 8);
        std::vector<uint64_t> expected = {0, 1, 2};
        std::erase(expected, at / block_bytes);
        const auto [seeds, scan] = seeds_in(file);
        REQUIRE(seeds == expected);
        REQUIRE(scan.damaged_bytes == block_bytes);
    }
}

TEST_CASE("a point file may be torn anywhere, and joined to another", "[rho]") {
    const Bytes whole = three_blocks();
    for (size_t size = 0; size < whole.size(); ++size) {
        Bytes file = copy_of(ByteView(whole).first(size));
        const auto [seeds, scan] = seeds_in(file);
        REQUIRE(scan.is_point_file());
        REQUIRE(seeds.size() == size / block_bytes);
        REQUIRE(scan.torn_bytes == size % block_bytes);
        file.insert(file.end(), whole.begin(), whole.end());
        REQUIRE(seeds_in(file).first.size() == seeds.size() + 3);
    }
    CHECK(!seeds_in(sample("plain.txt")).second.is_point_file());
}

TEST_CASE("a torn block that the next one completes does not swallow it", "[rho]") {
    const Bytes whole = three_blocks();
    Bytes torn;
    uint64_t seed = 2;
    while (torn.empty() || torn.back() != whole.front()) {
        MemorySink out;
        write_points(out, {}, plan, {1, 1, {nth_record(++seed)}});
        torn = copy_of(out.bytes());
    }
    torn.pop_back();
    torn.insert(torn.end(), whole.begin(), whole.end());
    CHECK(seeds_in(torn).first == std::vector<uint64_t>{seed, 0, 1, 2});

    const auto [seeds, scan] = seeds_in(ByteView(torn).first(block_bytes + 20));
    CHECK(seeds == std::vector{seed});
    CHECK(scan.torn_bytes == 0);
}

TEST_CASE("many points take many blocks", "[rho]") {
    std::vector<uint64_t> seeds(20'000);
    std::iota(seeds.begin(), seeds.end(), 0);
    std::vector<Record> records;
    std::ranges::transform(seeds, std::back_inserter(records), nth_record);
    MemorySink out;
    write_points(out, {}, plan, {1, records.size(), records});
    CHECK(out.bytes().size() < 17 * records.size());
    CHECK((seeds_in(out.bytes()).first == seeds));
}

}  // namespace lanewise::test::rho_points_test
