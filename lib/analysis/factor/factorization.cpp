#include "analysis/factor/factorization.hpp"

#include <algorithm>

#include "arith/primality.hpp"
#include "arith/small_primes.hpp"

namespace lanewise::factor {

using namespace arith;

namespace {

/// Runs the part's next level, on as many curves as any back end has lanes, so that all find the same.
/// Returns a proper divisor, or 1.
Integer attack(Factorization::Composite& part) {
    constexpr double speed_of_lanes = 4;
    thread_local Schedules schedules({std::bit_width(trial_bound - 1)});
    CpuDevice device;
    Queue queue(device);
    const Attempt attempt = part.effort.next(schedules.of(part.value));
    queue.add(0, part.value, attempt);
    for (uint32_t i = 1; i < tile_lanes && levels[attempt.level].method == Method::ecm; ++i) {
        queue.add(i, part.value, part.effort.again(attempt));
    }
    part.credit -= tile_lanes * cost_of(attempt.level) / speed_of_lanes;
    Integer divisor = 1;
    queue.run(true, [&](uint32_t /*ticket*/, const Integer& result) {
        divisor = result == part.value ? divisor : std::max(divisor, result);
    });
    return divisor;
}

}  // namespace

Factorization::Factorization(Integer n) {
    static const std::vector<uint32_t> small_primes = primes_between(2, trial_bound);
    for (const uint32_t prime : small_primes) {
        if (mpz_divisible_ui_p(n.get_mpz_t(), prime) != 0) {
            primes_[prime] = remove_factor(n, prime);
        }
    }
    add({std::move(n), 1});
}

Integer Factorization::rest() const {
    Integer product = 1;
    for (const Composite& part : composites_) {
        product *= power(part.value, part.exponent);
    }
    return product;
}

void Factorization::add(Composite part) {
    Integer& n = part.value;
    for (auto known = primes_.lower_bound(trial_bound); known != primes_.end(); ++known) {
        known->second += part.exponent * remove_factor(n, known->first);
    }
    if (n == 1) {
        return;
    }
    part.exponent *= take_root(n);
    const auto shared =
        std::ranges::find_if(composites_, [&](const Composite& c) { return gcd(c.value, n) != 1; });
    if (shared != composites_.end()) {
        Composite other = std::move(*shared);
        composites_.erase(shared);
        const Integer common = gcd(other.value, n);
        add({common, part.exponent + other.exponent});
        for (Composite* each : {&part, &other}) {
            each->value /= common;
            add(std::move(*each));
        }
    } else if (is_probable_prime(n)) {
        primes_[n] = part.exponent;
    } else {
        composites_.push_back(std::move(part));
    }
}

void Factorization::split(size_t which, const Integer& divisor) {
    Composite part = std::move(composites_[which]);
    composites_.erase(composites_.begin() + static_cast<std::ptrdiff_t>(which));
    part.value /= divisor;
    add({divisor, part.exponent});
    add(std::move(part));
}

void Factorization::use(const Integer& hint) {
    for (size_t i = 0; i < composites_.size();) {
        const Integer divisor = gcd(composites_[i].value, hint);
        if (divisor == 1 || divisor == composites_[i].value) {
            ++i;
        } else {
            split(std::exchange(i, 0), divisor);
        }
    }
}

/// The composites take turns. An attack is longer than a slice, so the slices after it pay for it.
bool Factorization::advance() {
    if (complete()) {
        return false;
    }
    const size_t which = slices_++ % composites_.size();
    Composite& part = composites_[which];
    part.credit += slice_products;
    const Integer divisor = part.credit > 0 ? attack(part) : 1;
    if (divisor != 1) {
        split(which, divisor);
    }
    return divisor != 1;
}

}  // namespace lanewise::factor
