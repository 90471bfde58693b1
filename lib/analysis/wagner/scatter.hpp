// Adding pairs of records, and sorting the sums into the parts of a new list.
#pragma once

#include "analysis/wagner/join.hpp"

namespace lanewise::wagner {

/// How two records make a stored entry.
struct Recipe {
    size_t key_bits;  ///< The part's bits follow them, and then those of the value.
    size_t part_bits;
    size_t value_bytes;
    size_t tag_offset;  ///< In either record.
    size_t left_tag_bytes;
    size_t right_tag_bytes;

    [[nodiscard]] size_t bytes() const { return value_bytes + left_tag_bytes + right_tag_bytes; }
};

/// One thread's buffers, one for each part.
class Scatter {
public:
    /// It gets whole entries of one part.
    using Deliver = std::function<void(size_t part, ByteView entries)>;

    /// The least buffer_bytes that hold so many bytes for each part.
    [[nodiscard]] static size_t bytes_for(size_t parts, size_t bytes) { return parts * (bytes + spare); }

    explicit Scatter(size_t buffer_bytes) : buffer_(buffer_bytes) {}

    void begin(const Recipe& recipe, Deliver deliver);
    void add(Records left, Records right, std::span<const Pair> pairs);

    /// Delivers what is left.
    void flush();

private:
    struct Cursor {
        uint8_t* at;
        uint8_t* end;
    };

    /// With what rounding the pitch may lose.
    static constexpr size_t spare = slack + sizeof(Cursor) + 128;

    /// Gives out a place in each of the parts, but stops after one that fills its buffer. Returns how many.
    [[nodiscard]] size_t reserve(std::span<const uint32_t> parts, uint8_t** places);

    void flush(size_t part);

    Buffer buffer_;
    Recipe recipe_ = {};
    Deliver deliver_;
    std::vector<Cursor> cursors_;
    size_t pitch_ = 0;
};

}  // namespace lanewise::wagner
