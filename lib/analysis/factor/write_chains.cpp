// A step of the build: it writes the source of tabulated_blocks to the file that it is given.
//
// It lists the numbers with few signed bits that divide the largest scalar, and covers each scalar with them
// greedily. Between rounds, a prime that ended in a wasteful block is made more attractive. Only integers are
// used, so every machine writes the same chains.
#include <algorithm>
#include <map>

#include "analysis/factor/chains.hpp"
#include "base/bits.hpp"
#include "source_file.hpp"

namespace lanewise::factor {
namespace {

using Counts = std::map<uint32_t, size_t>;

struct Block {
    uint64_t value;
    size_t cost;
    std::vector<uint32_t> primes;
};

Counts count_primes(uint32_t b1) {
    Counts counts;
    for (const uint32_t prime : scalar_primes(b1)) {
        ++counts[prime];
    }
    return counts;
}

class Candidates {
public:
    std::vector<Block> blocks;

    Candidates() {
        for (const auto& [prime, count] : count_primes(tabulated_b1)) {
            divisors_.push_back({prime, inverse_of_odd(prime), ~uint64_t{0} / prime});
            consider(prime);
        }
        extend(1, 3, 60);
        extend(1, 4, 36);
    }

private:
    struct Divisor {
        uint32_t prime;
        uint64_t inverse, limit;
    };

    void extend(uint64_t value, size_t additions, size_t doublings) {
        for (size_t run = value == 1 ? 1 : 2; additions != 0 && run <= doublings; ++run) {
            for (const uint64_t next : {(value << run) + 1, (value << run) - 1}) {
                if (next != 1) {
                    consider(next);
                    extend(next, additions - 1, doublings - run);
                }
            }
        }
    }

    void consider(uint64_t value) {
        primes_.clear();
        uint64_t rest = value;
        for (const Divisor& divisor : divisors_) {
            for (; rest * divisor.inverse <= divisor.limit; rest *= divisor.inverse) {
                primes_.push_back(divisor.prime);
            }
        }
        if (rest == 1) {
            blocks.push_back({value, block_cost(value), primes_});
        }
    }

    std::vector<Divisor> divisors_;
    std::vector<uint32_t> primes_;
};

/// Takes the block's primes from those that are left, if they all are.
bool take(Counts& left, const Block& block) {
    const auto is_left = [&](uint32_t prime) {
        return left[prime] >= static_cast<size_t>(std::ranges::count(block.primes, prime));
    };
    if (!std::ranges::all_of(block.primes, is_left)) {
        return false;
    }
    for (const uint32_t prime : block.primes) {
        --left[prime];
    }
    return true;
}

/// 1024 times the logarithm, rounded down.
uint64_t fixed_log2(uint32_t n) {
    uint64_t log = std::bit_width(n) - 1;
    for (uint64_t x = uint64_t{n} << (30 - log), i = 0; i < 10; ++i) {
        x = x * x >> 30;
        log = 2 * log + (x >> 31);
        x >>= x >> 31;
    }
    return log;
}

std::vector<uint64_t> cover(uint32_t b1, std::vector<Block> blocks) {
    const Counts all = count_primes(b1);
    std::erase_if(blocks, [&](const Block& block) {
        Counts left = block.primes.back() > b1 ? Counts() : all;
        return !take(left, block);
    });
    std::vector<uint64_t> prices(b1 + 1);  // In 1024ths of a product.
    for (const auto& [prime, count] : all) {
        prices[prime] = 8 * fixed_log2(prime);
    }
    const auto price_of = [&](const Block& block) {
        uint64_t price = 0;
        for (const uint32_t prime : block.primes) {
            price += prices[prime];
        }
        return price;
    };
    std::pair<size_t, std::vector<uint64_t>> best = {~size_t{0}, {}};
    for (size_t round = 0; round < 100; ++round) {
        std::vector<std::pair<uint64_t, const Block*>> ranked;
        ranked.reserve(blocks.size());
        for (const Block& block : blocks) {
            ranked.emplace_back((block.cost << 30) / price_of(block), &block);
        }
        std::ranges::sort(ranked);
        Counts left = all;
        decltype(best) found;
        for (const auto& [ratio, block] : ranked) {
            while (take(left, *block)) {
                found.first += block->cost;
                found.second.push_back(block->value);
                for (const uint32_t prime : block->primes) {
                    prices[prime] = prices[prime] * ((7 << 20) + ratio) >> 23;
                }
            }
        }
        best = std::min(best, found);
    }
    return best.second;
}

}  // namespace
}  // namespace lanewise::factor

int main(int argc, char** argv) {
    using namespace lanewise::factor;
    return lanewise::write_source_file(argc, argv, [&](std::ostream& out) {
        out << "// Written by write_chains.cpp.\n"
               "#include \"analysis/factor/chains.hpp\"\n"
               "std::span<const uint64_t> lanewise::factor::tabulated_blocks(Level level) {\n"
               "static constexpr uint64_t all[] = {\n";
        const Candidates candidates;
        std::string starts = "0";
        for (size_t count = 0; const Bounds& bounds : levels) {
            if (bounds.method == Method::ecm && bounds.b1 <= tabulated_b1) {
                size_t cost = 7 * scalar_twos(bounds.b1);
                for (const uint64_t block : cover(bounds.b1, candidates.blocks)) {
                    out << block << ',';
                    cost += block_cost(block);
                    ++count;
                }
                out << "  // b1 = " << bounds.b1 << ": " << cost << " products\n";
            }
            starts += ',' + std::to_string(count);
        }
        out << "};\nstatic constexpr size_t starts[] = {" << starts << "};\n"
            << "return {all + starts[level], all + starts[level + 1]};\n}\n";
    });
}
