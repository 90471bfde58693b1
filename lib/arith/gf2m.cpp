#include "arith/gf2m.hpp"

#include <algorithm>

namespace lanewise::arith {

Bits Bits::of(const Integer& n) {
    const Words digits = words_of(n);
    return {{digits.at_bit(0), digits.at_bit(64), digits.at_bit(128)}};
}

size_t Bits::length() const {
    const size_t top = word[2] != 0 ? 2 : (word[1] != 0 ? 1 : 0);
    return 64 * top + std::bit_width(word[top]);
}

size_t Bits::weight() const {
    return std::popcount(word[0]) + std::popcount(word[1]) + std::popcount(word[2]);
}

Bits LinearMap::operator()(const Bits& a) const {
    Bits image;
    for (size_t i = 0; i < Bits::words; ++i) {
        for (uint64_t left = a.word[i]; left != 0; left &= left - 1) {
            image ^= columns[64 * i + trailing_zeros(left)];
        }
    }
    return image;
}

std::optional<LinearMap> LinearMap::inverse() const {
    std::vector<std::pair<Bits, Bits>> pairs;  // An image, and what it is the image of.
    pairs.reserve(columns.size());
    for (const Bits& column : columns) {
        pairs.emplace_back(column, Bits::unit(pairs.size()));
    }
    for (size_t i = 0; i < pairs.size(); ++i) {
        const auto has_bit = [&](const auto& pair) { return pair.first.has(i); };
        const auto pivot = std::ranges::find_if(std::span(pairs).subspan(i), has_bit);
        if (pivot == std::span(pairs).end()) {
            return std::nullopt;
        }
        std::swap(pairs[i], *pivot);
        for (auto& pair : pairs) {
            if (&pair != &pairs[i] && has_bit(pair)) {
                pair = {pair.first ^ pairs[i].first, pair.second ^ pairs[i].second};
            }
        }
    }
    LinearMap result;
    std::ranges::transform(pairs, std::back_inserter(result.columns), &std::pair<Bits, Bits>::second);
    return result;
}

/// A factor of degree i would divide z^(2^i) - z.
bool Gf2m::is_field() const {
    const Bits z = Bits::unit(1);
    Bits power = z;
    for (size_t i = 1; 2 * i <= degree_; ++i) {
        if (power = square(power); invert(power ^ z).is_zero()) {
            return false;
        }
    }
    return true;
}

Bits Gf2m::multiply(const Bits& a, const Bits& b) const {
    const Bits addends[] = {{}, a, modulus_, a ^ modulus_};
    Bits product;
    for (size_t i = b.length(); i-- > 0;) {
        product = product << 1 ^ addends[(b.has(i) ? 1 : 0) + (product.has(degree_ - 1) ? 2 : 0)];
    }
    return product;
}

Bits Gf2m::square(Bits a, size_t times) const {
    for (; times > 0; --times) {
        a = multiply(a, a);
    }
    return a;
}

/// Euclid's algorithm, in which u = s a and v = t a throughout.
Bits Gf2m::invert(const Bits& a) const {
    Bits u = a;
    Bits v = modulus_;
    Bits s = Bits::unit(0);
    Bits t;
    for (size_t u_length = u.length(), v_length = degree_ + 1; u_length > 1; u_length = u.length()) {
        if (u_length < v_length) {
            std::swap(u, v);
            std::swap(s, t);
            std::swap(u_length, v_length);
        }
        u ^= v << (u_length - v_length);
        s ^= t << (u_length - v_length);
    }
    return u.is_zero() ? u : s;
}

Bits Gf2m::reciprocal() const {
    Bits quotient;
    Bits rest = modulus_ ^ Bits::unit(degree_);
    for (size_t i = degree_; i-- > 0;) {
        if (rest = rest << 1; rest.has(degree_)) {
            rest ^= modulus_;
            quotient ^= Bits::unit(i);
        }
    }
    return quotient;
}

Integer sparse_irreducible(size_t degree) {
    const Integer ends = power_of_two(degree) + 1;
    for (size_t middle = 1; 2 * middle <= degree; ++middle) {
        if (Integer trinomial = ends + power_of_two(middle); Gf2m(trinomial).is_field()) {
            return trinomial;
        }
    }
    for (uint64_t middle = 2;; middle += 2) {
        if (Integer pentanomial = ends + middle; std::popcount(middle) == 3 && Gf2m(pentanomial).is_field()) {
            return pentanomial;
        }
    }
}

}  // namespace lanewise::arith
