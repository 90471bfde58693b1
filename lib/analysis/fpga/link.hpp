// The host's end of the streams of hdl/rho_device.v. docs/fpga.md defines the packets.
#pragma once

#include <array>
#include <deque>
#include <vector>

#include "arith/integer.hpp"

namespace lanewise::fpga {

using arith::Integer;

/// The parameters that a device was built with.
struct Design {
    unsigned bits;        ///< K.
    unsigned unroll;      ///< U.
    unsigned cores;       ///< CORES.
    unsigned index_bits;  ///< LOG_R.
    unsigned mark_bits;   ///< D.

    /// The five, such as "131-15-1-14-30".
    [[nodiscard]] std::string name() const;
};

/// A simulation, or the driver of a board.
class Link {
public:
    virtual ~Link() = default;

    virtual void reset() = 0;

    /// Lets the device run for a moment. It takes words from the front of one queue, and adds to the other.
    virtual void exchange(std::deque<uint64_t>& to_device, std::deque<uint64_t>& from_device) = 0;
};

struct Packet {
    // The kinds that a host sends. The last also comes back.
    static constexpr uint8_t setup = 1, row = 2, start = 3, status = 8;

    // The bits of a report's kind.
    static constexpr uint8_t distinguished = 1, spent = 2, singular = 4;

    uint8_t kind;
    bool flag = false;
    uint32_t count = 0;
    std::array<Integer, 4> numbers = {};

    /// Its numbers have at most so many bits.
    void append_to(std::deque<uint64_t>& words, unsigned bits) const;

    /// Nothing until a whole packet has come.
    [[nodiscard]] static std::optional<Packet> take_from(std::deque<uint64_t>& words, unsigned bits);
};

}  // namespace lanewise::fpga
