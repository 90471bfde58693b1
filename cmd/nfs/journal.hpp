// The output of a --follow run, which grows in place and survives a kill at any moment.
//
// A checkpoint says where the input goes on, and how long the output was then. The output may have grown
// since. Those relations are kept, and are not written when they are found again. Only an unfinished last
// line is cut off.
#pragma once

#include <set>

#include "nfs/inputs.hpp"

namespace lanewise::nfs {

struct Checkpoint {
    std::string job;  ///< A digest of what the relations depend on.
    Position next;
    std::string input_end;  ///< A digest of the last bytes before it.
    uint64_t output_bytes = 0;
    std::string output_end;  ///< A digest of the last of those bytes.
    uint64_t bad_lines = 0;

    /// Throws Error, which names the file.
    [[nodiscard]] static Checkpoint parse(ByteView file, std::string_view name);
    [[nodiscard]] std::string text() const;
};

class Journal {
public:
    /// Resumes unless nothing was ever written. If there is no checkpoint that matches it and the input, it
    /// throws Error; or with --force, starts again.
    Journal(const Options& options, std::string checkpoint, std::string_view job);

    [[nodiscard]] const Checkpoint& checkpoint() const { return state_; }

    void write(std::string_view relations);

    /// Whether so much has been written that a checkpoint should not wait for its time.
    [[nodiscard]] bool is_overdue() const;

    /// All that comes before `next` has been written. It does nothing while the output is ahead of that.
    void save(const Position& next, uint64_t bad_lines);

private:
    [[nodiscard]] uint64_t size() const;
    [[nodiscard]] std::string input_end(const Position& next) const;
    void truncate(uint64_t size);
    bool resume(const std::string& job);

    const Options& options_;
    std::string path_;
    std::string checkpoint_path_;
    io::Descriptor file_;
    Checkpoint state_;
    std::multiset<std::string, std::less<>> written_;  // Beyond the checkpoint, and not yet found again.
    uint64_t unsaved_bytes_ = 0;
};

}  // namespace lanewise::nfs
