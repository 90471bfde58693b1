// One phase of one run: the merges, depth first, and the search of the two top lists.
#pragma once

#include <mutex>

#include "analysis/wagner/store.hpp"
#include "analysis/wagner/worker.hpp"

namespace lanewise::wagner {

/// It is told which list is being made, and what share of it is done. Calls come from any thread, one at a
/// time.
using Watch = std::function<void(Node node, double share)>;

/// It serves for any number of runs in the store's present phase. All ranks make the same calls.
class Tree {
public:
    Tree(const Problem& problem, const Traits& traits, Store& store, Team& team, Watch watch);

    /// The tags of a solution: the least in the first part that has any. It makes the lists that the store
    /// lacks.
    [[nodiscard]] std::optional<Bytes> solve(std::vector<Bytes> constants);

    /// So many entries of leaves has this rank merged.
    [[nodiscard]] uint64_t leaf_entries() const { return leaf_entries_; }

private:
    class Input;

    /// It does one part or slice.
    using Task = std::function<void(Worker& worker, size_t index)>;

    void make(Node node);
    void sort_leaf(Node node);
    void merge(Node node);
    void fill(Node node, const Recipe& recipe, size_t tasks, const std::vector<Node>& consumed,
              const Task& task);
    void share(Node node, size_t first_slot, size_t end_slot, size_t tasks, const Task& task);
    [[nodiscard]] Bytes match(Worker& worker, Records left, Records right);
    [[nodiscard]] bool is_kept(Node node) const;

    const Problem& problem_;
    const Traits& traits_;
    Store& store_;
    Team& team_;
    Watch watch_;
    const Plan& plan_;
    Pass pass_;
    std::vector<Worker> workers_;
    std::mutex mutex_;
    std::atomic<bool> is_stopping_ = false;
    std::atomic<uint64_t> leaf_entries_ = 0;
};

}  // namespace lanewise::wagner
