#include "analysis/wagner/scatter.hpp"

namespace lanewise::wagner {
namespace {

/// Larger writes are no faster, and larger buffers only miss the cache.
constexpr size_t most_pitch = size_t{256} << 10;

/// At least 57 bits of the sum of two records.
LANEWISE_INLINE uint64_t sum_from(const uint8_t* a, const uint8_t* b, size_t bit) {
    return (load<uint64_t>(a + bit / 8) ^ load<uint64_t>(b + bit / 8)) >> bit % 8;
}

constexpr size_t scatter_step = 128;
constexpr size_t any_size = SIZE_MAX;

/// Unless it is for any size, a value takes so many stores, and a tag one. Each store may run over, into what
/// the next one writes. So the last byte of a value may have stray bits, which nothing looks at.
template <size_t value_stores>
void write_sums(Recipe r, Records left, Records right, std::span<const Pair> pairs, uint8_t* const* places) {
    const size_t value_bit = r.key_bits + r.part_bits;
    const auto copy_tag = [](uint8_t* to, const uint8_t* from, size_t size) {
        for (size_t at = 0; at < (value_stores == any_size ? size : 1); at += 8) {
            store(to + at, load<uint64_t>(from + at));
        }
    };
    for (const Pair pair : pairs) {
        const uint8_t* const a = left[pair.left];
        const uint8_t* const b = right[pair.right];
        uint8_t* const out = *places++;
        for (size_t at = 0; at < (value_stores == any_size ? r.value_bytes : 7 * value_stores); at += 7) {
            store(out + at, sum_from(a + at, b + at, value_bit));
        }
        copy_tag(out + r.value_bytes, a + r.tag_offset, r.left_tag_bytes);
        copy_tag(out + r.value_bytes + r.left_tag_bytes, b + r.tag_offset, r.right_tag_bytes);
    }
}

}  // namespace

void Scatter::begin(const Recipe& recipe, Deliver deliver) {
    recipe_ = recipe;
    deliver_ = std::move(deliver);
    cursors_.resize(pow2(recipe.part_bits));
    // An odd number of cache lines spreads the cursors over the cache's sets.
    pitch_ = 64 * ((lesser((buffer_.size() >> recipe.part_bits) - sizeof(Cursor), most_pitch) / 64 - 1) | 1);
    const size_t full = (pitch_ - slack) / recipe.bytes() * recipe.bytes();
    for (size_t part = 0; part < cursors_.size(); ++part) {
        cursors_[part] = {buffer_.data() + part * pitch_, buffer_.data() + part * pitch_ + full};
    }
}

/// It takes some pairs at a time through three short loops, each of which waits for many cache misses at
/// once.
void Scatter::add(Records left, Records right, std::span<const Pair> pairs) {
    const Recipe r = recipe_;
    const size_t mask = pow2(r.part_bits) - 1;
    const auto write = r.left_tag_bytes > 8 || r.value_bytes > 14 ? write_sums<any_size>
                       : r.value_bytes == 0                       ? write_sums<0>
                                                                  : write_sums<2>;
    uint32_t parts[scatter_step];
    uint8_t* places[scatter_step];
    while (!pairs.empty()) {
        const size_t count = lesser(scatter_step, pairs.size());
        for (size_t i = 0; i < count; ++i) {
            parts[i] = static_cast<uint32_t>(
                sum_from(left[pairs[i].left], right[pairs[i].right], r.key_bits) & mask);
        }
        for (size_t done = 0; done < count;) {
            const size_t some = reserve({parts + done, count - done}, places);
            write(r, left, right, pairs.subspan(done, some), places);
            done += some;
            if (const size_t part = parts[done - 1]; cursors_[part].at == cursors_[part].end) {
                flush(part);
            }
        }
        pairs = pairs.subspan(count);
    }
}

size_t Scatter::reserve(std::span<const uint32_t> parts, uint8_t** places) {
    const size_t bytes = recipe_.bytes();
    Cursor* const cursors = cursors_.data();
    size_t count = 0;
    for (const uint32_t part : parts) {
        uint8_t* const place = cursors[part].at;
        __builtin_prefetch(place + 15, 1);
        places[count++] = place;
        cursors[part].at = place + bytes;
        if (place + bytes == cursors[part].end) [[unlikely]] {
            break;
        }
    }
    return count;
}

void Scatter::flush(size_t part) {
    uint8_t* const begin = buffer_.data() + part * pitch_;
    if (cursors_[part].at != begin) {
        deliver_(part, {begin, std::exchange(cursors_[part].at, begin)});
    }
}

void Scatter::flush() {
    for (size_t part = 0; part < cursors_.size(); ++part) {
        flush(part);
    }
}

}  // namespace lanewise::wagner
