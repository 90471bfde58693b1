#include "analysis/wagner/toy.hpp"

#include <algorithm>
#include <set>

#include "analysis/fsb/parameters.hpp"
#include "base/fail.hpp"

namespace lanewise::wagner {
namespace {

/// Whether 2 has the order n - 1 modulo n, which only a prime allows.
bool has_primitive_two(size_t n) {
    size_t order = 1;
    for (size_t power = 2; power != 1 && order < n; power = 2 * power % n) {
        ++order;
    }
    return order == n - 1;
}

}  // namespace

Toy::Toy(size_t block_bits) : block_bits_(block_bits), prime_(rows() + 1) {
    if (block_bits < least || block_bits > most) {
        fail(Fault::bad_input, "the toys go from {} to {}, and there is no toy-{}", least, most, block_bits);
    }
    while (!has_primitive_two(prime_)) {
        ++prime_;
    }
}

Toy::Column Toy::column(size_t index) const {
    const uint8_t* const vector = &fsb::pi_parities[index / rows() * ceil_div(prime_, 8)];
    Column column = {};
    size_t from = (prime_ - index % rows()) % prime_;
    for (size_t row = 0; row < rows(); ++row) {
        column[row / 64] |= (uint64_t{vector[from / 8]} >> (7 - from % 8) & 1) << row % 64;
        from = from + 1 == prime_ ? 0 : from + 1;
    }
    return column;
}

std::optional<std::string> Toy::flaw(std::span<const uint64_t> indices) const {
    std::set<uint64_t> seen;
    std::array<size_t, blocks> counts = {};
    Column sum = {};
    for (const uint64_t index : indices) {
        if (index >= columns()) {
            return fmt::format("the columns of toy-{} go from 0 to {}, not to {}", block_bits_, columns() - 1,
                               index);
        }
        if (!seen.insert(index).second) {
            return fmt::format("column {} is there twice", index);
        }
        ++counts[index >> block_bits_];
        std::ranges::transform(sum, column(index), sum.begin(), std::bit_xor());
    }
    for (size_t block = 0; block < blocks; ++block) {
        if (counts[block] != 2) {
            return fmt::format("block {} of toy-{} has {} of the columns, not 2", block, block_bits_,
                               counts[block]);
        }
    }
    return (sum[0] | sum[1] | sum[2]) == 0 ? std::nullopt
                                           : std::optional("the sum of the columns is not zero");
}

}  // namespace lanewise::wagner
