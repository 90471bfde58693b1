#include "analysis/wagner/search.hpp"

#include <algorithm>

#include "analysis/wagner/constants.hpp"

namespace lanewise::wagner {

Outcome search(const Problem& problem, const Traits& traits, Store& store, Team& team, uint64_t seed,
               uint64_t most_runs, const Watch& watch) {
    const Checkpoint& state = store.state();
    const double all_runs = forecast(traits, state.plan).all_runs;
    Outcome outcome;
    std::optional<Tree> tree;
    Run run(problem, traits, state.plan, seed, state.run);
    while (state.run < most_runs && static_cast<double>(state.run) < all_runs) {
        if (!tree) {
            tree.emplace(problem, traits, store, team, watch);
        }
        const bool is_second = !state.hints.empty();
        const uint64_t before = tree->leaf_entries();
        std::optional<Bytes> tags = tree->solve(run.constants);
        outcome.leaf_entries += is_second ? 0 : team.sum(tree->leaf_entries() - before);
        if (tags && traits.is_generated() && !is_second) {
            tree.reset();
            store.begin(state.run, std::move(*tags), [](Node) { return false; });
            continue;
        }
        if (tags) {
            outcome.answer = problem.answer(state.plan.depth(), run.choice, *tags);
            if (outcome.answer) {
                outcome.runs = state.run + 1;
                return outcome;
            }
            store.note_dropping();  // Only damage that no sum has caught can lie.
        }
        if (is_second) {
            tree.reset();
        }
        const Run last = std::exchange(run, Run(problem, traits, state.plan, seed, state.run + 1));
        store.begin(state.run + 1, {}, [&](Node node) {
            // If a list to its left must be made again, there is no room for it meanwhile.
            const auto end = static_cast<ptrdiff_t>((node.index + 1) << node.level);
            return !tags && !is_second && node.level >= traits.first_kept() &&
                   std::equal(run.constants.begin(), run.constants.begin() + end, last.constants.begin());
        });
    }
    outcome.runs = state.run;
    outcome.has_dropped = store.has_dropped();
    outcome.is_complete =
        static_cast<double>(state.run) >= all_runs && !outcome.has_dropped && !traits.is_generated();
    return outcome;
}

}  // namespace lanewise::wagner
