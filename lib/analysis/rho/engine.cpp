#include "analysis/rho/engine.hpp"

#include <algorithm>

#include "arith/lanes.hpp"

namespace lanewise::rho {
namespace {

using namespace arith;

size_t number_words(const Campaign& campaign) {
    return words_of(campaign.search().group.p).size;
}

void append(const Limbs& limbs, std::vector<uint64_t>& to, const Integer& number) {
    to.resize(to.size() + limbs.count);
    limbs.split(words_of(number), &to[to.size() - limbs.count]);
}

uint64_t byte_of(const Bits& bits, size_t index) {
    return bits.word[index / 8] >> 8 * (index % 8) & 255;
}

/// Byte 7 - i of a matrix is its row i.
void append_matrices(std::vector<uint64_t>& table, std::span<const Bits> columns, size_t limbs) {
    for (size_t byte = 0; byte < 8 * limbs; ++byte) {
        uint64_t matrix = 0;
        for (size_t i = 0; i < columns.size(); ++i) {
            matrix |= byte_of(columns[i], byte) << 8 * i;
        }
        table.push_back(__builtin_bswap64(transpose_bits(matrix)));
    }
}

std::array<Bits, 256> images_of(std::span<const Bits> columns) {
    std::array<Bits, 256> images;
    for (size_t value = 1; value < pow2(columns.size()); ++value) {
        images[value] = images[value & (value - 1)] ^ columns[trailing_zeros(value)];
    }
    return images;
}

void append_nibbles(std::vector<uint64_t>& table, std::span<const Bits> columns, size_t limbs) {
    const std::array<Bits, 256> images = images_of(columns);
    for (size_t byte = 0; byte < 8 * limbs; ++byte) {
        table.resize(table.size() + 4);
        for (size_t i = 0; i < 32; ++i) {
            table[table.size() - 4 + i / 8] |= byte_of(images[i < 16 ? i : 16 * (i - 16)], byte)
                                               << 8 * (i % 8);
        }
    }
}

void append_images(std::vector<uint64_t>& table, std::span<const Bits> columns, size_t limbs) {
    for (const Bits& image : images_of(columns)) {
        table.insert(table.end(), image.word.begin(), image.word.begin() + static_cast<ptrdiff_t>(limbs));
    }
}

}  // namespace

size_t walker_words(const Campaign& campaign) {
    return walker_head + 2 * campaign.search().group.genus() * number_words(campaign);
}

std::vector<uint64_t> walker_at(const Campaign& campaign, const Element& regular,
                                const Heading<uint64_t>& heading) {
    std::vector<uint64_t> walker = {heading.row, heading.history};
    for (const Integer& coordinate : campaign.coordinates_of(regular)) {
        append({number_words(campaign), 64, 0}, walker, coordinate);
    }
    return walker;
}

Element element_of(const Campaign& campaign, std::span<const uint64_t> walker) {
    std::vector<Integer> coordinates;
    for (size_t at = walker_head; at < walker.size(); at += number_words(campaign)) {
        coordinates.push_back(from_words(walker.subspan(at, number_words(campaign))));
    }
    return campaign.element_at(coordinates);
}

void Limbs::split(Words number, uint64_t* limbs, size_t stride) const {
    for (size_t i = 0; i < count; ++i) {
        limbs[i * stride] = number.at_bit(i * radix) & UINT64_MAX >> (64 - radix);
    }
}

void Limbs::join(const uint64_t* limbs, std::span<uint64_t> number, size_t stride) const {
    uint128_t pending = 0;
    size_t pending_bits = 0;
    size_t next = 0;
    for (uint64_t& word : number) {
        for (; pending_bits < 64 && next < count; pending_bits += radix) {
            pending |= uint128_t{limbs[next++ * stride]} << pending_bits;
        }
        word = static_cast<uint64_t>(pending);
        pending >>= 64;
        pending_bits -= 64;
    }
}

std::vector<uint64_t> Limbs::constants_of(const Campaign& campaign) const {
    const Integer& p = campaign.search().group.p;
    std::vector<uint64_t> numbers;
    append(*this, numbers, p);
    for (const Integer& constant : campaign.constants()) {
        append(*this, numbers, (constant << r_bits) % p);
    }
    return numbers;
}

std::vector<uint64_t> Limbs::table_of(const Campaign& campaign) const {
    const dlp::Group& group = campaign.search().group;
    std::vector<uint64_t> table;
    table.reserve(campaign.rows().size() * row_numbers(group.genus()) * count);
    for (const Place& row : campaign.rows()) {
        const std::vector<Integer> coordinates = campaign.coordinates_of(row.element);
        for (const Integer& coordinate : coordinates) {
            append(*this, table, coordinate);
        }
        for (size_t i = 0; coordinates.size() + i < row_numbers(group.genus()); ++i) {
            append(*this, table, (coordinates[i] << r_bits) % group.p);
        }
    }
    return table;
}

std::vector<uint64_t> maps_of(const Campaign& campaign, MapLayout layout) {
    constexpr std::array appenders = {append_images, append_nibbles, append_matrices};
    const auto& [to_normal, to_polynomial] = campaign.frobenius().basis();
    std::vector<uint64_t> table;
    for (const std::span columns : {std::span(to_normal.columns), std::span(to_polynomial.columns)}) {
        for (size_t first = 0; first < columns.size(); first += 8) {
            appenders[static_cast<size_t>(layout)](
                table, columns.subspan(first, lesser(8, columns.size() - first)), number_words(campaign));
        }
    }
    return table;
}

}  // namespace lanewise::rho
