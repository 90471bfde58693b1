#include "support/walks.hpp"

#include <set>

#include "analysis/dlp/plant.hpp"
#include "analysis/rho/hunt.hpp"

namespace lanewise::test {

using arith::Integer;

namespace {

Planted plant_in(const dlp::Subgroup& made, dlp::Draws& draws) {
    const Integer k = draws.below(made.order);
    return {{made.group, made.generator, made.group.multiply(k, made.generator), made.order}, k};
}

dlp::Search interval_in(const dlp::Group& group, dlp::Draws& draws) {
    const dlp::Element base = dlp::random_generator(group, 1, draws);
    return {group, base, dlp::random_generator(group, 1, draws), arith::power_of_two(24), true};
}

}  // namespace

Planted plant(size_t genus, size_t automorphisms, size_t bits, uint64_t seed) {
    dlp::Draws draws(seed);
    return plant_in(dlp::random_subgroup(genus, automorphisms, bits, draws, rho::Hunt{}), draws);
}

Planted plant_koblitz(size_t degree, uint64_t seed) {
    dlp::Draws draws(seed);
    return plant_in(dlp::koblitz_subgroup(degree, draws), draws);
}

dlp::Search binary_interval_over(const Integer& p) {
    dlp::Draws draws(0);
    const Integer size = arith::power_of_two(arith::bit_length(p) - 1);
    const Integer a = draws.below(size);
    return interval_in(dlp::Group::binary(p, a, 1 + draws.below(size - 1)), draws);
}

dlp::Search interval_over(const Integer& p, size_t genus) {
    dlp::Draws draws(genus);
    dlp::Group group = {p, arith::Polynomial(2 * genus + 2)};
    std::generate_n(group.f.begin(), 2 * genus, [&] { return draws.below(p); });
    group.f.back() = 1;
    return interval_in(group, draws);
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

void check_challenge_walks(const rho::EngineMaker& maker) {
    const dlp::Instance instance = rho::ecc2k_130();
    const dlp::Search search = {instance.group, instance.generator, instance.target, instance.order};
    const auto point_of = [&](const Json& at) {
        return search.group.point(number(at, "x"), number(at, "y"));
    };
    const Json walks = vectors("ecdlp/ecc2k130-walk.json")["walks"];
    CHECK(point_of(walks[0]["points"][0]) == search.base);
    CHECK(point_of(walks[1]["points"][0]) == search.target);
    const auto engine_for = [&](const rho::Campaign& campaign) {
        std::unique_ptr<rho::Engine> engine = maker(campaign, rho::walk_multiple);
        for (size_t slot = 0; slot < rho::walk_multiple; ++slot) {
            engine->put(slot, walker_at(campaign, point_of(walks[slot % 3]["points"][0]), {}));
        }
        return engine;
    };

    const rho::Campaign attack(search, rho::make_plan(search, {}, std::nullopt));
    std::unique_ptr<rho::Engine> engine = engine_for(attack);
    std::vector<rho::Arrival> arrivals;
    std::vector<uint64_t> walker(walker_words(attack));
    size_t compared = 0;
    for (uint64_t step = 0; step < 4096;) {
        step += engine->run(arrivals).rounds;
        REQUIRE(arrivals.empty());
        for (size_t slot = 0; slot < 3; ++slot) {
            for (const Json& point : walks[slot]["points"]) {
                if (point["step"] == step) {
                    engine->get(slot, walker);
                    CHECK(element_of(attack, walker) == point_of(point));
                    ++compared;
                }
            }
        }
    }
    CHECK(compared >= 6);  // A GPU takes 64 steps at a time.

    const rho::Campaign loose(search, rho::make_plan(search, {.cutoff = 48}, std::nullopt));
    engine = engine_for(loose);
    for (std::set<size_t> ended; ended.size() < rho::walk_multiple; arrivals.clear()) {
        (void)engine->run(arrivals);
        for (const auto& [slot, key, mark] : arrivals) {
            if (ended.insert(slot).second) {
                const auto least =
                    arith::Bits::of(number(walks[slot % 3]["first_weight_le_48"], "least_rotation"));
                CHECK((key == least.word[0] && mark == least.word[1] << 1));
            }
        }
    }
}

Integer number(const Json& object, const char* name) {
    return Integer(object.at(name).get<std::string>(), 0);
}

}  // namespace lanewise::test
