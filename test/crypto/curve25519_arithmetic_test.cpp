// The arithmetic under X25519 and Ed25519, against GMP, at values that are chosen to reach rare carries.
#include <cstring>

#include "arith/integer.hpp"
#include "base/dispatch.hpp"
#include "base/sodium.hpp"
#include "crypto/curve25519/batch.hpp"
#include "crypto/curve25519/designs.hpp"
#include "crypto/curve25519/sum.hpp"
#include "crypto/sha2/sha512.hpp"
#include "support/testing.hpp"
#ifdef __x86_64__
#include "avx2/mulx_field.hpp"
#endif

namespace lanewise::curve25519::curve25519_arithmetic_test {
namespace {

using arith::Integer;
using arith::power_of_two;

Integer prime() {
    return power_of_two(255) - 19;
}

template <class FourWords>
Integer integer(const FourWords& words) {
    return arith::from_words(std::bit_cast<Number>(words).word);
}

Number number(const Integer& n) {
    const arith::Words words = arith::words_of(n);
    return {{words.at_bit(0), words.at_bit(64), words.at_bit(128), words.at_bit(192)}};
}

/// Of 256 bits: near the powers of two at which limbs meet, and with long runs of equal bits.
std::vector<Integer> awkward_numbers(size_t random) {
    std::vector<Integer> all;
    for (const size_t bit : {0, 26, 43, 51, 64, 85, 102, 128, 170, 192, 204, 213, 230, 254, 255, 256}) {
        for (const int offset : {-39, -38, -20, -19, -18, -1, 0, 1}) {
            all.push_back(arith::mod(power_of_two(bit) + offset, power_of_two(256)));
        }
    }
    test::Rng rng(random);
    while (random-- > 0) {
        Integer n = 0;
        for (size_t bit = 0; bit < 256; bit += 1 + rng.below(1 + random % 90)) {
            n = power_of_two(bit) - 1 - n;
        }
        all.push_back(random % 2 == 0 ? n : Integer(power_of_two(256) - 1 - n));
    }
    return all;
}

TEST_CASE("inverses agree with GMP's", "[curve25519]") {
    const Integer p = prime();
    for (const Integer& n : awkward_numbers(3000)) {
        const Integer x = n % power_of_two(255) % p;
        REQUIRE(integer(Residue(number(n)).number()) == x);
        REQUIRE(integer(Residue(number(n)).inverse().number()) == arith::power_mod(x, p - 2, p));
    }
}

#ifdef __x86_64__
TEST_CASE("the field on mulx keeps its bounds at the extremes", "[curve25519]") {
    using F = avx2::MulxField;
    if (!has_adx()) {
        WARN("skipped: this CPU has no ADX");
        return;
    }
    const Integer p = prime();
    const Integer bound = power_of_two(255) + power_of_two(23);
    const auto check = [&](const auto& result, const Integer& wanted) {
        uint64_t least[4];
        F::pack(least, result);
        REQUIRE(integer(least) == arith::mod(wanted, p));
        REQUIRE((std::is_same_v<decltype(result), const F::Factor&> || integer(result) < bound));
    };
    std::vector<Integer> all = awkward_numbers(40);
    all.emplace_back(bound - 1);
    for (const Integer& a : all) {
        const auto x = std::bit_cast<F::Factor>(number(a));
        check(F::sqr(x), a * a);
        for (const Integer& b : all) {
            const F::Element y = {std::bit_cast<F::Factor>(number(b))};
            check(F::mul(x, y), a * b);
            if (b < bound) {
                check(F::add(x, y), a + b);
                check(F::sub(x, y), a - b);
                check(F::scale_add(x, 121666, y), a * 121666 + b);
            }
            if (a < bound && b < bound) {
                check(F::add(F::Element{x}, y), a + b);
            }
        }
    }
}
#endif

TEST_CASE("every field raises awkward numbers to a power", "[curve25519]") {
    const std::vector<Integer> all = awkward_numbers(42);
    std::vector<Integer> powers;
    powers.reserve(all.size());
    for (const Integer& n : all) {
        powers.push_back(arith::power_mod(n % power_of_two(255), (prime() - 5) / 8, prime()));
    }
    test::on_each_backend([&] {
        Numbers numbers(all.size());
        for (size_t i = 0; i < all.size(); ++i) {
            numbers.set(i, number(all[i]));
        }
        lane_kernels().raise(numbers.data(), all.size());
        for (size_t i = 0; i < all.size(); ++i) {
            REQUIRE(integer(numbers.get(i)) == powers[i]);
        }
    });
    for (const Design* const design : available_designs()) {
        for (size_t i = 0; i < all.size(); i += 2) {
            NumberBlock block = {};
            block.set(0, number(all[i]));
            block.set(1, number(all[i + 1]));
            design->raise_two(block);
            REQUIRE((integer(block.get(0)) == powers[i] && integer(block.get(1)) == powers[i + 1]));
        }
    }
}

TEST_CASE("a scalar is a quotient of short ones", "[curve25519]") {
    const Integer order = integer(group_order);
    REQUIRE(order == power_of_two(252) + Integer("27742317777372353535851937790883648493"));
    std::vector<Integer> all = awkward_numbers(2000);
    // Near fractions of 8L, a remainder falls by many bits at once.
    for (size_t bits = 3; bits < 140; ++bits) {
        for (const int offset : {-1, 0, 1, 2, 3}) {
            all.emplace_back(8 * order / (power_of_two(bits) + offset) + offset);
        }
    }
    test::Rng rng(1);
    const size_t chosen = all.size();
    while (all.size() < chosen + 2000) {
        all.push_back(arith::from_bytes(rng.bytes(40)));
    }
    for (size_t i = 0; i < all.size(); ++i) {
        const Integer k = all[i] % order;
        const auto [remainder, multiplier, negative] = short_quotient_vartime(number(k));
        REQUIRE(
            arith::divides(8 * order, integer(multiplier) * k + (negative ? 1 : -1) * integer(remainder)));
        REQUIRE((multiplier.word[0] % 2 == 1 && bit_length_vartime(multiplier) <= 128));
        REQUIRE(bit_length_vartime(remainder) <= (i < chosen ? 253 : 145));
    }
}

Encoding sodium_multiple(const Integer& scalar) {
    Encoding point = {1};
    const auto bytes = std::bit_cast<Encoding>(number(arith::mod(scalar, integer(group_order))));
    return crypto_scalarmult_ed25519_base_noclamp(point.data(), bytes.data()) == 0 ? point : Encoding{1};
}

TEST_CASE("every way to multiply a point agrees with libsodium", "[curve25519]") {
    require_sodium();
    std::vector<Integer> scalars = awkward_numbers(30);
    for (Integer& scalar : scalars) {
        scalar %= power_of_two(253);
    }
    scalars.push_back(integer(group_order));
    // Every digit is the largest, in radix 32 and in radix 16.
    scalars.emplace_back((power_of_two(250) - 1) / 31 * 16);
    scalars.emplace_back((power_of_two(252) - 1) / 15 * 8);
    const Point seven = decode_vartime(sodium_multiple(7).data()).point;
    std::vector<Encoding> sevens;
    for (const Integer& scalar : scalars) {
        const Encoding once = sodium_multiple(scalar);
        sevens.push_back(sodium_multiple(7 * scalar));
        Sum sum(2);
        sum.add_base(number(scalar));
        sum.add(seven, number(scalar), true);
        sum.add(seven, {{2}}, false);
        const Encoding total = sodium_multiple(14 - 6 * scalar);
        for (const Design* const design : available_designs()) {
            CAPTURE(design->name, scalar.get_str(16));
            REQUIRE(encode(base_multiple(*design, number(scalar))) == once);
            REQUIRE(encode(sum.total_vartime(*design)) == total);
        }
    }
    test::on_each_backend([&] {
        Points by_comb(scalars.size());
        Points by_windows(scalars.size());
        CombScalars comb_digits(scalars.size());
        WindowScalars window_digits(scalars.size());
        for (size_t i = 0; i < scalars.size(); ++i) {
            comb_digits.set(i, number(scalars[i]));
            window_digits.set(i, number(scalars[i]), true);
            by_windows.set(i, seven.negative());
        }
        by_comb.add_multiples(make_comb(seven).data(), comb_digits);
        by_windows.multiply(window_digits);
        for (Points* const points : {&by_comb, &by_windows}) {
            std::vector<Encoding> encodings(scalars.size());
            points->encode({encodings[0].data(), sizeof(Encoding)});
            REQUIRE(encodings == sevens);
        }
        const std::vector<CombRow> comb = make_comb(decode_vartime(sodium_multiple(1).data()).point);
        REQUIRE(std::memcmp(comb.data(), base_comb, sizeof base_comb) == 0);
    });
}

TEST_CASE("SHA-512 agrees with libsodium, wherever its input is cut", "[curve25519]") {
    test::Rng rng(512);
    test::on_each_backend([&] {
        for (size_t size = 0; size < 5000; size += size < 400 ? 1 : 97) {
            const Bytes message = rng.bytes(size);
            Bytes wanted(64);
            crypto_hash_sha512(wanted.data(), message.data(), size);
            sha2::Sha512 hash;
            for (ByteView rest = message; !rest.empty();) {
                const size_t part = rng.below(rest.size() + 1);
                hash.absorb(rest.first(part));
                rest = rest.subspan(part);
            }
            REQUIRE(test::copy_of(hash.finish()) == wanted);
        }
    });
}

}  // namespace
}  // namespace lanewise::curve25519::curve25519_arithmetic_test
