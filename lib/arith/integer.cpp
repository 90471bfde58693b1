#include "arith/integer.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace lanewise::arith {
namespace {

/// Cipolla's method: (t + s)^((p + 1) / 2), where s^2 = t^2 - a is no square. Unlike that of Tonelli and
/// Shanks, its time does not grow with the power of two in p - 1.
Integer cipolla(const Integer& a, const Integer& p) {
    Integer t = 0;
    // Half of all t will do if p is prime.
    while (t < 256 && jacobi(t * t - a, p) != -1) {
        ++t;
    }
    const Integer s_squared = mod(t * t - a, p);
    const Integer exponent = (p + 1) / 2;
    Integer x = 1;
    Integer y = 0;
    for (size_t bit = bit_length(exponent); bit-- > 0;) {
        std::tie(x, y) = std::pair<Integer, Integer>((x * x + y * y % p * s_squared) % p, 2 * x * y % p);
        if (has_bit(exponent, bit)) {
            std::tie(x, y) = std::pair<Integer, Integer>((x * t + y * s_squared) % p, (x + y * t) % p);
        }
    }
    return x;
}

}  // namespace

Integer from_words(std::span<const uint64_t> words) {
    Integer n;
    mpz_import(n.get_mpz_t(), words.size(), -1, 8, 0, 0, words.data());
    return n;
}

size_t bit_length(const Integer& n) {
    return n == 0 ? 0 : mpz_sizeinbase(n.get_mpz_t(), 2);
}

double log_two(const Integer& n) {
    long exponent = 0;
    const double fraction = mpz_get_d_2exp(&exponent, n.get_mpz_t());
    return static_cast<double>(exponent) + std::log2(std::abs(fraction));
}

Integer power(const Integer& base, size_t exponent) {
    Integer result;
    mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
    return result;
}

size_t remove_factor(Integer& n, const Integer& factor) {
    return mpz_remove(n.get_mpz_t(), n.get_mpz_t(), factor.get_mpz_t());
}

size_t take_root(Integer& n) {
    size_t total = 1;
    for (size_t degree = 2; mpz_perfect_power_p(n.get_mpz_t()) != 0; ++degree) {
        for (Integer root; mpz_root(root.get_mpz_t(), n.get_mpz_t(), degree) != 0; n = root) {
            total *= degree;
        }
    }
    return total;
}

Integer mod(const Integer& a, const Integer& n) {
    Integer result;
    mpz_mod(result.get_mpz_t(), a.get_mpz_t(), n.get_mpz_t());
    return result;
}

Integer power_mod(const Integer& base, const Integer& exponent, const Integer& n) {
    Integer result;
    mpz_powm(result.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), n.get_mpz_t());
    return result;
}

Integer divide_mod(const Integer& a, const Integer& b, const Integer& n) {
    Integer inverse;
    mpz_invert(inverse.get_mpz_t(), b.get_mpz_t(), n.get_mpz_t());
    return mod(a * inverse, n);
}

std::optional<Integer> sqrt_mod(const Integer& a, const Integer& p) {
    const Integer square = mod(a, p);
    if (jacobi(square, p) == -1) {
        return std::nullopt;
    }
    Integer root = square == 0 || has_bit(p, 1) ? power_mod(square, (p + 1) / 4, p) : cipolla(square, p);
    return root * root % p == square ? std::optional(std::move(root)) : std::nullopt;
}

Integer from_bytes(ByteView bytes) {
    Integer n;
    mpz_import(n.get_mpz_t(), bytes.size(), 1, 1, 1, 0, bytes.data());
    return n;
}

Bytes to_bytes(const Integer& n, size_t size) {
    Bytes bytes(size);
    if (n != 0) {
        mpz_export(&bytes.at(size - byte_length(n)), nullptr, 1, 1, 1, 0, n.get_mpz_t());
    }
    return bytes;
}

std::string to_hex(const Integer& n) {
    return (n < 0 ? "-0x" : "0x") + Integer(abs(n)).get_str(16);
}

bool read_digits(Integer& n, std::string_view text) {
    constexpr size_t digits_in_word = 19;
    if (text.empty() || !std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; })) {
        return false;
    }
    if (text.size() > 8 * digits_in_word) {
        return n.set_str(std::string(text), 10) == 0;
    }
    const auto take_word = [&](size_t size) {
        uint64_t word = 0;
        for (const char digit : text.substr(0, size)) {
            word = 10 * word + static_cast<uint64_t>(digit - '0');
        }
        text.remove_prefix(size);
        return word;
    };
    n = take_word((text.size() - 1) % digits_in_word + 1);
    while (!text.empty()) {
        n *= 10'000'000'000'000'000'000U;
        n += take_word(digits_in_word);
    }
    return true;
}

std::optional<Integer> parse_integer(std::string_view text) {
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    text.remove_prefix(hex ? 2 : 0);
    if (text.empty() ||
        text.find_first_not_of(hex ? "0123456789abcdefABCDEF" : "0123456789") != std::string_view::npos) {
        return std::nullopt;
    }
    const Integer n(std::string(text), hex ? 16 : 10);
    return negative ? Integer(-n) : n;
}

}  // namespace lanewise::arith
