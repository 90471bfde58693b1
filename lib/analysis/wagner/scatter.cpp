#include "analysis/wagner/scatter.hpp"

namespace lanewise::wagner {
namespace {

/// Larger writes are no faster, and larger buffers only miss the cache.
constexpr size_t most_pitch = size_t{256} << 10;

/// At least 57 bits of the sum of two records.
LANEWISE_INLINE uint64_t sum_from(const uint8_t* a, const uint8_t* b, size_t bit) {
    return (load<uint64_t>(a + bit / 8) ^ load<uint64_t>(b + bit / 8)) >> bit % 8;
}

template <bool is_short>
LANEWISE_INLINE void copy_tag(uint8_t* to, const uint8_t* from, size_t size) {
    size_t at = 0;
    do {
        store(to + at, load<uint64_t>(from + at));
        at += 8;
    } while (!is_short && at < size);
}

}  // namespace

void Scatter::begin(const Recipe& recipe, Deliver deliver) {
    recipe_ = recipe;
    deliver_ = std::move(deliver);
    cursors_.resize(pow2(recipe.part_bits));
    // An odd number of cache lines spreads the cursors over the cache's sets.
    pitch_ = 64 * ((lesser((buffer_.size() >> recipe.part_bits) - 8, most_pitch) / 64 - 1) | 1);
    full_ = (pitch_ - slack) / recipe.bytes() * recipe.bytes();
    for (size_t part = 0; part < cursors_.size(); ++part) {
        cursors_[part] = buffer_.data() + part * pitch_;
    }
}

void Scatter::add(Records left, Records right, std::span<const Pair> pairs) {
    if (recipe_.left_tag_bytes <= 8) {
        add<true>(left, right, pairs);
    } else {
        add<false>(left, right, pairs);
    }
}

/// Each store may run over, into what the next one writes. So the last byte of a value may have stray bits,
/// which nothing looks at.
template <bool is_short>
void Scatter::add(Records left, Records right, std::span<const Pair> pairs) {
    const Recipe r = recipe_;
    const size_t mask = pow2(r.part_bits) - 1;
    const size_t value_bit = r.key_bits + r.part_bits;
    const size_t pitch = pitch_;
    const uint8_t* const first_end = buffer_.data() + full_;
    uint8_t** const cursors = cursors_.data();
    for (const Pair pair : pairs) {
        const uint8_t* const a = left[pair.left];
        const uint8_t* const b = right[pair.right];
        const size_t part = sum_from(a, b, r.key_bits) & mask;
        uint8_t* const out = cursors[part];
        __builtin_prefetch(out + 96, 1);
        for (size_t at = 0; at < r.value_bytes; at += 7) {
            store(out + at, sum_from(a + at, b + at, value_bit));
        }
        copy_tag<is_short>(out + r.value_bytes, a + r.tag_offset, r.left_tag_bytes);
        copy_tag<is_short>(out + r.value_bytes + r.left_tag_bytes, b + r.tag_offset, r.right_tag_bytes);
        cursors[part] = out + r.bytes();
        if (out + r.bytes() == first_end + part * pitch) [[unlikely]] {
            flush(part);
        }
    }
}

void Scatter::flush(size_t part) {
    uint8_t* const begin = buffer_.data() + part * pitch_;
    if (cursors_[part] != begin) {
        deliver_(part, {begin, std::exchange(cursors_[part], begin)});
    }
}

void Scatter::flush() {
    for (size_t part = 0; part < cursors_.size(); ++part) {
        flush(part);
    }
}

}  // namespace lanewise::wagner
