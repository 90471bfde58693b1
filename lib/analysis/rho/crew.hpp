// The herds of one process, each on a thread.
#pragma once

#include "analysis/rho/herd.hpp"

namespace lanewise::rho {

/// What a process walks with.
struct Workers {
    Force force;
    EngineMaker maker = {};  ///< Empty for the CPU.
};

/// A stretch of work, from one checkpoint to the next.
struct Shift {
    Pace pace;
    uint64_t nonce;  ///< It chooses the seeds. Shifts with different nonces do not overlap, but by chance.
    std::vector<uint64_t> saved;
};

/// One of so many equal shares of saved walks.
[[nodiscard]] std::span<const uint64_t> share_of(const Campaign& campaign, std::span<const uint64_t> saved,
                                                 size_t index, size_t count);

/// Walks until a callback returns false, and returns the saved walks. Every thread calls `deliver` after each
/// of its slices, and the calling thread then calls `poll` as well.
[[nodiscard]] std::vector<uint64_t> work_shift(const Course& course, const Shift& shift,
                                               const EngineMaker& maker,
                                               const std::function<bool(const Haul&)>& deliver,
                                               const std::function<bool()>& poll);

}  // namespace lanewise::rho
