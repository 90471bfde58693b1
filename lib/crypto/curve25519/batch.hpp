// Many points or scalars, in the blocks that the lane kernels take. All of it is wiped when destroyed.
#pragma once

#include <algorithm>
#include <vector>

#include "crypto/curve25519/designs.hpp"
#include "crypto/curve25519/point.hpp"
#include "crypto/curve25519/scalars.hpp"

namespace lanewise::curve25519 {

/// Enough to make one inversion cheap, and few enough to stay in the cache.
inline constexpr size_t batch_size = 256;

/// Calls body(first, count) for each batch of a longer array.
template <class Body>
void each_batch(size_t total, Body body) {
    for (size_t first = 0; first < total; first += batch_size) {
        body(first, lesser(batch_size, total - first));
    }
}

template <class Body>
void each_secret_batch(size_t total, Body body) {
    leaving_no_trace<batch_stack_bytes>([&] { each_batch(total, body); });
}

/// How many strings of 32 bytes the first array has. Throws Error unless the others have as many.
[[nodiscard]] size_t count_keys(ByteView first, std::initializer_list<ByteView> others);

/// Blocks for `size` lanes, zero at first.
template <class Block>
class Blocks {
public:
    explicit Blocks(size_t size) : size_(size), memory_(ceil_div(size, block_lanes) * sizeof(Block)) {
        std::ranges::fill(memory_.span(), 0);
    }

    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] Block* data() { return reinterpret_cast<Block*>(memory_.data()); }
    [[nodiscard]] const Block* data() const { return reinterpret_cast<const Block*>(memory_.data()); }

protected:
    [[nodiscard]] Block& block_of(size_t i) { return data()[i / block_lanes]; }
    [[nodiscard]] const Block& block_of(size_t i) const { return data()[i / block_lanes]; }

private:
    size_t size_;
    Scratch memory_;
};

class Numbers : public Blocks<NumberBlock> {
public:
    using Blocks::Blocks;

    [[nodiscard]] Number get(size_t i) const { return block_of(i).get(i % block_lanes); }
    void set(size_t i, const Number& number) { block_of(i).set(i % block_lanes, number); }
};

/// Scalars of up to `length` bits, as digits of Bits bits.
template <size_t Bits>
class Scalars : public Blocks<DigitBlock> {
public:
    explicit Scalars(size_t size, size_t length = 253) : Blocks(size), digits_(digit_count(length, Bits)) {}

    [[nodiscard]] size_t digits() const { return digits_; }

    void set(size_t i, const Number& scalar, bool negative = false) {
        write_digits<Bits>({block_of(i).at[0] + i % block_lanes, block_lanes}, digits_, scalar, negative);
    }

private:
    size_t digits_;
};

using CombScalars = Scalars<comb_bits>;
using WindowScalars = Scalars<window_bits>;

/// Each is the identity at first. Operands have the same size.
class Points : public Blocks<PointBlock> {
public:
    explicit Points(size_t size);
    Points(const Points& other);

    /// Leaves the identity where an encoding has no point.
    [[nodiscard]] std::vector<Defect> decode_vartime(Strided<const uint8_t> encodings);

    [[nodiscard]] Point get(size_t i) const { return Point::in(block_of(i), i % block_lanes); }
    void set(size_t i, const Point& point);

    void add(const Points& others);
    void twice(size_t times);
    void add_multiples(const CombRow* comb, const CombScalars& scalars);
    void multiply(const WindowScalars& scalars);

    /// The same, plus the others times their scalars, which have as many digits.
    void multiply_add(const WindowScalars& scalars, const Points& others, const WindowScalars& their_scalars);

    // These two spoil the points.
    void encode(Strided<uint8_t> encodings);

    /// Writes y / z, whatever x is. Where z is zero, that is zero.
    void write_quotients(Strided<uint8_t> quotients);
};

/// The comb of a public point.
[[nodiscard]] std::vector<CombRow> make_comb(const Point& point);

}  // namespace lanewise::curve25519
