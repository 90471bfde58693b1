// What all parts of a search share: the solutions so far, the checkpoint, and the word to stop.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "analysis/xl/checkpoint.hpp"
#include "base/stopwatch.hpp"
#include "base/team.hpp"

namespace lanewise::xl {

/// Rank 0 shows and saves. The members of a team agree on all else but their threads.
struct Controls {
    unsigned threads = 1;
    Team* team = &solo();
    bool shares_rows = false;  ///< Of each product. Otherwise each rank has slices of its own.
    uint64_t seed = 0;
    size_t most_solutions = 1;

    std::function<bool()> must_stop = [] { return false; };  ///< Any thread may call it.
    std::function<void(std::string_view step, double done)> show = {};
    std::function<void(std::string_view)> warn = {};
    std::function<void(const Checkpoint&)> save = {};
    double save_seconds = 60;

    // For a sequence that is made in parts: only that slice is wanted, or all slices are in the checkpoint.
    std::optional<size_t> only_slice = {};
    bool has_slices = false;
};

/// Why a search ends before all is searched. It is thrown, on all ranks at once.
enum class Interruption { enough, stopped, slice_done, degree_too_low, slices_too_weak };

class Run {
public:
    Run(const System& input, const Controls& given, Checkpoint start);

    const Controls& controls;
    Checkpoint checkpoint;                     ///< Only the thread that has started the run touches it.
    bool awaits_slices = controls.has_slices;  ///< Until the first sequence has taken them.

    /// Keeps the point if the input holds there. Any thread may call it.
    void offer(const Point& point);

    [[nodiscard]] bool has_enough() const { return has_enough_; }

    /// In order, and no more than are wanted.
    [[nodiscard]] std::vector<Point> solutions() const;

    /// Gives all ranks the solutions of each.
    void pool_solutions();

    /// Shows the progress, saves if that is due, and throws if any rank must stop. All ranks call it
    /// together. Before it saves, they all call `note`, which brings the entries of rank 0 up to date.
    void pulse(std::string_view step, double done, const std::function<void()>& note = {});

    void save();

private:
    const System& input_;
    std::mutex mutex_;
    std::set<std::string> solutions_;
    Bytes unshared_;
    std::atomic<bool> has_enough_ = false;
    Stopwatch since_save_;
};

/// Who works on a part of the search, and which part of the whole that is.
struct Crew {
    Run& run;

    /// The whole team with all its threads, which keeps the checkpoint; or one thread, which keeps none.
    bool is_whole;

    double begin = 0;
    double share = 1;

    [[nodiscard]] Team& team() const { return is_whole ? *run.controls.team : solo(); }
    [[nodiscard]] unsigned threads() const { return is_whole ? run.controls.threads : 1; }

    /// As that of Run, with so much of this part done.
    void pulse(std::string_view step, double done, const std::function<void()>& note = {}) const;
};

/// Runs job(crew, index) for each index, in a scattered order, and side by side if they are short. The
/// checkpoint has their count under the key. Progress is measured against `expected` of them.
struct Jobs {
    std::string_view step;
    std::function<Key()> key;
    uint64_t count;
    double expected;
    double seconds;  ///< Of each, on one thread.
    std::function<void(const Crew&, uint64_t)> job;

    void run(const Crew& crew) const;

private:
    void take_turn(const Crew& crew, uint64_t turn) const;
    void run_round(Run& run, uint64_t first, uint64_t end) const;
};

}  // namespace lanewise::xl
