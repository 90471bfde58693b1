#include "analysis/fpga/chapter.hpp"
#include "analysis/fpga/host.hpp"
#include "analysis/fpga/walk.hpp"
#include "fpga/simulation.hpp"
#include "support/walks.hpp"

namespace lanewise::test::fpga_test {
namespace {

using arith::Integer;
using fpga::Packet;

const rho::Plan small_table = {.seed = 1, .automorphisms = 2, .index_bits = 3, .mark_bits = 16};

}  // namespace

TEST_CASE("a packet is a header and four padded numbers", "[fpga]") {
    std::deque<uint64_t> words;
    const Packet packet = {
        Packet::start, true, 7, {1, arith::power_of_two(64), 0, arith::power_of_two(65) - 1}};
    packet.append_to(words, 65);
    REQUIRE(words == std::deque<uint64_t>{0x7'0000'0103, 1, 0, 0, 1, 0, 0, UINT64_MAX, 1});

    std::deque<uint64_t> part(words.begin(), words.end() - 1);
    CHECK(!Packet::take_from(part, 65));
    CHECK(part.size() == 8);
    const Packet back = Packet::take_from(words, 65).value();
    CHECK((back.kind == packet.kind && back.flag && back.count == 7 && back.numbers == packet.numbers));
    CHECK(words.empty());
}

TEST_CASE("the host sees a fruitless cycle, and leaves it the same way from any of its points", "[fpga]") {
    const dlp::Search search = plant(1, 2, 30).search;
    fpga::Walk walk(search, {32, 1, 1, 3, 16}, small_table);
    for (int i = 0; i < 10; ++i) {
        fpga::Walker walker = walk.fresh();
        std::vector<fpga::Walker> trail;
        while (std::ranges::none_of(trail, [&](const auto& earlier) { return earlier.meets(walker); })) {
            trail.push_back(walker);
            REQUIRE(walk.pass(walker));
        }
        const fpga::Walker outside = walk.way_out(walker).value();
        CHECK(walk.is_true(outside.place));
        CHECK(outside.place.element ==
              search.group.add(search.group.multiply(outside.place.a, search.base),
                               search.group.multiply(outside.place.b, search.target)));
        bool is_inside = false;
        for (const fpga::Walker& earlier : trail) {
            is_inside = is_inside || earlier.meets(walker);
            const std::optional<fpga::Walker> way = walk.way_out(earlier);
            REQUIRE(way.has_value() == is_inside);
            CHECK((!earlier.meets(outside) && (!way || way->meets(outside))));
        }
    }
}

TEST_CASE("cells become slices by the scarcest kind", "[fpga]") {
    fpga::Cells cells;
    CHECK((cells.add("LUT6", 10) && cells.add("RAM64M", 2) && cells.add("INV", 3) && cells.add("MUXF7", 99)));
    CHECK(cells.size(1).slices == 6);
    CHECK((cells.add("FDRE", 80) && cells.add("RAMB18E1", 3)));
    CHECK(cells.size(0.5).slices == 20);
    CHECK((cells.add("CARRY4", 11) && cells.size(1).slices == 11 && cells.size(1).block_rams == 1.5));
    CHECK((!cells.add("DSP48E1", 1) && !cells.add("LUT", 1) && !cells.add("LUT1 LUT2", 1) &&
           !cells.add("", 1)));
}

#if LANEWISE_VERILATOR

namespace {

/// On the first curve y^2 = x^3 + x + b over GF(1009) that has a prime order.
dlp::Search tiny_search() {
    for (int b = 1;; ++b) {
        const dlp::Group group = {1009, {b, 1, 0, 1}};
        Integer order = 1;
        dlp::Element base;
        for (int x = 0; x < 1009; ++x) {
            const Integer square = (x * x * x + x + b) % 1009;
            order += 1 + arith::jacobi(square, 1009);
            if (const std::optional<Integer> y = arith::sqrt_mod(square, 1009)) {
                base = group.point(x, *y);
            }
        }
        if (mpz_probab_prime_p(order.get_mpz_t(), 20) != 0) {
            return {group, base, base, order, false, true};
        }
    }
}

/// Adds one to the first factor of every report.
class FaultyLink : public fpga::Link {
public:
    FaultyLink(fpga::Link& link, unsigned bits) : link_(link), bits_(bits) {}

    void reset() override { link_.reset(); }

    void exchange(std::deque<uint64_t>& to_device, std::deque<uint64_t>& from_device) override {
        link_.exchange(to_device, words_);
        while (std::optional<Packet> packet = Packet::take_from(words_, bits_)) {
            packet->numbers[2] += packet->kind == Packet::status ? 0 : 1;
            packet->append_to(from_device, bits_);
        }
    }

private:
    fpga::Link& link_;
    unsigned bits_;
    std::deque<uint64_t> words_;
};

std::vector<Packet> replies_to(fpga::Link& link, unsigned bits, const std::vector<Packet>& packets,
                               size_t count) {
    std::deque<uint64_t> out;
    std::deque<uint64_t> in;
    for (const Packet& packet : packets) {
        packet.append_to(out, bits);
    }
    std::vector<Packet> replies;
    link.reset();
    for (int patience = 1000; replies.size() < count && patience > 0; --patience) {
        link.exchange(out, in);
        while (std::optional<Packet> packet = Packet::take_from(in, bits)) {
            replies.push_back(*packet);
        }
    }
    REQUIRE(replies.size() == count);
    return replies;
}

}  // namespace

TEST_CASE("each simulated design takes the twin's passes, and has the model's walks", "[fpga]") {
    const dlp::Search search = plant(1, 2, 30).search;
    REQUIRE(!cli::built_designs().empty());
    for (const auto& [design, simulate] : cli::built_designs()) {
        fpga::Walk walk(search, design, small_table);
        std::vector<Packet> packets = walk.setup();
        std::vector<std::array<Integer, 4>> expected;
        packets.push_back({Packet::status});
        for (uint32_t passes = 1; passes <= 20; ++passes) {
            fpga::Walker walker = walk.fresh();
            packets.push_back(walk.start(walker, passes));
            for (uint32_t i = 0; i < passes; ++i) {
                REQUIRE(walk.pass(walker));
            }
            expected.push_back(walk.start(walker, 0).numbers);
        }
        const std::vector<Packet> replies = replies_to(*simulate(), design.bits, packets, 21);
        CHECK(replies[0].numbers[2] == design.cores * fpga::own_core(design.bits, design.unroll, {}).walks);
        for (const Packet& reply : std::span(replies).subspan(1)) {
            CHECK(std::erase(expected, reply.numbers) == 1);
        }
    }
}

TEST_CASE("in a tiny group, walks that meet a zero denominator are replaced", "[fpga]") {
    const cli::BuiltDesign built = cli::built_designs().at(0);
    const auto simulation = built.simulate();
    fpga::Host host = {*simulation, built.design};
    dlp::Search search = tiny_search();
    for (int k = 2; k < 200; ++k) {
        host.wishes.seed = k;
        search.target = search.group.multiply(k, search.base);
        REQUIRE(host(search) == k);
    }
    CHECK(host.tally.replaced > 0);
}

TEST_CASE("the host can be stopped while it draws the tables, and fits its points into memory", "[fpga]") {
    const cli::BuiltDesign built = cli::built_designs().at(0);
    const auto simulation = built.simulate();
    const dlp::Search search = plant(1, 2, 32).search;
    fpga::Host host = {*simulation, built.design};
    int calls = 0;
    host.watch = [&](const rho::Status&) { return ++calls < 20; };
    CHECK_THROWS_AS(host(search), rho::Interruption);
    CHECK(simulation->cycles() < 200);

    host.wishes.memory = 48 * 1024;
    CHECK(host.plan_for(search, 100).trail_steps() * 1024 > 65536);

    const dlp::Search narrow = plant(1, 2, 30).search;
    REQUIRE(arith::bit_length(narrow.group.p) <= built.design.bits);
    uint64_t points = 0;
    host.wishes.mark_bits = 0;
    host.watch = [&](const rho::Status& status) {
        points = status.points;
        return status.steps < 4000;
    };
    CHECK_THROWS_AS(host(narrow), rho::Interruption);
    CHECK((points > 1000 && points * (sizeof(rho::Record) + 16) <= host.wishes.memory));
}

TEST_CASE("a device that computes wrongly is noticed", "[fpga]") {
    const cli::BuiltDesign built = cli::built_designs().at(0);
    const auto simulation = built.simulate();
    FaultyLink link(*simulation, built.design.bits);
    fpga::Host host = {link, built.design};
    CHECK_THROWS_WITH(host(plant(1, 2, 30).search),
                      "the device has reported a point that its factors do not give");
}

#endif

}  // namespace lanewise::test::fpga_test
