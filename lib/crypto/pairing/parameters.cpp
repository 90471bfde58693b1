#include "crypto/pairing/parameters.hpp"

#include <algorithm>

#include "arith/integer.hpp"

namespace lanewise::bn {
namespace {

using arith::Integer;
using arith::mod;
using arith::power_of_two;

Number to_number(const Integer& a) {
    const Integer bits = mod(a, power_of_two(256));
    const arith::Words words = arith::words_of(bits);
    return {{words.at_bit(0), words.at_bit(64), words.at_bit(128), words.at_bit(192)}};
}

/// From -n / 2 to n / 2.
Integer centred(const Integer& a, const Integer& n) {
    return mod(a + (n >> 1), n) - (n >> 1);
}

struct Complex {
    Integer re, im;

    [[nodiscard]] Numbers<2> numbers() const { return {{to_number(re), to_number(im)}}; }
};

class ComplexField {
public:
    explicit ComplexField(const Integer& p) : p_(p) {}

    [[nodiscard]] Complex times(const Complex& a, const Complex& b) const {
        return {mod(a.re * b.re - a.im * b.im, p_), mod(a.re * b.im + a.im * b.re, p_)};
    }

    [[nodiscard]] Complex power(const Complex& a, const Integer& exponent) const {
        Complex result = {1, 0};
        for (size_t i = arith::bit_length(exponent); i-- > 0;) {
            result = times(result, result);
            if (arith::has_bit(exponent, i)) {
                result = times(result, a);
            }
        }
        return result;
    }

    [[nodiscard]] Complex over(long numerator, const Complex& a) const {
        return times({a.re, -a.im}, {arith::divide_mod(numerator, a.re * a.re + a.im * a.im, p_), 0});
    }

private:
    const Integer& p_;
};

/// The non-adjacent form with odd digits below 2^(width - 1), highest first.
std::vector<std::int8_t> signed_digits(Integer a, size_t width) {
    std::vector<std::int8_t> digits;
    for (; a != 0; a >>= 1) {
        const long digit = arith::has_bit(a, 0) ? centred(a, power_of_two(width)).get_si() : 0;
        digits.insert(digits.begin(), static_cast<std::int8_t>(digit));
        a -= digit;
    }
    // 4 - 1 takes one more doubling than 2 + 1.
    if (digits[0] == 1 && digits[2] == -1) {
        digits.erase(digits.begin());
        digits[0] = digits[1] = 1;
    }
    return digits;
}

void set_steps(Parameters& c, const Integer& u) {
    const std::vector<std::int8_t> digits = signed_digits(6 * u + 2, 2);
    for (const std::int8_t digit : std::span(digits).subspan(1)) {
        c.steps[c.step_count++] = Step::twice;
        if (digit != 0) {
            c.steps[c.step_count++] = digit > 0 ? Step::add : Step::subtract;
        }
    }
    c.steps[c.step_count++] = Step::add_psi;
    c.steps[c.step_count++] = Step::subtract_psi_twice;
}

PowerChain power_chain(const Integer& root, size_t repeats, size_t width) {
    const std::vector<std::int8_t> digits = signed_digits(root, width);
    PowerChain chain = {{}, digits.size(), pow2(width - 2), repeats};
    std::ranges::copy(digits, chain.digits);
    return chain;
}

LimbConstants limb_constants(const Integer& p, size_t radix, size_t limbs, size_t fraction_bits) {
    const Integer base = power_of_two(radix);
    const auto residue = [&](const Integer& a, const Integer& n) {
        return radix == 52 ? mod(a, n) : centred(a, n);
    };
    const auto split = [&](int64_t* out, Integer a) {
        for (size_t i = 0; i < limbs; ++i) {
            out[i] = residue(a, base).get_si();
            a = (a - out[i]) >> radix;
        }
    };
    LimbConstants k = {};
    split(k.p, p);
    split(k.r_squared, residue(power_of_two(2 * radix * limbs), p));
    for (size_t row = 0; row + 2 < limbs; ++row) {
        split(k.shifters[row], residue(arith::divide_mod(1, power_of_two(radix * (limbs - 2 - row)), p), p));
    }
    k.inverse = arith::divide_mod(-1, p, base).get_si();
    k.reciprocal = Integer(power_of_two(fraction_bits + radix * (limbs - 1)) / p).get_si();
    return k;
}

/// The last entry of a row is its share of (n, 0, ...).
Lattice lattice(const Integer& n, const std::vector<std::vector<Integer>>& rows) {
    Lattice result = {rows.size(), {}, {}};
    for (size_t j = 0; j < rows.size(); ++j) {
        std::ranges::transform(std::span(rows[j]).first(rows.size()), result.basis[j], to_number);
        result.shares[j] = to_number((rows[j].back() << 256) / n);
    }
    return result;
}

void set_lattices(Parameters& c, const Integer& u, const Integer& n) {
    // On G1, lambda is 36u^3 + 18u^2 + 6u + 1.
    c.cube_root = to_number(((18 * u + 18) * u + 9) * u + 1);
    c.g1_lattice = lattice(
        n, {{(6 * u + 4) * u + 1, 2 * u + 1, (6 * u + 2) * u}, {2 * u + 1, -(6 * u + 2) * u, 2 * u + 1}});
    // On G2 it is p. The rows are Galbraith and Scott's.
    c.g2_lattice = lattice(n, {{u + 1, u, u, -2 * u, (2 * u + 3) * u + 1},
                               {2 * u + 1, -u, -u - 1, -u, ((12 * u + 8) * u + 1) * u},
                               {2 * u, 2 * u + 1, 2 * u + 1, 2 * u + 1, ((6 * u + 4) * u + 1) * u},
                               {1 - u, -4 * u - 2, 2 * u - 1, 1 - u, (2 * u + 1) * u}});
}

/// The generators are conventions, which no formula gives.
Parameters derive(pairing::Curve curve, const Integer& u, size_t xi_shift, long g1_y,
                  const std::array<const char*, 4>& g2, const PowerChain& power) {
    const Integer p = (((36 * u + 36) * u + 24) * u + 6) * u + 1;
    const Integer n = p - 6 * u * u;
    Parameters c = {};
    c.curve = curve;
    c.u = u.get_ui();
    c.p = to_number(p);
    c.n = to_number(n);
    c.xi_shift = xi_shift;
    c.g1 = {{to_number(1), to_number(mod(g1_y, p))}};
    std::ranges::transform(g2, c.g2.at, [](const char* hex) { return to_number(Integer(hex, 16)); });

    const ComplexField field(p);
    const Complex xi = {pow2(xi_shift) + 1, 1};
    c.twist_b = field.over(3, xi).numbers();
    c.twist_3b = field.over(9, xi).numbers();
    const Complex once = field.power(xi, (p - 1) / 6);
    Complex factor = once;
    for (auto& row : c.frobenius) {
        for (size_t k = 1; k < 6; ++k) {
            std::ranges::copy(field.power(factor, k).numbers().at, row.at + 2 * (k - 1));
        }
        factor = field.times({factor.re, -factor.im}, once);
    }

    set_steps(c, u);
    c.power = power;
    set_lattices(c, u, n);
    c.radix_29 = limb_constants(p, 29, 9, 32);
    c.radix_52 = limb_constants(p, 52, 5, 96);
    c.radix_56 = limb_constants(p, 56, 5, 64);
    return c;
}

}  // namespace

const Parameters& parameters(pairing::Curve curve) {
    if (curve == pairing::Curve::bn256) {
        static const Parameters bn256 =
            derive(curve, arith::power(bn256_v, 3), 1, -2,
                   {"8f25386f72c9462b81597d65ae2092c4b97792155dcdaad32b8a6dd41792534c",
                    "2ecca446ff6f3d4d03c76e9b5c752f28bc37b364cb05ac4a37eb32e1c3245970",
                    "274e5747e8cafacc3716cc8699db79b22f0e4ff3c23e898f694420a3be3087a5",
                    "2db10ef5233b0fe3962b9ee6a4bbc2b5bde01a54f3513d42df972e128f31bf12"},
                   power_chain(bn256_v, 3, 2));
        return bn256;
    }
    constexpr uint64_t u = 4965661367192848881;
    static const Parameters alt_bn128 =
        derive(curve, u, 3, 2,
               {"1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
                "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2",
                "12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
                "090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"},
               power_chain(u, 1, 4));
    return alt_bn128;
}

}  // namespace lanewise::bn
