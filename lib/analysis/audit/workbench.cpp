#include "analysis/audit/workbench.hpp"

namespace lanewise::audit {

const Factorization& Workbench::factors_of(const Integer& n) {
    const auto [place, fresh] = numbers_.try_emplace(n, n);
    for (const Integer& hint : std::span(hints_).first(fresh ? hints_.size() : 0)) {
        place->second.use(hint);
    }
    return place->second;
}

void Workbench::want(const Integer& n, size_t weight) {
    Factorization& factors = numbers_.at(n);
    wanted_.insert(wanted_.end(), factors.complete() ? 0 : weight, &factors);
}

bool Workbench::work(factor::Budget& budget) {
    const std::vector<Factorization*> wanted = std::exchange(wanted_, {});
    while (!wanted.empty() && budget.spend(factor::slice_products)) {
        if (wanted[turn_++ % wanted.size()]->advance()) {
            return true;
        }
    }
    return false;
}

const Factorization& Workbench::factor_alone(const Integer& n, factor::Budget budget) {
    const Factorization& factors = factors_of(n);
    do {
        want(n, 1);
    } while (work(budget));
    return factors;
}

std::set<Integer> Workbench::discoveries() const {
    std::set<Integer> found;
    for (const auto& [n, factors] : numbers_) {
        for (auto prime = factors.primes().lower_bound(factor::trial_bound); prime != factors.primes().end();
             ++prime) {
            found.insert(prime->first);
        }
        for (const Factorization::Composite& part : factors.composites()) {
            found.insert(part.value);
        }
    }
    return found;
}

}  // namespace lanewise::audit
