#include "analysis/rho/engine.hpp"

#include <algorithm>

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
    for (const Integer& root : campaign.roots()) {
        append(*this, numbers, (root << r_bits) % p);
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

}  // namespace lanewise::rho
