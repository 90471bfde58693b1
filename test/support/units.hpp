// An arithmetic for crypto/pairing with one limb, which holds a formula and no number. It notes the most that
// is ever asked of it, in the terms of bn::Limits. Kernels do the same whatever their values are, so one run
// covers all inputs.
#pragma once

#include <algorithm>
#include <array>
#include <map>

#include "crypto/pairing/limits.hpp"
#include "crypto/pairing/parameters.hpp"
#include "support/intervals.hpp"

namespace lanewise::test {

inline bn::Limits most_asked;

inline void note(size_t bn::Limits::*limit, size_t asked) {
    most_asked.*limit = std::max(most_asked.*limit, asked);
}

/// A polynomial in results of reductions, each of which is one unit. A term names one of them, or two.
struct Terms {
    std::map<uint64_t, int64_t> coefficient;

    /// An odd name is for one that may have been negated.
    static Terms fresh(size_t units, bool may_be_negated = false) {
        static uint64_t count = 0;
        return {{{2 * ++count + (may_be_negated ? 1 : 0), units}}};
    }

    /// Whether all of its terms could be negatives.
    [[nodiscard]] bool may_be_negated() const {
        const auto is_positive = [](const auto& term) { return term.first % 2 == 0 && term.second > 0; };
        return units() != 0 && std::ranges::none_of(coefficient, is_positive);
    }

    /// Limbs reach one further below zero than above, so the negatives of the most units would not fit.
    [[nodiscard]] size_t as_factor(size_t times) const {
        return times * units() + (may_be_negated() ? 1 : 0);
    }

    void add(const Terms& other, int64_t factor) {
        for (const auto& [term, c] : other.coefficient) {
            coefficient[term] += factor * c;
        }
    }

    [[nodiscard]] size_t units() const {
        size_t sum = 0;
        for (const auto& [term, c] : coefficient) {
            sum += std::abs(c);
        }
        return sum;
    }

    Terms operator*(const Terms& other) const {
        Terms product;
        for (const auto& [i, c] : coefficient) {
            for (const auto& [j, d] : other.coefficient) {
                product.coefficient[std::min(i, j) << 32 | std::max(i, j)] += c * d;
            }
        }
        return product;
    }
};

/// One lane of a limb or of a column.
struct Sum {
    Terms numbers = {};
    Terms products = {};
    Terms unsplit = {};
    std::array<size_t, 2> count = {};  ///< How many products have been added, and how many subtracted.
    bool is_split = false;

    void add(const Sum& other, int64_t factor) {
        numbers.add(other.numbers, factor);
        products.add(other.products, factor);
        unsplit.add(other.unsplit, factor);
        for (const size_t side : {0, 1}) {
            count[side] += std::abs(factor) * other.count[factor < 0 ? 1 - side : side];
        }
        is_split |= other.is_split;
        note(&bn::Limits::passing, unsplit.units());
    }
};

template <size_t Lanes>
struct Sums {
    std::array<Sum, Lanes> lane;

    [[nodiscard]] Sums plus(const Sums& other, int64_t factor) const {
        Sums result = *this;
        for (size_t i = 0; i < Lanes; ++i) {
            result.lane[i].add(other.lane[i], factor);
        }
        return result;
    }

    Sums operator+(const Sums& other) const { return plus(other, 1); }
    Sums operator-(const Sums& other) const { return plus(other, -1); }
    Sums operator-() const { return Sums() - *this; }
};

template <size_t Lanes, bool Tight, bool Signed>
class Units {
public:
    using M = Units;
    using Word = Sums<Lanes>;
    using Column = Word;
    static constexpr size_t lanes = Lanes;
    static constexpr size_t limbs = 1;
    static constexpr size_t columns = 2;
    static constexpr size_t lift_column = 1;
    static constexpr bool is_tight = Tight;
    static constexpr bool has_signed_factors = Signed;

    explicit Units(const bn::Parameters& curve) : xi_(static_cast<int64_t>(pow2(curve.xi_shift)) + 1) {}

    static void prepare(Word* /*a*/) {}

    static void product(const Word* a, const Word* b, auto emit) {
        emit(0, times(*a, *b));
        emit(1, Word());
    }

    static void square(const Word* a, const Word* b, auto emit) {
        for (const Sum& sum : b->lane) {
            note(&bn::Limits::factor, sum.numbers.as_factor(Signed ? 2 : 1));
        }
        product(a, b, emit);
    }

    /// What remains of a split column is less than a millionth of a unit.
    static Word split(Word& column) {
        for (Sum& sum : column.lane) {
            prove(!sum.is_split && sum.numbers.units() == 0, "what is split is no plain sum of products");
            note(&bn::Limits::columns, sum.unsplit.units());
            sum.unsplit = {};
            sum.is_split = sum.products.units() != 0;
        }
        return {};
    }

    [[nodiscard]] Word times_xi(const Word& column) const { return Word().plus(column, xi_); }

    static void reduce(Word* out, auto read) { *out = reduced(read(0) + read(1)); }

    static void enter(Word* out, const bn::Number* const* /*numbers*/) {
        const Word number = reduced({});
        out[0] = times(number + number, number);
        out[1] = {};
    }

    static bn::Number leave(const Word* a, size_t lane) {
        prove(a->lane[lane].numbers.units() == 1, "what leaves is not reduced");
        return {};
    }

    // ---- The multiplier ----

    static int gather(auto /*lane*/) { return 0; }
    static Word widen(const Word& a) { return a; }

    static Word select(int /*mask*/, Word a, const Word& b) {
        for (size_t i = 0; i < Lanes; ++i) {
            const Terms& x = a.lane[i].numbers;
            const Terms& y = b.lane[i].numbers;
            a.lane[i] = {
                Terms::fresh(std::max(x.units(), y.units()), x.may_be_negated() || y.may_be_negated())};
        }
        return a;
    }

    template <size_t... From>
    static Word shuffle(const Word& a, const Word& b) {
        return {{(From < Lanes ? a : b).lane[From % Lanes]...}};
    }

    static Word join(const Word& a, const Word& b, size_t half) {
        return half == 0 ? shuffle<0, 1, 4, 5>(a, b) : shuffle<2, 3, 6, 7>(a, b);
    }

    static Word repeat(const Word& a, size_t half) { return join(a, a, half); }
    static Word negate_third(const Word& a) { return shuffle<0, 1, 6, 3>(a, -a); }
    static Word subtract_and_add(const Word& a, const Word& b) { return a + shuffle<4, 1, 6, 3>(b, -b); }

private:
    static Word times(const Word& a, const Word& b) {
        Word result;
        for (size_t i = 0; i < Lanes; ++i) {
            const Terms& x = a.lane[i].numbers;
            const Terms& y = b.lane[i].numbers;
            note(&bn::Limits::factor, std::max(x.as_factor(1), y.as_factor(1)));
            note(&bn::Limits::passing, x.units() * y.units());
            result.lane[i] = {{}, x * y, x * y, {1, 0}};
        }
        return result;
    }

    static Word reduced(Word all) {
        for (Sum& sum : all.lane) {
            note(&bn::Limits::columns, sum.unsplit.units());
            note(&bn::Limits::products, std::max(sum.count[0], sum.count[1]));
            note(&bn::Limits::worth, sum.products.units());
            note(&bn::Limits::lifted, sum.numbers.units());
            sum = {Terms::fresh(1)};
        }
        return all;
    }

    int64_t xi_;
};

}  // namespace lanewise::test
