// The lists that a search holds, and its checkpoint.
#pragma once

#include <functional>
#include <future>
#include <optional>

#include "analysis/wagner/checkpoint.hpp"
#include "base/team.hpp"

namespace lanewise::wagner {

/// At every moment the checkpoint names only entries that the disk has: lists are synced before it is
/// written, and removed after. All ranks make the same calls. They may share the folder, or each have one of
/// that name.
class Store {
public:
    /// Rank 0's checkpoint in a folder, if it has one.
    [[nodiscard]] static std::optional<Checkpoint> find(const std::string& folder, Team& team);

    /// The folder is used only if the plan is on disk.
    Store(Checkpoint state, const Traits& traits, std::string folder, Team& team);

    [[nodiscard]] const Checkpoint& state() const { return state_; }
    [[nodiscard]] const Levels& levels() const { return levels_; }

    /// Those that have made a list, which need not exist.
    [[nodiscard]] size_t batches(Node node) const;

    /// It is made if it is not there.
    [[nodiscard]] List& list(Node node);

    /// Freeing a large file is slow, so work goes on meanwhile. Any thread must call this before it writes.
    void await_room() const;

    void note_dropping() { has_dropped_ = true; }

    /// Whether any rank has noted it.
    [[nodiscard]] bool has_dropped();

    /// Saves that so many batches have made a list, and that others are no longer needed.
    void advance(Node node, size_t batches, const std::vector<Node>& spent);

    /// Saves that another run or phase begins, for which only some lists are still good.
    void begin(uint64_t run, Bytes hints, const std::function<bool(Node)>& is_good);

    /// Removes all files, and the folder.
    void clear();

private:
    [[nodiscard]] std::string path_of(Node node) const;
    [[nodiscard]] size_t slots(Node node) const {
        return ceil_div(levels_[node.level].parts(), team_.size());
    }
    void open_lists();
    void save(const std::vector<Node>& spent);
    void remove_strays() const;

    Checkpoint state_;
    const Traits& traits_;
    Levels levels_;
    std::string folder_;
    Team& team_;
    io::Descriptor lock_;
    std::map<Node, List> lists_;
    std::shared_future<void> closing_;
    std::atomic<bool> has_dropped_;
};

}  // namespace lanewise::wagner
