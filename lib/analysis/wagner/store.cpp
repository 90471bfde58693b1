#include "analysis/wagner/store.hpp"

#include <algorithm>
#include <filesystem>

#include "io/growing_file.hpp"
#include "io/output_file.hpp"

namespace lanewise::wagner {
namespace {

namespace fs = std::filesystem;

std::string checkpoint_in(const std::string& folder) {
    return folder + "/checkpoint";
}

}  // namespace

std::optional<Checkpoint> Store::find(const std::string& folder, Team& team) {
    const std::string path = checkpoint_in(folder);
    Bytes mine;
    if (team.rank() == 0 && io::exists(path)) {
        const SecretBytes file = io::InputFile(path).read_all(size_t{1} << 32, "a checkpoint");
        mine.assign(file.begin(), file.end());
        mine.push_back(0);  // An empty file is not none.
    }
    Bytes bytes = std::move(team.gather(mine)[0]);
    if (bytes.empty()) {
        return std::nullopt;
    }
    bytes.pop_back();
    return located(path, [&] { return Checkpoint::parse(bytes); });
}

Store::Store(Checkpoint state, const Traits& traits, std::string folder, Team& team)
    : state_(std::move(state)),
      traits_(traits),
      levels_(state_.levels(traits)),
      folder_(std::move(folder)),
      team_(team),
      has_dropped_(state_.has_dropped) {
    if (!state_.plan.is_on_disk) {
        return;
    }
    if (mkdir(folder_.c_str(), 0700) != 0 && errno != EEXIST) {
        io::fail_system(folder_, "make a folder");
    }
    // Its name can be guessed, and its parent may be open to all.
    if (struct stat status{}; lstat(folder_.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) ||
                              (status.st_uid != geteuid() && geteuid() != 0)) {
        fail(Fault::system, "{}: it is no folder of this user", folder_);
    }
    lock_ = io::open_locked(fmt::format("{}/rank{}-lock", folder_, team.rank()));
    open_lists();
    remove_strays();
}

void Store::open_lists() {
    for (const auto& [node, saved] : state_.lists) {
        std::vector<Tally> mine(slots(node));
        for (size_t part = team_.rank(); part < saved.tallies.size(); part += team_.size()) {
            mine[part / team_.size()] = saved.tallies[part];
        }
        lists_.try_emplace(node, levels_[node.level], slots(node), path_of(node), mine);
    }
}

std::string Store::path_of(Node node) const {
    return state_.plan.is_on_disk
               ? fmt::format("{}/rank{}-list{}.{}", folder_, team_.rank(), node.level, node.index)
               : "";
}

size_t Store::batches(Node node) const {
    const auto found = state_.lists.find(node);
    return found == state_.lists.end() ? 0 : found->second.batches;
}

List& Store::list(Node node) {
    return lists_.try_emplace(node, levels_[node.level], slots(node), path_of(node)).first->second;
}

bool Store::has_dropped() {
    const std::vector<Bytes> all = team_.gather(Bytes(has_dropped_ ? 1 : 0));
    return !std::ranges::all_of(all, &Bytes::empty);
}

void Store::advance(Node node, size_t batches, const std::vector<Node>& spent) {
    Checkpoint::Saved& saved = state_.lists[node];
    saved.batches = batches;
    if (state_.plan.is_on_disk) {
        list(node).sync();
        const std::vector<Tally> mine = list(node).tallies();
        const auto all =
            team_.collect({reinterpret_cast<const uint8_t*>(mine.data()), sizeof(Tally) * mine.size()});
        saved.tallies.resize(team_.rank() == 0 ? levels_[node.level].parts() : 0);
        for (size_t part = 0; part < saved.tallies.size(); ++part) {
            saved.tallies[part] =
                load<Tally>(&all[part % team_.size()][sizeof(Tally) * (part / team_.size())]);
        }
    }
    save(spent);
}

void Store::begin(uint64_t run, Bytes hints, const std::function<bool(Node)>& is_good) {
    state_.run = run;
    state_.hints = std::move(hints);
    std::vector<Node> spent;
    for (const auto& [node, list] : lists_) {
        if (!is_good(node)) {
            spent.push_back(node);
        }
    }
    save(spent);
    levels_ = state_.levels(traits_);
}

void Store::save(const std::vector<Node>& spent) {
    std::map<Node, List> gone;
    for (const Node node : spent) {
        state_.lists.erase(node);
        gone.insert(lists_.extract(node));
    }
    if (!state_.plan.is_on_disk) {
        return;
    }
    await_room();
    state_.has_dropped = has_dropped();
    if (team_.rank() == 0) {
        io::OutputFile file(checkpoint_in(folder_), {.secret = true});  // So it is synced too.
        file.write(state_.bytes());
        file.commit();
    }
    (void)team_.gather({});
    remove_strays();
    if (!gone.empty()) {
        closing_ = std::async([files = std::move(gone)]() mutable { files.clear(); });
    }
}

void Store::await_room() const {
    if (closing_.valid()) {
        closing_.wait();
    }
}

void Store::remove_strays() const {
    const std::string prefix = fmt::format("rank{}-list", team_.rank());
    std::error_code ignored;  // What stays only takes room.
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
        const auto is_its = [&](const auto& held) { return entry.path() == path_of(held.first); };
        if (entry.path().filename().string().starts_with(prefix) && std::ranges::none_of(lists_, is_its)) {
            fs::remove(entry.path(), ignored);
        }
    }
}

void Store::clear() {
    lists_.clear();
    if (!state_.plan.is_on_disk) {
        return;
    }
    if (team_.rank() == 0) {
        unlink(checkpoint_in(folder_).c_str());
    }
    (void)team_.gather({});
    remove_strays();
    unlink(fmt::format("{}/rank{}-lock", folder_, team_.rank()).c_str());
    (void)team_.gather({});
    rmdir(folder_.c_str());
}

}  // namespace lanewise::wagner
