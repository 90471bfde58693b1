#include "analysis/wagner/join.hpp"

#include <algorithm>
#include <cstring>

namespace lanewise::wagner {
namespace {

constexpr size_t join_block = 1024;
constexpr uint32_t none = UINT32_MAX;

size_t slot_bits(size_t count) {
    return ceil_log2(count + 1);
}

size_t keep_equal(Records left, Records right, uint64_t mask, std::span<const Pair> pairs, Pair* out) {
    size_t kept = 0;
    for (const Pair pair : pairs) {
        out[kept] = pair;
        kept += ((load<uint64_t>(left[pair.left]) ^ load<uint64_t>(right[pair.right])) & mask) == 0 ? 1 : 0;
    }
    return kept;
}

}  // namespace

Join::Join(size_t capacity) : heads_(4 * pow2(slot_bits(capacity))), links_(4 * capacity) {}

size_t Join::memory_bytes(size_t capacity) {
    return 4 * (pow2(slot_bits(capacity)) + capacity);
}

void Join::drop_repeats(Records& records, size_t value_bits) {
    auto* const heads = reinterpret_cast<uint32_t*>(heads_.data());
    auto* const links = reinterpret_cast<uint32_t*>(links_.data());
    const size_t slots = pow2(std::min(value_bits, slot_bits(records.count)));
    const size_t tag = ceil_div(value_bits, 8);
    const size_t size = records.stride;
    std::fill_n(heads, slots, none);
    uint32_t kept = 0;
    for (size_t i = 0; i < records.count; ++i) {
        const uint8_t* const record = records[i];
        uint32_t& head = heads[load<uint64_t>(record) & (slots - 1)];
        uint32_t place = head;
        while (place != none && !have_equal_bits(records[place], record, value_bits)) {
            place = links[place];
        }
        if (place == none) {
            place = kept++;
            links[place] = std::exchange(head, place);
        } else if (std::memcmp(record + tag, records[place] + tag, size - tag) > 0) {
            continue;
        }
        if (place != i) {
            std::memcpy(records[place], record, size);
        }
    }
    records.count = kept;
}

bool Join::run(Records left, Records right, size_t key_bits, size_t expected, const Take& take) {
    auto* const heads = reinterpret_cast<uint32_t*>(heads_.data());
    auto* const links = reinterpret_cast<uint32_t*>(links_.data());
    const size_t bits = std::min(key_bits, slot_bits(left.count));
    const uint64_t mask = pow2(bits) - 1;
    std::fill_n(heads, pow2(bits), none);
    for (size_t i = 0; i < left.count; ++i) {
        links[i] = std::exchange(heads[load<uint64_t>(left[i]) & mask], static_cast<uint32_t>(i));
    }

    size_t patience = 16 * (expected + right.count);
    Pair pairs[join_block];
    Pair equal[join_block];
    for (size_t first = 0; first < right.count; first += join_block) {
        size_t count = 0;
        for (size_t j = first, end = std::min(first + join_block, right.count); j < end; ++j) {
            const uint32_t head = heads[load<uint64_t>(right[j]) & mask];
            pairs[count] = {head, static_cast<uint32_t>(j)};
            count += head != none ? 1 : 0;
        }
        while (count != 0) {
            if (bits == key_bits) {
                take({pairs, count});
            } else {
                take({equal, keep_equal(left, right, pow2(key_bits) - 1, {pairs, count}, equal)});
            }
            if (count > patience) {
                return false;
            }
            patience -= count;
            for (const Pair pair : std::span(pairs, std::exchange(count, 0))) {
                const uint32_t next = links[pair.left];
                pairs[count] = {next, pair.right};
                count += next != none ? 1 : 0;
            }
        }
    }
    return true;
}

}  // namespace lanewise::wagner
