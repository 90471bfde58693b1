#include "analysis/factor/programs.hpp"

#include <map>
#include <mutex>
#include <numeric>
#include <ranges>

#include "analysis/factor/chains.hpp"
#include "arith/integer.hpp"
#include "arith/small_primes.hpp"

namespace lanewise::factor {
namespace {

using arith::Integer;

Integer product_of(std::span<const uint32_t> factors) {
    const size_t half = factors.size() / 2;
    return half == 0 ? Integer(factors[0])
                     : product_of(factors.first(half)) * product_of(factors.subspan(half));
}

class Generator {
public:
    explicit Generator(Level level) : bounds_(levels[level]), step_(giant_step(bounds_.b2 + 2)) {
        program_.method = bounds_.method;
        if (bounds_.method != Method::fermat) {
            program_.twos = scalar_twos(bounds_.b1);
            program_.first_stage =
                part([&] { bounds_.method == Method::ecm ? write_chain(level) : write_exponent(); });
            program_.sums = part([&] { write_sums(); });
            program_.pairs = write_pairs();
            program_.multiples = static_cast<uint32_t>(places_.size());
        }
        program_.code = code_.data();
    }

    [[nodiscard]] const Program& program() const { return program_; }

private:
    template <class Write>
    Program::Part part(Write write) {
        const auto begin = static_cast<uint32_t>(code_.size());
        write();
        return {begin, static_cast<uint32_t>(code_.size())};
    }

    void write_chain(Level level) {
        const std::vector<uint64_t> grouped =
            bounds_.b1 <= tabulated_b1 ? std::vector<uint64_t>() : group_quickly(scalar_primes(bounds_.b1));
        for (const uint64_t block : grouped.empty() ? tabulated_blocks(level) : grouped) {
            append_links(code_, block);
        }
    }

    void write_exponent() {
        const Integer exponent = product_of(scalar_primes(bounds_.b1)) - 1;
        code_.resize(ceil_div(arith::bit_length(exponent), 16));
        mpz_export(code_.data(), nullptr, 1, 2, 0, 0, exponent.get_mpz_t());
    }

    /// For a > b, whose difference is there too.
    void add(uint32_t a, uint32_t b) {
        code_.insert(code_.end(), {places_.at(a), places_.at(b), places_.at(a - b)});
        places_.emplace(a + b, places_.size());
    }

    /// A doubling would need the curve's constant, so twice the giant step is reached from either side.
    void write_sums() {
        const uint32_t half = step_ / 2;
        add(2, 1);
        add(3, 2);
        add(5, 1);
        for (uint32_t next = 7; next <= half + 2; next += next % 6 == 1 ? 4 : 2) {
            add(std::max(next - 6, 6U), std::min(next - 6, 6U));
        }
        add(half + 2, half - 2);
        add(half + 2, half - 4);
        add(step_, 2);
        add(step_ + 2, step_ - 2);
        for (uint32_t giant = 2 * step_; giant + half < bounds_.b2; giant += step_) {
            add(giant, step_);
        }
    }

    /// A pair serves the numbers on both sides of its giant step, and so every prime that divides either.
    /// Hence the large primes choose first.
    [[nodiscard]] std::vector<std::pair<uint32_t, uint32_t>> choose_pairs() const {
        const std::vector<uint32_t> primes = arith::primes_between(bounds_.b1 + 1, bounds_.b2 + 1);
        const std::vector<uint32_t> multipliers = arith::primes_between(5, 30);
        std::vector<bool> served(bounds_.b2 + step_);
        std::vector<std::pair<uint32_t, uint32_t>> pairs;
        for (const uint32_t prime : std::views::reverse(primes)) {
            if (served[prime]) {
                continue;
            }
            uint32_t target = prime;
            while (target < step_ / 2 || std::gcd(target, step_) != 1) {
                target += prime;
            }
            const uint32_t giant = (target + step_ / 2) / step_ * step_;
            uint32_t partner = 2 * giant - target;
            pairs.emplace_back(giant, std::max(target, partner) - giant);
            for (const uint32_t multiplier : multipliers) {
                for (served[partner] = true; partner % multiplier == 0; served[partner] = true) {
                    partner /= multiplier;
                }
            }
        }
        return pairs;
    }

    Program::Part write_pairs() {
        std::vector<std::pair<uint32_t, uint32_t>> pairs = choose_pairs();
        pairs.resize(round_up(pairs.size(), 2), pairs.back());
        std::map<uint32_t, uint16_t> used;
        for (const auto& [giant, baby] : pairs) {
            used.try_emplace(baby, places_.at(baby));
            used.try_emplace(giant, places_.at(giant));
        }
        program_.used = part([&] {
            for (const auto& [multiple, place] : used) {
                program_.babies += multiple < step_ ? 1 : 0;
                code_.push_back(place);
            }
        });
        return part([&] {
            for (const auto& [giant, baby] : std::views::reverse(pairs)) {
                code_.insert(code_.end(), {used[giant], used[baby]});
            }
        });
    }

    Bounds bounds_;
    uint32_t step_;
    std::map<uint32_t, uint16_t> places_ = {{1, 0}, {2, 1}, {4, 2}};
    std::vector<uint16_t> code_;
    Program program_{};
};

}  // namespace

const Program& program_of(Level level) {
    static std::array<std::once_flag, levels.size()> made;
    static std::array<std::optional<Generator>, levels.size()> generators;
    std::call_once(made[level], [=] { generators[level].emplace(level); });
    return generators[level]->program();
}

}  // namespace lanewise::factor
