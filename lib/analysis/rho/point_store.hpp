// Distinguished points in memory.
#pragma once

#include <array>
#include <vector>

#include "analysis/rho/campaign.hpp"

namespace lanewise::rho {

/// It has many small hash tables, so that growing one needs little room to spare.
class PointStore {
public:
    /// At most, once the tables have outgrown their first size.
    static constexpr size_t point_bytes = 32;

    /// It never takes more memory. When that is full it keeps no new points, but still finds their matches.
    explicit PointStore(uint64_t most_bytes) : most_slots_(most_bytes / (sizeof(Record) + 1) / parts) {}

    /// Returns the seed that has reached this point before, if any has. That may be the same one.
    std::optional<uint64_t> add(const Record& record, double length = 0);

    [[nodiscard]] uint64_t size() const { return size_; }

    /// Of all the trails that it keeps.
    [[nodiscard]] double length() const { return length_; }

    /// How many pairs of steps of different trails it has compared.
    [[nodiscard]] double pairs() const { return pairs_; }

private:
    static constexpr size_t part_bits = 6;
    static constexpr size_t parts = size_t{1} << part_bits;

    struct Part {
        std::vector<Record> slots;
        size_t used = 0;

        [[nodiscard]] Record& slot_for(uint64_t fingerprint);
        [[nodiscard]] bool is_full() const { return 8 * (used + 1) > 7 * slots.size(); }
        void grow(size_t size);
    };

    std::array<Part, parts> parts_;
    size_t most_slots_;
    uint64_t size_ = 0;
    double length_ = 0;
    double pairs_ = 0;
};

}  // namespace lanewise::rho
