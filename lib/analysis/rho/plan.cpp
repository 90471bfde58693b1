#include "analysis/rho/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/dlp/symmetry.hpp"
#include "analysis/rho/frobenius_engines.hpp"
#include "analysis/rho/kernels.hpp"
#include "analysis/rho/point_store.hpp"

namespace lanewise::rho {
namespace {

/// The trails that are unfinished at the end may hold this share of all steps.
constexpr double unfinished_share = 1.0 / 64;

/// Starts lie on a line, and in an interval some way apart, so a trail needs a few steps to become random.
constexpr double least_mark_bits = 4;

/// Up to 2^2000 or so, which a double cannot hold, but no search of that size ends either.
double root_of_size(const Search& search) {
    return std::exp2(std::min(arith::log_two(search.size) / 2, 1000.0));
}

/// The share of the collisions that count. Two points with one index never collide, and walks that meet may
/// part again while their histories differ.
double useful_share(const Plan& plan) {
    if (plan.is_frobenius()) {
        return 1 - plan.weights().chance_of_one_step();
    }
    const auto r = static_cast<double>(plan.indices());
    const double parting = plan.cycles == Cycles::avoid ? plan.history * (plan.history + 1) / r : 0;
    return (1 - 1 / r) * (1 - parting);
}

unsigned choose_automorphisms(const Search& search, const Wishes& wishes) {
    if (search.is_interval) {
        return 2;
    }
    const uint64_t all = 2 * dlp::find_rotation(dlp::centred(search)).rotations;
    const uint64_t allowed = wishes.automorphisms.value_or(all);
    return static_cast<unsigned>(allowed >= all ? all : std::min<uint64_t>(allowed, 2));
}

/// A larger table wastes fewer steps, but takes time to make, and all its images should stay in the L2 cache.
unsigned choose_index_bits(double steps, unsigned automorphisms) {
    const double most = automorphisms > 4 ? 9 : 10;
    return static_cast<unsigned>(std::clamp(std::log2(steps) / 2 - 4, 8.0, most));
}

/// A round costs an inversion, and a new trail a few dozen steps. This balances the two.
double choose_walks(double steps_of_herd, size_t most) {
    const double budget = steps_of_herd * unfinished_share;
    return std::clamp<double>(std::max(std::sqrt(6 * budget), budget / 1024), walk_multiple,
                              static_cast<double>(most));
}

size_t choose_herds(double steps, const Force& force) {
    return static_cast<size_t>(std::clamp(steps / 0x1p19, 1.0, static_cast<double>(force.herds)));
}

unsigned choose_mark_bits(const Search& search, double steps, const Wishes& wishes,
                          const std::optional<Force>& force) {
    const double bits = std::log2(steps);
    double wanted = std::max(bits - 24, std::min(12.0, bits - 12));
    if (force) {
        const auto herds = static_cast<double>(choose_herds(steps, *force));
        const double walks = wishes.walks ? static_cast<double>(*wishes.walks)
                                          : choose_walks(steps / herds, force->most_walks);
        // Shorter trails are sooner replayed. Memory should last for three times the mean.
        wanted = std::min(std::log2(steps * unfinished_share / (herds * walks)), std::max(14.0, bits - 20));
        wanted = std::max(wanted, std::ceil(std::log2(3 * steps * PointStore::point_bytes /
                                                      static_cast<double>(wishes.memory))));
    }
    wanted = wishes.mark_bits ? static_cast<double>(*wishes.mark_bits) : std::max(wanted, least_mark_bits);
    // Longer trails would run into themselves.
    return static_cast<unsigned>(
        std::clamp(std::min(wanted, bits - 7), search.is_interval ? 3.0 : 0.0, double{max_mark_bits}));
}

/// With h indices remembered, the shortest cycle has 2h + 2 steps, and a step enters one with a chance of
/// about (m r)^-(h + 1). The trail is then lost, with all the steps until it is given up.
unsigned choose_history(Plan plan) {
    if (plan.automorphisms == 1 || plan.cycles == Cycles::escape) {
        return plan.automorphisms == 1 ? 0 : 1;
    }
    const auto loss = [&](unsigned history) {
        plan.history = history;
        const double trapped = std::pow(plan.automorphisms * plan.indices(), -(history + 1.0));
        return 1 / std::sqrt(useful_share(plan)) + 24 * static_cast<double>(plan.trail_steps()) * trapped;
    };
    return std::ranges::min({1U, 2U, unsigned{max_history}}, {}, loss);
}

/// ECC2K-130 keeps the cutoff of the attack of 2009. Each cutoff gives trails several times as long as the
/// next. One that is not asked for errs on the short side, unless trails would be a few steps or memory fill.
unsigned choose_cutoff(const Search& search, Plan plan, const Wishes& wishes,
                       const std::optional<Force>& force) {
    const Weights weights = plan.weights();
    const double steps = expected_steps(search, plan);
    const size_t least = weights.cutoff_for(std::clamp(std::log2(steps) - 7, 0.0, double{max_mark_bits}));
    if (wishes.cutoff) {
        const size_t wanted = std::clamp(*wishes.cutoff, least, weights.degree);
        return static_cast<unsigned>(wanted - (wanted + weights.parity) % 2);
    }
    if (!wishes.mark_bits && search.size == ecc2k_130().order) {
        return 34;
    }
    const double bits = choose_mark_bits(search, steps, wishes, force);
    const size_t cutoff = weights.cutoff_for(bits);
    const double share = weights.share_up_to(cutoff);
    const double room = static_cast<double>(wishes.memory) / PointStore::point_bytes;
    const bool is_too_short =
        wishes.mark_bits ? share * weights.share_up_to(cutoff - 2) > std::exp2(-2 * bits)
                         : share > std::exp2(-least_mark_bits) || (force && 3 * steps * share > room);
    return static_cast<unsigned>(std::max(is_too_short ? cutoff - 2 : cutoff, least));
}

}  // namespace

uint64_t Plan::indices() const {
    return is_frobenius() ? frobenius_powers : pow2(index_bits);
}

uint64_t Plan::trail_steps() const {
    if (!is_frobenius()) {
        return pow2(mark_bits);
    }
    return static_cast<uint64_t>(std::llround(std::min(1 / weights().share_up_to(cutoff), 0x1p50)));
}

long Plan::trail_bits() const {
    return std::lround(std::log2(trail_steps()));
}

std::string Plan::flags() const {
    const std::string common = fmt::format("--seed {:016x} --automorphisms {}", seed, automorphisms);
    if (is_frobenius()) {
        return fmt::format("{} --cutoff {}", common, cutoff);
    }
    return fmt::format("{} --table {} --distinguished-bits {} --cycles {}", common, indices(), mark_bits,
                       cycles == Cycles::avoid ? "avoid" : "escape");
}

Plan make_plan(const Search& search, const Wishes& wishes, const std::optional<Force>& force) {
    Plan plan = {.seed = wishes.seed.value_or(0), .automorphisms = choose_automorphisms(search, wishes)};
    if (search.group.is_binary && plan.automorphisms > 2) {
        plan.cutoff = search.group.f[2] == 0 ? 2 : 1;  // So far, only its parity counts.
        plan.cutoff = choose_cutoff(search, plan, wishes, force);
        return plan;
    }
    plan.index_bits = max_index_bits;
    const double steps = expected_steps(search, plan);
    if (plan.automorphisms > 1 && !search.is_interval) {
        plan.cycles = wishes.cycles.value_or(Cycles::avoid);
    }
    plan.index_bits =
        static_cast<unsigned>(wishes.index_bits.value_or(choose_index_bits(steps, plan.automorphisms)));
    plan.mark_bits = choose_mark_bits(search, steps, wishes, force);
    plan.history = choose_history(plan);
    return plan;
}

bool honours(const Plan& plan, const Search& search, const Wishes& wishes) {
    const Wishes completed = {.seed = wishes.seed.value_or(plan.seed),
                              .automorphisms = wishes.automorphisms.value_or(plan.automorphisms),
                              .index_bits = wishes.index_bits.value_or(plan.index_bits),
                              .mark_bits = wishes.mark_bits.value_or(plan.mark_bits),
                              .cycles = wishes.cycles.value_or(plan.cycles),
                              .cutoff = wishes.cutoff || wishes.mark_bits ? wishes.cutoff : plan.cutoff};
    Plan remade = make_plan(search, completed, std::nullopt);
    remade.history = plan.history;
    return remade == plan;
}

Pace make_pace(const Search& search, const Plan& plan, const Wishes& wishes, const Force& force) {
    const double steps = expected_steps(search, plan);
    const size_t herds = choose_herds(steps, force);
    const double share = steps / static_cast<double>(herds);
    const size_t most =
        std::max(force.most_walks, plan.is_frobenius() && has_circuits(search.group) ? sliced_walks : 0);
    const double walks = std::min(share * unfinished_share / static_cast<double>(plan.trail_steps()),
                                  static_cast<double>(most));
    const uint64_t rows = plan.automorphisms * plan.indices();
    const size_t words = arith::words_of(search.group.p).size;
    return {.herds = herds,
            .walks = round_up(wishes.walks.value_or(std::max(walks, 1.0)), walk_multiple),
            .check_interval = plan.cycles == Cycles::escape ? wishes.check_interval.value_or(rows * rows / 60)
                                                            : 4 * plan.trail_steps() + 16,
            .slice_steps = 1 + static_cast<uint64_t>(std::min(share / 2048, 0x1p18)) / (words * words)};
}

/// In an interval, a tame and a wild trail meet, or two wild ones of opposite signs. A pair of steps does so
/// with a chance from 0.5 / size for a logarithm at its end to 1.5 / size for one in its middle.
double expected_steps(const Search& search, const Plan& plan, double walks) {
    const double constant = search.is_interval ? 1.3 : std::sqrt(std::numbers::pi / (2 * plan.automorphisms));
    return constant * root_of_size(search) / std::sqrt(useful_share(plan)) +
           walks * static_cast<double>(plan.trail_steps());
}

double chance_of_missing(const Search& search, const Plan& plan, double pairs) {
    const double least_rate = search.is_interval ? 0.45 : plan.automorphisms;
    return std::exp(-pairs / root_of_size(search) / root_of_size(search) * least_rate * useful_share(plan));
}

}  // namespace lanewise::rho
