#include "analysis/cm/sieve.hpp"

#include <algorithm>

namespace lanewise::cm {
namespace {

constexpr uint32_t tiled_below = 256;
constexpr size_t least_tile_bytes = 64;

/// A block grows from the first length, which suits the shortest searches, until it fills the L1 cache.
constexpr size_t most_block_words = 4096;

/// The inverse of a window's step modulo an odd q. The step has one bit more than a power of two, or just
/// one.
uint64_t inverse_step(size_t step_bits, uint64_t q) {
    const uint64_t half = q / 2 + 1;
    uint64_t power = half;
    for (size_t bits = 1; bits + 1 < step_bits; bits *= 2) {
        power = power * power % q;
    }
    return step_bits == 1 ? half : power * half % q;
}

void strike(uint64_t* words, size_t bit) {
    words[bit / 64] |= pow2(bit % 64);
}

}  // namespace

Sieve::Sieve(const Window& window, std::span<const SplitPrime> primes, uint32_t first, long offset) {
    // One long division serves three primes.
    static_assert(tabulated_below <= 1 << 21);
    const Integer u = window.u(first) + offset;
    strikers_.reserve(primes.size());
    for (size_t start = 0; start < primes.size(); start += 3) {
        const auto three = primes.subspan(start, lesser(3, primes.size() - start));
        uint64_t product = 1;
        for (const SplitPrime& split : three) {
            product *= split.prime;
        }
        const uint64_t u_part = arith::residue(u, product);
        const uint64_t v_part = arith::residue(window.v, product);
        for (const auto [q, root] : three) {
            const uint64_t scale = inverse_step(window.step_bits, q);
            const auto middle = static_cast<uint32_t>((q - u_part % q) * scale % q);
            const auto spread = static_cast<uint32_t>(v_part % q * root * scale % q);
            const auto reduced = [prime = q](uint32_t x) { return std::min(x, x - prime); };
            add({q, {reduced(middle + spread), reduced(middle + q - spread)}});
        }
    }
}

void Sieve::add(const Striker& striker) {
    if (striker.prime >= tiled_below) {
        strikers_.push_back(striker);
        return;
    }
    const size_t period = round_up(least_tile_bytes, striker.prime);
    Bytes bytes(period + 8 * slack);
    for (size_t bit : striker.next) {
        for (; bit < 8 * striker.prime; bit += striker.prime) {
            bytes[bit / 8] |= static_cast<uint8_t>(pow2(bit % 8));
        }
    }
    for (size_t done = striker.prime; done < bytes.size(); done *= 2) {
        std::copy_n(bytes.data(), lesser(done, bytes.size() - done), &bytes[done]);
    }
    tiles_.push_back({period, 0, std::move(bytes)});
}

void Sieve::fill(uint64_t* struck, size_t size) {
    using Chunk [[gnu::vector_size(8 * slack)]] = uint64_t;
    std::fill_n(struck, size + slack, 0);
    for (Tile& tile : tiles_) {
        const uint8_t* const from = tile.bytes.data();
        const size_t period = tile.period;
        size_t phase = tile.phase;
        for (size_t i = 0; i < size; i += slack) {
            store(struck + i, load<Chunk>(struck + i) | load<Chunk>(from + phase));
            phase = std::min(phase + sizeof(Chunk), phase + sizeof(Chunk) - period);
        }
        tile.phase = (tile.phase + 8 * size) % period;
    }
    // Both roots strike floor(length / q) times, and maybe once more. That count falls slowly from prime to
    // prime, so the loop is predicted, and the last strike goes to the slack if it misses.
    const auto length = static_cast<uint32_t>(64 * size);
    for (Striker& striker : strikers_) {
        const uint32_t q = striker.prime;
        uint32_t first = striker.next[0];
        uint32_t second = striker.next[1];
        for (uint32_t left = length; left >= q; left -= q, first += q, second += q) {
            strike(struck, first);
            strike(struck, second);
        }
        strike(struck, lesser(first, length + q % (64 * slack)));
        strike(struck, lesser(second, length + ~q % (64 * slack)));
        striker.next[0] = std::min(first - length, first - length + q);
        striker.next[1] = std::min(second - length, second - length + q);
    }
}

Survivors::Survivors(const Recipe& recipe, const Window& window, std::span<const SplitPrime> primes,
                     uint32_t begin, uint32_t end)
    : twist_secure_(recipe.twist_secure),
      pattern_(window.pattern()),
      position_(begin),
      end_(end),
      block_words_(recipe.twist_secure ? 512 : 64) {
    // An order may have the primes that fit into its cofactor.
    const auto beyond = std::ranges::upper_bound(primes, recipe.larger_bound() / recipe.forced_twos(), {},
                                                 &SplitPrime::prime);
    if (window.step_bits == 1 && beyond == primes.begin()) {
        // The orders are then the field's neighbours, and one sieve serves all three.
        sieves_.emplace_back(window, primes, begin, 2);
        return;
    }
    for (size_t part = 0; part < 3; ++part) {
        sieves_.emplace_back(window, part == field_part ? primes : std::span(beyond, primes.end()), begin,
                             part_offsets[part]);
    }
}

void Survivors::sieve_block() {
    const size_t size = lesser(block_words_, ceil_div(end_ - position_, 64));
    block_words_ = lesser(most_block_words, block_words_ + block_words_ / 2);
    for (size_t i = 0; i < sieves_.size(); ++i) {
        struck_[i].resize(size + Sieve::slack);
        sieves_[i].fill(struck_[i].data(), size);
    }
    const bool shared = sieves_.size() == 1;
    for (size_t i = 0; i < size; ++i) {
        const uint64_t word = struck_[0][i];
        const uint64_t before = std::exchange(last_word_, word);
        const uint64_t low = ~(shared ? word << 2 | before >> 62 : word);
        const uint64_t high = ~(shared ? word : struck_[1][i]);
        const uint64_t field = ~(shared ? word << 1 | before >> 63 : struck_[field_part][i]);
        for (uint64_t left = pattern_ & field & (twist_secure_ ? low & high : low | high); left != 0;
             left &= left - 1) {
            const size_t bit = trailing_zeros(left);
            ready_.push_back({static_cast<uint32_t>(position_ + 64 * i + bit),
                              static_cast<unsigned>((low >> bit & 1) | (high >> bit & 1) << 1)});
        }
    }
    position_ += static_cast<uint32_t>(64 * size);
}

std::optional<Survivor> Survivors::next() {
    while (taken_ == ready_.size() && position_ < end_) {
        ready_.clear();
        taken_ = 0;
        sieve_block();
    }
    return taken_ < ready_.size() && ready_[taken_].index < end_ ? std::optional(ready_[taken_++])
                                                                 : std::nullopt;
}

}  // namespace lanewise::cm
