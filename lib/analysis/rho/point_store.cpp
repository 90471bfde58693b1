#include "analysis/rho/point_store.hpp"

#include <utility>

namespace lanewise::rho {

/// The low bits have chosen the part, and the high bits choose the place.
Record& PointStore::Part::slot_for(uint64_t fingerprint) {
    auto at = static_cast<size_t>(uint128_t{fingerprint} * slots.size() >> 64);
    while (slots[at].fingerprint != 0 && slots[at].fingerprint != fingerprint) {
        at = at + 1 == slots.size() ? 0 : at + 1;
    }
    return slots[at];
}

void PointStore::Part::grow(size_t size) {
    for (const Record& record : std::exchange(slots, std::vector<Record>(size))) {
        if (record.fingerprint != 0) {
            slot_for(record.fingerprint) = record;
        }
    }
}

std::optional<uint64_t> PointStore::add(const Record& record, double length) {
    Part& part = parts_[record.fingerprint % parts];
    if (part.is_full() && part.slots.size() < std::max<size_t>(most_slots_, 1)) {
        part.grow(std::clamp<size_t>(most_slots_, 1, std::max<size_t>(part.slots.size() * 3 / 2, 16)));
    }
    Record& slot = part.slot_for(record.fingerprint);
    if (slot.fingerprint != 0) {
        return slot.seed;
    }
    pairs_ += length * length_;
    if (!part.is_full()) {
        slot = record;
        ++part.used;
        ++size_;
        length_ += length;
    }
    return std::nullopt;
}

}  // namespace lanewise::rho
