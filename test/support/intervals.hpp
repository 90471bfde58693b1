// Registers for the fields of Curve25519 that hold all the values that a word could have. Each operation
// throws std::range_error unless the real one is exact for every one of them. Loads give any word, and a
// selection both.
#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <stdexcept>

#include "crypto/curve25519/words.hpp"

namespace lanewise::test {

inline void prove(bool holds, const char* fault) {
    if (!holds) {
        throw std::range_error(fault);
    }
}

/// Whole numbers from `low` to `high`; or doubles within `radius` of `centre`, which are multiples of `unit`.
struct Range {
    uint128_t low = 0;
    uint128_t high = 0;
    bool wide = false;  ///< It is held in 128 bits.
    long double centre = 0;
    long double radius = 0;
    long double unit = INFINITY;

    bool operator==(const Range&) const = default;

    static Range whole(uint128_t low, uint128_t high, bool wide = false) {
        prove(wide || high <= UINT64_MAX, "a word overflows");
        return {low, high, wide};
    }

    static Range real(long double centre, long double radius, long double unit) {
        prove(std::abs(centre) + radius <= 0x1p53L * unit, "a double is rounded");
        prove(unit >= 0x1p-1022L && std::abs(centre) + radius < 0x1p1023L,
              "a double is subnormal or infinite");
        return {0, 0, false, centre, radius, unit};
    }

    [[nodiscard]] long double size() const { return std::abs(centre) + radius; }

    [[nodiscard]] Range hull(const Range& b) const {
        const long double least = std::min(centre - radius, b.centre - b.radius);
        const long double most = std::max(centre + radius, b.centre + b.radius);
        return {std::min(low, b.low), std::max(high, b.high), wide || b.wide,
                (least + most) / 2,   (most - least) / 2,     std::min(unit, b.unit)};
    }

    /// For a multiplier that reads so many bits.
    [[nodiscard]] Range times(const Range& b, size_t bits, bool wide_result) const {
        prove((high | b.high) >> bits == 0, "a factor is too long for the multiplier");
        return whole(low * b.low, high * b.high, wide_result);
    }
};

template <size_t Lanes>
struct Ranges {
    std::array<Range, Lanes> lane;

    bool operator==(const Ranges&) const = default;

    template <class Map>
    [[nodiscard]] Ranges zip(const Ranges& other, Map map) const {
        Ranges result;
        for (size_t i = 0; i < Lanes; ++i) {
            result.lane[i] = map(lane[i], other.lane[i]);
        }
        return result;
    }

    template <class Map>
    [[nodiscard]] Ranges map(Map function) const {
        return zip(*this, [&](const Range& a, const Range& /*same*/) { return function(a); });
    }

    [[nodiscard]] Ranges hull(const Ranges& other) const { return zip(other, std::mem_fn(&Range::hull)); }

    Ranges operator+(const Ranges& other) const {
        return zip(other, [](const Range& a, const Range& b) {
            prove(a.high + b.high >= a.high, "a wide sum overflows");
            return Range::whole(a.low + b.low, a.high + b.high, a.wide || b.wide);
        });
    }

    Ranges operator-(const Ranges& other) const {
        return zip(other, [](const Range& a, const Range& b) {
            prove(a.low >= b.high, "a difference is negative");
            return Range::whole(a.low - b.high, a.high - b.low);
        });
    }

    Ranges operator&(uint64_t mask) const {
        return map([&](const Range& a) { return Range::whole(0, std::min<uint128_t>(a.high, mask)); });
    }

    Ranges operator>>(size_t count) const {
        return map([&](const Range& a) { return Range::whole(a.low >> count, a.high >> count, a.wide); });
    }

    Ranges operator<<(size_t count) const {
        return map([&](const Range& a) { return Range::whole(a.low << count, a.high << count); });
    }
};

/// Bits is what the multiplier of whole numbers reads: 32, 52 or 64.
template <size_t Lanes, size_t Bits>
struct IntervalWords {
    using Word = Ranges<Lanes>;
    using Wide = Word;
    using Control = uint64_t;
    static constexpr size_t lanes = Lanes;

    static Word everywhere(const Range& range) {
        return Word().map([&](const Range& /*zero*/) { return range; });
    }

    static Word load(const uint64_t* /*from*/) { return everywhere(Range::whole(0, UINT64_MAX)); }
    static void store(uint64_t* /*to*/, const Word& /*word*/) {}
    static Word splat(uint64_t value) { return everywhere(Range::whole(value, value)); }

    static Control load_control(const uint64_t* /*from*/) { return 0; }
    static Control load_bytes(const uint8_t* /*from*/) { return 0; }
    static Control bit_mask(Control /*bits*/) { return 0; }
    static Control order(int /*a*/, int /*b*/, int /*c*/, int /*d*/) { return 0; }
    static Word select(Control /*mask*/, const Word& a, const Word& b) { return a.hull(b); }

    static Word permute(const Word& a, Control /*order*/) {
        Range all = a.lane[0];
        for (const Range& range : a.lane) {
            all = all.hull(range);
        }
        return everywhere(all);
    }

    template <size_t... From>
    static Word shuffle(const Word& a, const Word& b) {
        return {{(From < Lanes ? a : b).lane[From % Lanes]...}};
    }

    struct Picker {
        explicit Picker(Control /*index*/) {}
        Word operator()(const uint64_t* row) const { return load(row); }
        [[nodiscard]] Word each_from(auto rows) const { return load(rows(0)); }
    };

    // ---- Products of whole numbers ----

    static Word product(const Word& a, const Word& b) {
        return a.zip(b, [](const Range& x, const Range& y) { return x.times(y, Bits, Bits > 32); });
    }

    static void add_product(Word& sum, const Word& a, const Word& b) { sum = sum + product(a, b); }

    static Word small_product(const Word& a, uint64_t b) {
        return a.map(
            [&](const Range& x) { return x.times(Range::whole(b, b), Bits == 64 ? 64 : 32, false); });
    }

    static Word narrow(const Word& a) {
        return a.map([](const Range& x) { return Range::whole(x.low, x.high); });
    }

    static Word add_low(const Word& sum, const Word& a, const Word& b) {
        return sum + (product(a, b) & (pow2(52) - 1));
    }
    static Word add_high(const Word& sum, const Word& a, const Word& b) {
        return sum + narrow(product(a, b) >> 52);
    }

    // ---- Doubles ----

    static Word real(double value) {
        long double unit = value == 0 ? INFINITY : std::ldexp(1.0L, std::ilogb(value));
        while (value != 0 && std::fmod(value, unit) != 0) {
            unit /= 2;
        }
        return everywhere(Range::real(value, 0, unit));
    }

    static Word negative(const Word& a) {
        return a.map([](const Range& x) { return Range::real(-x.centre, x.radius, x.unit); });
    }

    static Word plus(const Word& a, const Word& b) {
        return a.zip(b, [](const Range& x, const Range& y) {
            return Range::real(x.centre + y.centre, x.radius + y.radius, std::min(x.unit, y.unit));
        });
    }

    static Word times(const Word& a, const Word& b) {
        return a.zip(b, [](const Range& x, const Range& y) {
            return Range::real(0, x.size() * y.size(), x.unit * y.unit);
        });
    }

    static Word plus_now(const Word& a, const Word& b) { return plus(a, b); }
    static Word minus(const Word& a, const Word& b) { return plus(a, negative(b)); }
    static Word fused(const Word& a, const Word& b, const Word& c) { return plus(times(a, b), c); }

    /// The sum must keep the exponent of its centre, which is 3 times a power of two.
    static Word add_rounded(Word& sum, const Word& a, const Word& b) {
        Word lost;
        for (size_t i = 0; i < Lanes; ++i) {
            const Range before = sum.lane[i];
            const long double step = before.centre / 0x3p51L;
            const long double radius = before.radius + a.lane[i].size() * b.lane[i].size() + step / 2;
            prove(radius < before.centre / 3, "a rounded sum leaves its exponent");
            sum.lane[i] = Range::real(before.centre, radius, step);
            lost.lane[i] = Range::real(0, step / 2, std::min(step, a.lane[i].unit * b.lane[i].unit));
        }
        return lost;
    }

    static Word split(const Word& a, const Word& rounder, Word& rest) {
        Word sum = rounder;
        rest = add_rounded(sum, a, real(1));
        return minus(sum, rounder);
    }

    static Word to_real(const Word& whole, double unit) {
        return whole.map([&](const Range& x) {
            prove(x.high < pow2(52), "a whole number does not fit a double");
            const long double half = static_cast<long double>(x.high) * unit / 2;
            return Range::real(half, half, unit);
        });
    }

    static Word to_whole(const Word& a, double unit) {
        return a.map([&](const Range& x) {
            prove(x.unit >= unit && x.centre >= x.radius && x.size() < 0x1p52L * unit,
                  "a double is no such number");
            return Range::whole(0, static_cast<uint64_t>(x.size() / unit));
        });
    }
};

}  // namespace lanewise::test
