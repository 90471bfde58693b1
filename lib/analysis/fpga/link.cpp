#include "analysis/fpga/link.hpp"

#include <fmt/core.h>

namespace lanewise::fpga {

std::string Design::name() const {
    return fmt::format("{}-{}-{}-{}-{}", bits, unroll, cores, index_bits, mark_bits);
}

void Packet::append_to(std::deque<uint64_t>& words, unsigned bits) const {
    words.push_back(kind | (flag ? 0x100U : 0U) | uint64_t{count} << 32);
    for (const Integer& number : numbers) {
        for (size_t bit = 0; bit < bits; bit += 64) {
            words.push_back(arith::words_of(number).at_bit(bit));
        }
    }
}

std::optional<Packet> Packet::take_from(std::deque<uint64_t>& words, unsigned bits) {
    std::vector<uint64_t> digits(ceil_div(bits, 64));
    if (words.size() < 1 + 4 * digits.size()) {
        return std::nullopt;
    }
    const auto next = [&] {
        const uint64_t word = words.front();
        words.pop_front();
        return word;
    };
    const uint64_t header = next();
    Packet packet = {static_cast<uint8_t>(header), (header & 0x100) != 0,
                     static_cast<uint32_t>(header >> 32)};
    for (Integer& number : packet.numbers) {
        std::ranges::generate(digits, next);
        number = arith::from_words(digits);
    }
    return packet;
}

}  // namespace lanewise::fpga
