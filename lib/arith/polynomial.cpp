#include "arith/polynomial.hpp"

#include <algorithm>

namespace lanewise::arith {

void reduce(Polynomial& f, const Integer& p) {
    for (Integer& coefficient : f) {
        mpz_mod(coefficient.get_mpz_t(), coefficient.get_mpz_t(), p.get_mpz_t());
    }
    while (!f.empty() && f.back() == 0) {
        f.pop_back();
    }
}

Polynomial divide(Polynomial& f, const Polynomial& divisor, const Integer& p) {
    const size_t degree = divisor.size() - 1;
    Polynomial quotient(f.size() - std::min(f.size(), degree));
    for (size_t i = quotient.size(); i-- > 0; f.pop_back()) {
        quotient[i] = mod(f.back(), p);
        for (size_t j = 0; j < degree; ++j) {
            mpz_submul(f[i + j].get_mpz_t(), quotient[i].get_mpz_t(), divisor[j].get_mpz_t());
        }
    }
    reduce(f, p);
    return quotient;
}

Polynomial add_product(Polynomial a, const Polynomial& b, const Polynomial& c, const Integer& p) {
    a.resize(std::max(a.size(), b.size() + c.size()));
    for (size_t i = 0; i < b.size(); ++i) {
        for (size_t j = 0; j < c.size(); ++j) {
            mpz_addmul(a[i + j].get_mpz_t(), b[i].get_mpz_t(), c[j].get_mpz_t());
        }
    }
    reduce(a, p);
    return a;
}

Polynomial monic(const Polynomial& f, const Integer& p) {
    return add_product({}, f, {divide_mod(1, f.back(), p)}, p);
}

Bezout extended_gcd(const Polynomial& a, const Polynomial& b, const Integer& p) {
    Bezout last = {a, {1}, {}};
    Bezout next = {b, {}, {1}};
    for (;;) {
        const Polynomial minus_quotient = add_product({}, divide(next.gcd, last.gcd, p), {-1}, p);
        if (next.gcd.empty()) {
            return last;
        }
        const Polynomial scale = {divide_mod(1, next.gcd.back(), p)};
        next = {add_product({}, next.gcd, scale, p),
                add_product({}, add_product(next.s, minus_quotient, last.s, p), scale, p),
                add_product({}, add_product(next.t, minus_quotient, last.t, p), scale, p)};
        std::swap(last, next);
    }
}

}  // namespace lanewise::arith
