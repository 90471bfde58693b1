// It fixes u and steps v by 16, with a bit for each discriminant in a cell of the sieve, and takes its square
// roots at run time. It has two advantages over the thesis: one root serves all three polynomials, and the
// depth is tuned for today's machines.
#include "bench/thesis_sieve.hpp"

#include <random>

#include "analysis/cm/rows.hpp"
#include "arith/small_primes.hpp"

namespace lanewise::bench {
namespace {

using namespace arith;
using cm::drawn_rows;
using cm::field_part;
using cm::rows;

constexpr uint32_t v_step = 16;

uint32_t small_power(uint32_t base, uint32_t exponent, uint32_t q) {
    uint32_t result = 1;
    for (; exponent != 0; exponent /= 2, base = base * base % q) {
        result = exponent % 2 != 0 ? result * base % q : result;
    }
    return result;
}

/// Tonelli and Shanks, with a generator of the 2-part of the group. It returns 0 if there is no root.
uint32_t small_root(uint32_t a, uint32_t q, uint32_t generator) {
    size_t twos = trailing_zeros(q - 1);
    const uint32_t half_way = small_power(a, (q - 1) >> twos >> 1, q);
    uint32_t root = a * half_way % q;
    for (uint32_t error = root * half_way % q; error > 1; error = error * generator % q) {
        size_t order = 0;
        for (uint32_t x = error; x != 1; x = x * x % q) {
            ++order;
        }
        if (order == twos) {
            return 0;
        }
        generator = small_power(generator, 1U << (twos - order - 1), q);
        root = root * generator % q;
        generator = generator * generator % q;
        twos = order;
    }
    return root;
}

class Search {
public:
    Search(const cm::Recipe& recipe, std::mt19937_64& rng)
        : recipe_(recipe), length_(recipe.twist_secure ? 1 << 14 : 1 << 10) {
        const auto draw = [&]() -> Integer {
            return power_of_two(recipe.bits) + (Integer(rng()) << (recipe.bits - 64));
        };
        u_ = Integer(sqrt(draw())) | 1;
        for (size_t j = 0; j < drawn_rows; ++j) {
            v_[j] = Integer(sqrt(draw() / rows[j].d)) | 1;
            while (residue(u_ * u_ + rows[j].d * v_[j] * v_[j], 16) != 12) {
                v_[j] += 2;
            }
        }
        static const std::vector<uint32_t> primes = primes_between(3, 1 << 16);
        for (const uint32_t q : std::span(primes).first(recipe.twist_secure ? 1600 : 250)) {
            add_roots(q);
        }
    }

    curves::Curve run() {
        for (size_t first = 0;; first += length_) {
            sieve();
            for (size_t i = 0; i < length_; ++i) {
                const unsigned low = cells_[0][i];
                const unsigned high = cells_[1][i];
                for (unsigned left = cells_[field_part][i] & (recipe_.twist_secure ? low & high : low | high);
                     left != 0; left &= left - 1) {
                    const size_t j = trailing_zeros(left);
                    if (const auto accepted =
                            inspect(j, first + i, {(low >> j & 1) != 0, (high >> j & 1) != 0})) {
                        return cm::build_curve(recipe_, rows[j].d, {}, *accepted);
                    }
                }
            }
        }
    }

private:
    struct Root {
        uint32_t prime;
        uint32_t next;
        uint16_t mask;
        uint16_t part;
    };

    /// q divides (u + offset)^2 + dv^2 where v is +-(u + offset) / sqrt(-d). If that is 0, any q does.
    void add_roots(uint32_t q) {
        uint32_t no_square = 2;
        while (small_power(no_square, q / 2, q) == 1) {
            ++no_square;
        }
        const uint32_t generator = small_power(no_square, (q - 1) >> trailing_zeros(q - 1), q);
        const uint32_t per_step = small_power(q / 2 + 1, trailing_zeros(v_step), q);
        const auto u = static_cast<uint32_t>(residue(u_, q));
        for (size_t j = 0; j < drawn_rows; ++j) {
            const uint32_t root = small_root(q - rows[j].d % q, q, generator);
            const uint32_t slope = root == 0 ? 0 : small_power(root, q - 2, q);
            const auto v = static_cast<uint32_t>(residue(v_[j], q));
            for (uint16_t part = 0; part < 3; ++part) {
                const uint32_t shifted = static_cast<uint32_t>(u + q + cm::part_offsets[part]) % q;
                const uint32_t zero = shifted * slope % q;
                for (const uint32_t at : {zero, q - zero}) {
                    if (root != 0 || shifted == 0) {
                        roots_.push_back(
                            {q, (at + q - v) % q * per_step % q, static_cast<uint16_t>(~(1U << j)), part});
                    }
                }
            }
        }
    }

    void sieve() {
        for (std::vector<uint16_t>& cells : cells_) {
            cells.assign(length_, (1 << drawn_rows) - 1);
        }
        for (Root& root : roots_) {
            uint16_t* const cells = cells_[root.part].data();
            uint32_t i = root.next;
            for (; i < length_; i += root.prime) {
                cells[i] &= root.mask;
            }
            root.next = i - length_;
        }
    }

    [[nodiscard]] std::optional<cm::Accepted> inspect(size_t j, size_t index,
                                                      std::array<bool, 2> sides) const {
        const auto fermat = [](const Integer& n) { return power_mod(2, n - 1, n) == 1; };
        const auto prime = [](const Integer& n) { return mpz_probab_prime_p(n.get_mpz_t(), 24) != 0; };
        const Integer v = v_[j] + v_step * index;
        const Integer p = (u_ * u_ + rows[j].d * v * v) / 4;
        if (!fermat(p)) {
            return std::nullopt;
        }
        const bool low = sides[0] && fermat(p + 1 - u_);
        const bool wants_high = recipe_.twist_secure ? low : !low && sides[1];
        if (wants_high ? !fermat(p + 1 + u_) : !low) {
            return std::nullopt;
        }
        const Integer trace = low ? u_ : -u_;
        const auto is_good = [&](const Integer& n) {
            return prime(n) && !curves::small_embedding_degree(p, n, 100);
        };
        if (!prime(p) || !is_good(p + 1 - trace) || (recipe_.twist_secure && !is_good(p + 1 + trace))) {
            return std::nullopt;
        }
        return cm::Accepted{0, p, trace, p + 1 - trace, 1, 1};
    }

    const cm::Recipe& recipe_;
    uint32_t length_;
    Integer u_;
    std::array<Integer, drawn_rows> v_;
    std::vector<Root> roots_;
    std::array<std::vector<uint16_t>, 3> cells_;
};

}  // namespace

curves::Curve thesis_sieve(const cm::Recipe& recipe, uint64_t seed) {
    std::mt19937_64 rng(seed);
    return Search(recipe, rng).run();
}

}  // namespace lanewise::bench
