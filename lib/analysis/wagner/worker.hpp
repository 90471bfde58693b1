// One thread's memory.
#pragma once

#include "analysis/wagner/scatter.hpp"

namespace lanewise::wagner {

struct Worker {
    /// The most that any level needs.
    struct Room {
        explicit Room(const Levels& levels) {
            for (const Level& level : levels) {
                capacity = std::max<size_t>(capacity, level.capacity);
                // A slice of a leaf still has the bits of its parts.
                records = std::max(records, level.capacity * (level.record_bytes() + most_part_bits / 8));
                positions += level.form == Form::positions ? level.capacity * level.stored_bytes : 0;
            }
        }

        [[nodiscard]] size_t bytes() const { return 2 * records + positions + Join::memory_bytes(capacity); }

        size_t capacity = 0;
        size_t records = 0;
        size_t positions = 0;
    };

    Worker(const Room& room, size_t buffer_bytes)
        : parts{Buffer(room.records + slack), Buffer(room.records + slack)},
          positions(room.positions + slack),
          join(room.capacity),
          scatter(buffer_bytes) {}

    Buffer parts[2];
    Buffer positions;
    Join join;
    Scatter scatter;
};

/// Between two exchanges among ranks, a thread merges so many parts.
inline constexpr size_t parts_in_round = 8;

}  // namespace lanewise::wagner
