// Equihash, against a search that keeps every index list and hashes with libsodium.
#include "lanewise/equihash.hpp"

#include <map>

#include "analysis/equihash/strings.hpp"
#include "base/append.hpp"
#include "base/dispatch.hpp"
#include "base/sodium.hpp"
#include "support/testing.hpp"

namespace lanewise::test::equihash_test {
namespace {

using namespace equihash;

Bytes hash_of(const Parameters& p, Bytes input, uint32_t counter) {
    require_sodium();
    Bytes personal(16);
    std::ranges::copy(p.prefix(), personal.begin());
    store(&personal[8], static_cast<uint32_t>(p.n()));
    store(&personal[12], static_cast<uint32_t>(p.k()));
    append(input, std::bit_cast<std::array<uint8_t, 4>>(counter));
    Bytes digest(512 / p.n() * p.n() / 8);
    crypto_generichash_blake2b_salt_personal(digest.data(), digest.size(), input.data(), input.size(),
                                             nullptr, 0, nullptr, personal.data());
    return digest;
}

struct Tree {
    uint128_t sum;
    Solution indices;
};

void add_if_disjoint(std::vector<Tree>& out, const Tree& a, const Tree& b) {
    if (a.indices[0] < b.indices[0] && std::ranges::find_first_of(a.indices, b.indices) == a.indices.end()) {
        Solution& all = out.emplace_back(Tree{a.sum ^ b.sum, a.indices}).indices;
        all.insert(all.end(), b.indices.begin(), b.indices.end());
    }
}

/// For n up to 128.
std::vector<Solution> by_definition(const Parameters& p, const Bytes& input) {
    const size_t per_hash = 512 / p.n();
    std::vector<Tree> list;
    for (uint32_t index = 0; index < 2U << p.digit_bits(); ++index) {
        const Bytes digest = hash_of(p, input, static_cast<uint32_t>(index / per_hash));
        uint128_t string = 0;
        for (size_t i = 0; i < p.n() / 8; ++i) {
            string = string << 8 | digest[index % per_hash * p.n() / 8 + i];
        }
        list.push_back({string, {index}});
    }
    for (size_t height = 1; height <= p.k(); ++height) {
        std::map<uint128_t, std::vector<Tree>> alike;
        for (Tree& tree : std::exchange(list, {})) {
            alike[tree.sum >> (height == p.k() ? 0 : p.n() - height * p.digit_bits())].push_back(
                std::move(tree));
        }
        for (const auto& [start, trees] : alike) {
            for (size_t i = 0; i < trees.size() * trees.size(); ++i) {
                add_if_disjoint(list, trees[i / trees.size()], trees[i % trees.size()]);
            }
        }
    }
    std::vector<Solution> all(list.size());
    std::ranges::transform(list, all.begin(), &Tree::indices);
    std::ranges::sort(all);
    return all;
}

TEST_CASE("the lanes hash as libsodium does, wherever the counter falls", "[equihash][emulated]") {
    Rng rng(1);
    for (const Parameters& p : {Parameters(), Parameters(48, 5, "OtherPoW"), Parameters(256, 15)}) {
        for (const size_t size : {0, 5, 7, 104, 121, 124, 125, 127, 128, 140, 254, 256}) {
            CAPTURE(p.n(), size);
            const Bytes input = rng.bytes(size);
            const auto first = static_cast<uint32_t>(rng() >> 33);
            on_each_backend([&] {
                Bytes digests(64 * hash_batch);
                dispatch<Kernels>().hash(digests.data(), midstate_of(p, input), first);
                for (uint32_t i = 0; i < hash_batch; ++i) {
                    const Bytes wanted = hash_of(p, input, first + i);
                    REQUIRE(copy_of(ByteView(digests).subspan(size_t{64} * i, wanted.size())) == wanted);
                }
            });
        }
    }
}

TEST_CASE("the solver finds just the solutions that there are", "[equihash]") {
    Rng rng(2);
    for (const auto& [n, k, trials] :
         {std::tuple(16, 3, 30), {24, 3, 30}, {40, 4, 20}, {48, 5, 20}, {48, 3, 3}, {72, 5, 2}, {80, 4, 1}}) {
        const Parameters p(n, k);
        Solver solver(p);
        size_t total = 0;
        for (int trial = 0; trial < trials || total == 0; ++trial) {
            CAPTURE(n, k, trial);
            const Bytes input = rng.bytes(rng.below(300));
            const Solutions solutions = solver.solve(input);
            CHECK(solutions.is_complete);
            REQUIRE(solutions.found == by_definition(p, input));
            total += solutions.found.size();
        }
    }
}

TEST_CASE("each rule has its own complaint", "[equihash]") {
    const Parameters p(48, 5);
    Bytes input = {0};
    while (by_definition(p, input).empty()) {
        ++input[0];
    }
    const Solution good = by_definition(p, input)[0];
    CHECK(!find_flaw(p, input, good));
    CHECK(decode(p, encode(p, good)) == good);
    const auto check = [&](std::string_view complaint, const std::function<void(Solution&)>& spoil) {
        Solution bad = good;
        spoil(bad);
        const std::string flaw = find_flaw(p, input, bad).value_or("none");
        CAPTURE(flaw);
        CHECK(flaw.find(complaint) != std::string::npos);
    };
    check("31 indices", [](Solution& s) { s.pop_back(); });
    check("too large", [](Solution& s) { s[31] += 512; });
    check("twice", [](Solution& s) { std::copy_n(s.begin(), 16, s.begin() + 16); });
    check("2 to 3 are out of order", [](Solution& s) { std::swap(s[2], s[3]); });
    check("0 to 31 are out of order", [](Solution& s) { std::rotate(s.begin(), s.begin() + 16, s.end()); });
    check("0 to 1 does not begin with 8 zeros", [](Solution& s) { std::swap(s[1], s[31]); });
    CHECK(mentions(error_of([&] { (void)decode(p, Bytes(35)); }), "36 bytes"));
    CHECK(mentions(error_of([&] { (void)encode(p, {}); }), "0 indices"));
}

Parameters parameters_of(const Json& c) {
    return Parameters(c["n"], c["k"], c.value("prefix", "ZcashPoW"));
}

Bytes input_of(const Json& c) {
    Bytes input = field(c, "input");
    append(input, field(c, "nonce"));
    return input;
}

TEST_CASE("Zcash's valid and invalid solutions", "[equihash][vectors]") {
    size_t solved = 0;
    for (const Json& c : vectors("fsb/equihash-valid.json")) {
        const Parameters p = parameters_of(c);
        std::vector<Solution> wanted = c["solutions"];
        for (size_t i = 0; i < wanted.size(); ++i) {
            CHECK(!find_flaw(p, input_of(c), wanted[i]));
            CHECK(encode(p, wanted[i]) == unhex(c["minimal"][i].get<std::string>()));
        }
        if (p.n() == 96 || (p.n() == 200 && solved++ == 0)) {
            std::ranges::sort(wanted);
            CHECK(Solver(p).solve(input_of(c)).found == wanted);
        }
    }
    CHECK(solved > 0);
    for (const Json& c : vectors("fsb/equihash-invalid.json")) {
        CHECK(find_flaw(parameters_of(c), input_of(c), c["indices"]));
    }
}

}  // namespace
}  // namespace lanewise::test::equihash_test
