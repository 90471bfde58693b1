#include "support/walks.hpp"

#include <set>

#include "analysis/dlp/plant.hpp"
#include "analysis/rho/hunt.hpp"

namespace lanewise::test {

using arith::Integer;

Planted plant(size_t genus, size_t automorphisms, size_t bits, uint64_t seed) {
    dlp::Draws draws(seed);
    const dlp::Subgroup made = dlp::random_subgroup(genus, automorphisms, bits, draws, rho::Hunt{});
    const Integer k = draws.below(made.order);
    return {{made.group, made.generator, made.group.multiply(k, made.generator), made.order}, k};
}

dlp::Search interval_over(const Integer& p, size_t genus) {
    dlp::Draws draws(genus);
    dlp::Group group = {p, arith::Polynomial(2 * genus + 2)};
    std::generate_n(group.f.begin(), 2 * genus, [&] { return draws.below(p); });
    group.f.back() = 1;
    const dlp::Element base = dlp::random_generator(group, 1, draws);
    return {group, base, dlp::random_generator(group, 1, draws), arith::power_of_two(24), true};
}

Integer prime_below(const Integer& bound) {
    Integer p = bound - 1;
    while (mpz_probab_prime_p(p.get_mpz_t(), 10) == 0) {
        --p;
    }
    return p;
}

rho::Plan short_trails(const dlp::Search& search, rho::Wishes wishes) {
    wishes.index_bits = wishes.index_bits.value_or(rho::min_index_bits);
    wishes.mark_bits = wishes.mark_bits.value_or(3);
    return rho::make_plan(search, wishes, rho::Force{});
}

void check_herd(const rho::Course& course, const rho::EngineMaker& maker) {
    const rho::Campaign& campaign = course.campaign;
    const uint64_t first_seed = UINT64_MAX - 100;  // Later ones wrap around.
    const rho::Pace pace = {1, 64, 64, 128 * campaign.plan().trail_steps()};
    rho::Herd herd(course, pace, first_seed, {}, maker);
    rho::Harvest harvest;
    herd.run(harvest);
    CHECK(harvest.records.size() > 50);
    std::set<uint64_t> seen;
    for (const rho::Record& record : harvest.records) {
        REQUIRE(campaign.record_of(record.seed) == record);
        REQUIRE(seen.insert(record.seed).second);
    }
    std::vector<uint64_t> saved;
    herd.save(saved);
    rho::check_saved_walks(campaign, saved);
    for (size_t at = 0; at < saved.size(); at += rho::saved_head + rho::walker_words(campaign)) {
        REQUIRE(seen.insert(saved[at]).second);
    }
    for (uint64_t seed = first_seed; seed != first_seed + pace.walks; ++seed) {
        CHECK((seen.contains(seed) || !campaign.record_of(seed)));
    }
}

}  // namespace lanewise::test
