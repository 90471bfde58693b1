#include "arith/primality.hpp"

#include <algorithm>
#include <array>

#include "arith/prime_lanes.hpp"
#include "base/dispatch.hpp"

namespace lanewise::arith {
namespace {

constexpr size_t widest = 32;

/// Null if the numbers are too long for lanes.
const SizedPrimeKernels* kernels_for(size_t bits) {
    const auto& sizes = dispatch<PrimeKernels>().sizes;
    const auto* const found = std::ranges::lower_bound(sizes, bits, {}, &SizedPrimeKernels::bits);
    return found == std::end(sizes) ? nullptr : found;
}

/// Settles the numbers that are small, have a tiny factor or are squares.
std::optional<bool> at_a_glance(const Integer& n) {
    if (n < 2) {
        return false;
    }
    for (const uint64_t prime : {2U, 3U, 5U, 7U, 11U, 13U}) {
        if (residue(n, prime) == 0) {
            return n == prime;
        }
    }
    if (n < 17 * 17) {
        return true;
    }
    return mpz_perfect_square_p(n.get_mpz_t()) != 0 ? std::optional(false) : std::nullopt;
}

bool is_strong_to_base_two(const Integer& n) {
    const Integer minus_one = n - 1;
    const size_t twos = twos_in(minus_one);
    Integer x = power_mod(2, minus_one >> twos, n);
    if (x == 1) {
        return true;
    }
    for (size_t i = 1; i < twos && x != minus_one; ++i) {
        x = x * x % n;
    }
    return x == minus_one;
}

using WordField = Montgomery<ScalarMultiplier, 56>;

/// For an odd n above the bases. They go through their powers together, to hide each other's latency.
template <size_t Count>
bool is_strong_to_bases(uint64_t n, const std::array<uint64_t, Count>& bases) {
    using Number = WordField::Number;
    const WordField field(Number{n});
    const uint64_t one = pow2(WordField::r_bits) % n;
    const size_t twos = trailing_zeros(n - 1);
    std::array<Number, Count> squares;
    std::array<Number, Count> powers;
    for (size_t i = 0; i < Count; ++i) {
        squares[i] = powers[i] = {bases[i] * one % n};
    }
    for (uint64_t exponent = (n - 1) >> twos >> 1; exponent != 0; exponent >>= 1) {
        for (size_t i = 0; i < Count; ++i) {
            squares[i] = field.multiply_inline(squares[i], squares[i]);
            powers[i] =
                WordField::select(0 - exponent % 2, field.multiply_inline(powers[i], squares[i]), powers[i]);
        }
    }
    const auto equals = [n](const Number& x, uint64_t y) { return x.limb[0] == y || x.limb[0] == y + n; };
    return std::ranges::all_of(powers, [&](Number x) {
        bool strong = equals(x, one);
        for (size_t i = 0; i < twos && !strong; ++i, x = field.multiply_inline(x, x)) {
            strong = equals(x, n - one);
        }
        return strong;
    });
}

/// Grantham's test, with the least P from 3 for which P^2 - 4 has the Jacobi symbol -1. There is one, since n
/// is no square.
class LucasTest {
public:
    LucasTest(const Integer& n, size_t r_bits) : n_(n), twos_(twos_in(n + 1)), index_((n + 1) >> twos_) {
        while (mpz_ui_kronecker(p_ * p_ - 4, n.get_mpz_t()) != -1) {
            ++p_;
        }
        start_ = {(Integer(2) << r_bits) % n, (Integer(p_) << r_bits) % n};
    }

    [[nodiscard]] LucasJob job() {
        return {words_of(n_),
                words_of(index_),
                {words_of(start_[0]), words_of(start_[1])},
                {terms_[0].data(), terms_[1].data()}};
    }

    /// After the job has run.
    [[nodiscard]] bool passed() const {
        Integer v = term(0);
        if ((v == 2 || v == n_ - 2) && divides(n_, 2 * term(1) - p_ * v)) {
            return true;
        }
        for (size_t i = 1; i < twos_; ++i, v = (v * v - 2) % n_) {
            if (v == 0) {
                return true;
            }
        }
        return false;
    }

private:
    [[nodiscard]] Integer term(size_t which) const { return from_words(terms_[which]); }

    const Integer& n_;
    size_t twos_;
    Integer index_;
    uint64_t p_ = 3;
    std::array<Integer, 2> start_;
    std::array<std::array<uint64_t, 9>, 2> terms_{};
};

/// For up to `kernels.width` odd numbers that are no squares.
std::vector<bool> test_in_lanes(const SizedPrimeKernels& kernels, std::span<const Integer> numbers) {
    std::array<Screened, widest> screened{};
    Screen(kernels.bits).run(screened.data(), numbers);
    std::vector<bool> results(numbers.size());
    std::vector<LucasTest> tests;
    std::vector<LucasJob> jobs;
    tests.reserve(numbers.size());
    for (size_t i = 0; i < numbers.size(); ++i) {
        results[i] = screened[i] == Screened::strong ||
                     (screened[i] == Screened::passed && is_strong_to_base_two(numbers[i]));
        if (results[i]) {
            jobs.push_back(tests.emplace_back(numbers[i], kernels.r_bits).job());
        }
    }
    kernels.lucas(jobs.data(), jobs.size());
    for (size_t i = 0, test = 0; i < numbers.size(); ++i) {
        results[i] = results[i] && tests[test++].passed();
    }
    return results;
}

}  // namespace

constinit const PrimeKernels PrimeKernels::portable =
    make_prime_kernels<ScalarMultiplier, 1>(Backend::portable);

Screen::Screen(size_t bits) : kernels_(kernels_for(bits)) {}

void Screen::run(Screened* results, std::span<const Integer> numbers) const {
    for (size_t first = 0; first < numbers.size(); first += width()) {
        if (kernels_ == nullptr) {
            results[first] = is_strong_to_base_two(numbers[first]) ? Screened::strong : Screened::composite;
            continue;
        }
        std::array<Words, widest> words{};
        const size_t count = std::min(width(), numbers.size() - first);
        std::ranges::transform(numbers.subspan(first, count), words.begin(), words_of);
        kernels_->screen(results + first, words.data(), count);
    }
}

std::vector<bool> are_probable_primes(std::span<const Integer> numbers) {
    std::vector<bool> results(numbers.size());
    std::vector<size_t> places;
    std::vector<Integer> open;
    size_t bits = 0;
    for (size_t i = 0; i < numbers.size(); ++i) {
        const Integer& n = numbers[i];
        if (const std::optional<bool> verdict = at_a_glance(n)) {
            results[i] = *verdict;
        } else if (kernels_for(bit_length(n)) == nullptr) {
            // With so few rounds, GMP runs its own variant of the test and nothing else.
            results[i] = mpz_probab_prime_p(n.get_mpz_t(), 24) != 0;
        } else {
            places.push_back(i);
            open.push_back(n);
            bits = std::max(bits, bit_length(n));
        }
    }
    const SizedPrimeKernels& kernels = *kernels_for(bits);
    for (size_t first = 0; first < open.size(); first += kernels.width) {
        const auto part = std::span(open).subspan(first, std::min(kernels.width, open.size() - first));
        for (size_t i = first; const bool result : test_in_lanes(kernels, part)) {
            results[places[i++]] = result;
        }
    }
    return results;
}

bool is_probable_prime(const Integer& n) {
    // Each limit is the least composite that passes, as Jaeschke found it.
    if (const uint64_t word = n.get_ui(); n > 61 && n < 341'550'071'728'321 && word % 2 == 1) {
        return word < 4'759'123'141 ? is_strong_to_bases<3>(word, {2, 7, 61})
                                    : is_strong_to_bases<7>(word, {2, 3, 5, 7, 11, 13, 17});
    }
    return are_probable_primes({&n, 1})[0];
}

}  // namespace lanewise::arith
