// One rank's share of a stored list, in memory or in a file.
#pragma once

#include <atomic>

#include "analysis/wagner/plan.hpp"
#include "base/buffer.hpp"
#include "io/descriptor.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::wagner {

/// What a checkpoint remembers of a part.
struct Tally {
    uint32_t count;
    uint32_t sum;  ///< Of its words of 32 bits. Threads can add to it in any order.
};

/// Rank r has the parts r, r + ranks and so on, which are its slots. Each slot has a region of its own, so a
/// tally for each is all that must be remembered. A file is sparse: only what is in use takes room.
class List {
public:
    /// With an empty path it is in memory. With tallies it is a file that an earlier process has written.
    List(const Level& level, size_t slots, std::string path, const std::vector<Tally>& tallies = {});

    /// Any number of threads may call these two. `append` returns false if it has dropped some entries,
    /// and `read` throws Error if a file is damaged.
    [[nodiscard]] bool append(size_t slot, ByteView entries);
    size_t read(size_t slot, uint8_t* out) const;

    [[nodiscard]] std::vector<Tally> tallies() const;

    /// Waits until the disk has it all.
    void sync() const;

    /// Gives back the room of the first slots.
    void release(size_t slots) const;

private:
    [[nodiscard]] size_t count(size_t slot) const { return lesser(offered_[slot], capacity_); }
    [[noreturn]] void fail_damaged() const;

    size_t capacity_;
    size_t entry_bytes_;
    size_t region_bytes_;
    std::vector<std::atomic<size_t>> offered_;
    std::vector<std::atomic<uint32_t>> sums_;
    std::string path_;
    io::Descriptor file_;
    Buffer memory_;
};

}  // namespace lanewise::wagner
