// Work that has been done, as it is stored and sent. xl-solve(5) has the format.
#pragma once

#include <array>
#include <map>

#include "analysis/xl/system.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::xl {

using Key = std::array<uint8_t, 16>;

inline constexpr size_t most_slices = 256;
inline constexpr size_t most_degree = 100;

/// Names a piece of work on a system by all that it depends on.
[[nodiscard]] Key key_of(const System& system, std::initializer_list<uint64_t> details);

/// What a run has planned, so that another can keep to it, whatever its own model says.
struct Choices {
    uint64_t guesses = 0;
    uint64_t degree = 0;    ///< 0 without XL.
    uint64_t observed = 0;  ///< 0 without block Wiedemann.
    uint64_t slices = 1;

    bool operator==(const Choices&) const = default;
};

/// An entry is found by its key, so that none can serve for other work, whatever has changed between two
/// runs.
struct Checkpoint {
    Key subject = {};
    Choices choices = {};
    std::map<Key, Bytes> entries = {};

    void write(Sink& out) const;
    [[nodiscard]] Bytes bytes() const;

    /// Throws Error unless it is whole.
    [[nodiscard]] static Checkpoint parse(ByteView bytes);

    /// Of two entries with one key, that which begins with the larger count stays.
    void merge(Checkpoint&& other);

    /// The first word of the entry, or 0.
    [[nodiscard]] uint64_t count(const Key& key) const;

    /// Makes an entry of just that word, and returns it.
    Bytes& set_count(const Key& key, uint64_t value);
};

}  // namespace lanewise::xl
