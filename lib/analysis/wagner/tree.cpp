#include "analysis/wagner/tree.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/wagner/post.hpp"
#include "base/append.hpp"
#include "base/threads.hpp"

namespace lanewise::wagner {

/// A list that is being merged, in whatever form.
class Tree::Input {
public:
    Input(Tree& tree, Node node) : tree_(tree), node_(node), level_(tree.pass_.levels[node.level]) {
        if (level_.form == Form::generated) {
            leaf_ = tree.problem_.leaf(tree.pass_, node.index);
        } else {
            list_ = &tree.store_.list(node);
        }
        if (level_.form == Form::positions) {
            evaluator_ = tree.problem_.evaluator(tree.pass_, node.index);
        }
    }

    [[nodiscard]] Records load(Worker& worker, size_t part) const {
        Records records = {worker.parts[node_.index % 2].data(), level_.capacity, level_.record_bytes()};
        const size_t slot = part / tree_.team_.size();
        if (leaf_) {
            records.count = leaf_->write(part, records);
        } else if (evaluator_) {
            records.count = list_->read(slot, worker.positions.data());
            evaluator_->evaluate({worker.positions.data(), records.count, level_.stored_bytes}, records);
        } else {
            records.count = list_->read(slot, records.data);
        }
        if (!tree_.traits_.is_generated()) {
            worker.join.drop_repeats(records, level_.value_bits);
        }
        tree_.leaf_entries_ += node_.level == 0 ? records.count : 0;
        return records;
    }

private:
    Tree& tree_;
    Node node_;
    const Level& level_;
    const List* list_ = nullptr;
    std::unique_ptr<Leaf> leaf_;
    std::unique_ptr<Evaluator> evaluator_;
};

Tree::Tree(const Problem& problem, const Traits& traits, Store& store, Team& team, Watch watch)
    : problem_(problem),
      traits_(traits),
      store_(store),
      team_(team),
      watch_(std::move(watch)),
      plan_(store.state().plan),
      pass_{store.levels(), {}, store.state().hints} {
    for (unsigned i = 0; i < plan_.threads; ++i) {
        workers_.emplace_back(Worker::Room(pass_.levels), plan_.buffer_bytes);
    }
}

std::optional<Bytes> Tree::solve(std::vector<Bytes> constants) {
    pass_.constants = std::move(constants);
    const Node root = {plan_.depth(), 0};
    make(root.child(0));
    make(root.child(1));

    // A find is the number of its part, highest byte first, and its tags. Parts are begun in order, so the
    // least find does not depend on the threads or ranks.
    const Input left(*this, root.child(0));
    const Input right(*this, root.child(1));
    std::vector<Bytes> finds;
    const size_t parts = pass_.levels.back().parts();
    share(root, 0, ceil_div(parts, team_.size()), parts, [&](Worker& worker, size_t part) {
        const Bytes tags = match(worker, left.load(worker, part), right.load(worker, part));
        if (!tags.empty()) {
            const std::scoped_lock lock(mutex_);
            append_big_endian(finds.emplace_back(), part, 4);
            append(finds.back(), tags);
            is_stopping_ = true;
        }
    });
    finds = team_.gather(finds.empty() ? Bytes() : std::ranges::min(finds));
    std::erase(finds, Bytes());
    if (finds.empty()) {
        return std::nullopt;
    }
    const Bytes least = std::ranges::min(finds);
    return Bytes(least.begin() + 4, least.end());
}

Bytes Tree::match(Worker& worker, Records left, Records right) {
    const Level& level = pass_.levels.back();
    Bytes least;
    const auto take = [&](std::span<const Pair> pairs) {
        for (const Pair pair : pairs) {
            const uint8_t* const a = left[pair.left];
            const uint8_t* const b = right[pair.right];
            if (have_equal_bits(a, b, level.value_bits)) {
                auto tags = concatenate<Bytes>(
                    {{a + level.value_bytes(), level.tag_bytes}, {b + level.value_bytes(), level.tag_bytes}});
                if (least.empty() || tags < least) {
                    least = std::move(tags);
                }
            }
        }
    };
    if (!worker.join.run(left, right, std::min(level.key_bits, most_key_bits), level.capacity, take)) {
        store_.note_dropping();
    }
    return least;
}

void Tree::make(Node node) {
    if (pass_.levels[node.level].form == Form::generated || store_.batches(node) == plan_.batches) {
        return;
    }
    if (node.level == 0) {
        sort_leaf(node);
    } else {
        make(node.child(0));
        make(node.child(1));
        merge(node);
    }
}

/// That is a merge with the list of just its constant.
void Tree::sort_leaf(Node node) {
    const Level& level = pass_.levels[0];
    const std::unique_ptr<Leaf> leaf = problem_.leaf(pass_, node.index);
    Bytes constant = pass_.constants[node.index];
    const Recipe recipe = {0, level.part_bits, level.value_bytes(), constant.size(), level.tag_bytes, 0};
    constant.resize(constant.size() + slack);
    const size_t slices = ceil_div(traits_.records[node.index], level.capacity);
    fill(node, recipe, slices, {}, [&](Worker& worker, size_t slice) {
        Records records = {worker.parts[0].data(), level.capacity, recipe.tag_offset + level.tag_bytes};
        records.count = leaf->write(slice, records);
        worker.join.drop_repeats(records, traits_.bits);
        Pair pairs[256];
        for (uint32_t next = 0; next < records.count;) {
            const std::span some(pairs, std::min(std::size(pairs), records.count - next));
            std::ranges::generate(some, [&] { return Pair{next++, 0}; });
            worker.scatter.add(records, {constant.data(), 1, 0}, some);
        }
    });
}

void Tree::merge(Node node) {
    const Level& in = pass_.levels[node.level - 1];
    const Level& out = pass_.levels[node.level];
    const Recipe recipe = {in.key_bits,      out.part_bits, out.stored_bytes - 2 * in.tag_bytes,
                           in.value_bytes(), in.tag_bytes,  in.tag_bytes};
    std::vector<Node> consumed;
    for (const Node child : {node.child(0), node.child(1)}) {
        if (in.form != Form::generated && !is_kept(child)) {
            consumed.push_back(child);
        }
    }
    const Input left(*this, node.child(0));
    const Input right(*this, node.child(1));
    const size_t expected = out.parts() * out.capacity / in.parts();
    fill(node, recipe, in.parts(), consumed, [&](Worker& worker, size_t part) {
        const Records a = left.load(worker, part);
        const Records b = right.load(worker, part);
        const auto take = [&](std::span<const Pair> pairs) { worker.scatter.add(a, b, pairs); };
        if (!worker.join.run(a, b, in.key_bits, expected, take)) {
            store_.note_dropping();
        }
    });
}

/// The next run is likely to change only the last leaves, so it can use the left siblings of the lists above
/// them.
bool Tree::is_kept(Node node) const {
    return pass_.hints.empty() && node.level >= traits_.first_kept() &&
           node.index + 2 == pow2(plan_.depth() - node.level);
}

void Tree::fill(Node node, const Recipe& recipe, size_t tasks, const std::vector<Node>& consumed,
                const Task& task) {
    Post post(store_, node, team_);
    for (Worker& worker : workers_) {
        worker.scatter.begin(recipe, [&](size_t part, ByteView entries) { post.send(part, entries); });
    }
    const size_t slots = ceil_div(tasks, team_.size());
    const size_t round = team_.size() == 1 ? slots : parts_in_round * plan_.threads;
    for (size_t batch = store_.batches(node); batch < plan_.batches; ++batch) {
        const size_t end = slots * (batch + 1) / plan_.batches;
        size_t slot = slots * batch / plan_.batches;
        if (slot == end) {
            continue;
        }
        for (; slot < end; slot += round) {
            share(node, slot, std::min(slot + round, end), tasks, task);
            post.exchange();
        }
        for (Worker& worker : workers_) {
            worker.scatter.flush();
        }
        post.exchange();
        const bool is_last = batch + 1 == plan_.batches;
        store_.advance(node, batch + 1, is_last ? consumed : std::vector<Node>());
        for (size_t i = 0; i < consumed.size() && !is_last; ++i) {
            store_.list(consumed[i]).release(end);
        }
    }
}

/// Has the threads do the tasks in some of this rank's slots.
void Tree::share(Node node, size_t first_slot, size_t end_slot, size_t tasks, const Task& task) {
    std::atomic<size_t> next_worker = 0;
    std::atomic<size_t> next_slot = first_slot;
    is_stopping_ = false;
    const auto work = [&] {
        Worker& worker = workers_[next_worker++];
        while (!is_stopping_) {
            const size_t slot = next_slot++;
            const size_t index = slot * team_.size() + team_.rank();
            if (slot >= end_slot || index >= tasks) {
                return;
            }
            task(worker, index);
            const std::scoped_lock lock(mutex_);
            watch_(node, static_cast<double>(index) / static_cast<double>(tasks));
        }
    };
    run_on_threads(static_cast<unsigned>(std::min(workers_.size(), end_slot - first_slot)), [&] {
        try {
            work();
        } catch (...) {
            is_stopping_ = true;
            throw;
        }
    });
}

}  // namespace lanewise::wagner
