#include "analysis/cm/window.hpp"

#include "analysis/cm/rows.hpp"
#include "base/append.hpp"
#include "base/sodium.hpp"

namespace lanewise::cm {
namespace {

using namespace arith;

constexpr uint32_t window_length = 1 << 24;

Integer draw(const Recipe& recipe, ByteView seed, uint32_t window, uint8_t which) {
    Bytes input = recipe.prefix();
    append_big_endian(input, window, 4);
    input.push_back(which);
    append(input, seed);
    std::array<uint8_t, crypto_hash_sha512_BYTES> digest{};
    crypto_hash_sha512(digest.data(), input.data(), input.size());
    return from_bytes(digest);
}

/// Lower bounds for the cofactors of the curve and of its twist.
using Cofactors = std::pair<unsigned, unsigned>;

/// What a prime adds to the cofactors, as far as its power Power shows, for each u of a progression at which
/// it does not divide p.
template <unsigned Prime, unsigned Power>
std::vector<Cofactors> local_cofactors(const Window& window) {
    // The norm is 4f, which matters only for the prime 2.
    constexpr unsigned scale = Prime == 2 ? 4 : 1;
    constexpr unsigned modulus = scale * Power;
    const uint64_t constant = residue(window.norm(0), modulus);
    const uint64_t step = Prime == 2 ? pow2(lesser(window.step_bits, 32)) : 1;
    const auto part = [&](uint64_t u) {
        unsigned power = 1;
        for (uint64_t f = (u * u + constant) % modulus / scale; power < Power && f % Prime == 0; f /= Prime) {
            power *= Prime;
        }
        return power;
    };
    std::vector<Cofactors> found;
    for (uint64_t i = 0, u = residue(window.first_u, modulus); i < Power; ++i, u = (u + step) % modulus) {
        if (Prime == 2 ? (u * u + constant) % 16 == 12 : part(u) == 1) {
            const Cofactors sides = {part(u + modulus - 2), part(u + 2)};
            if (std::ranges::count(found, sides) == 0) {
                found.insert(found.end(), {sides, {sides.second, sides.first}});
            }
        }
    }
    return found;
}

}  // namespace

Window::Window(const Recipe& recipe, ByteView seed, uint32_t number)
    : d(recipe.discriminant != 0 ? recipe.discriminant
                                 : rows[residue(draw(recipe, seed, number, 0), drawn_rows)].d),
      step_bits(recipe.friendly + 1) {
    const auto spread = [&](uint8_t which) -> Integer {
        return power_of_two(recipe.bits) + (draw(recipe, seed, number, which) << recipe.bits >> 512);
    };
    first_u = sqrt(spread(1));
    v = sqrt(spread(2) / norm_coefficient(d));
    first_u = recipe.forced_twos() == 1 ? Integer(first_u | 1) : Integer(first_u & ~1);
    v = recipe.forced_twos() < 4 ? Integer(v | 1) : Integer((v & ~3) | 2);
    scaled_square_ = norm_coefficient(d) * v * v;
    if ((recipe.friendly != 0 && !befriend(recipe.friendly)) || !is_viable(recipe)) {
        return;
    }
    const auto first_reaching = [&](size_t bits) {
        const Integer square = power_of_two(bits + 2) - scaled_square_;
        const Integer index = square <= 0 ? Integer(0) : ((sqrt(square - 1) - first_u) >> step_bits) + 1;
        return static_cast<uint32_t>(std::clamp<Integer>(index, 0, window_length).get_ui());
    };
    begin = first_reaching(recipe.bits - 1);
    end = first_reaching(recipe.bits);
}

/// u^2 must be -4 - Dv^2 modulo 2^(bits + 2). Write that as 4^j c with c odd: then u is 2^j times the root of
/// c that is 1 mod 4. Each bit of that root mends one bit of its square.
bool Window::befriend(size_t bits) {
    Integer square = mod(-4 - scaled_square_, power_of_two(bits + 2));
    const size_t twos = square == 0 ? bits : twos_in(square);
    square >>= twos;
    if (twos % 2 != 0 || residue(square, 8) != 1) {
        return false;
    }
    Integer root = 1;
    for (size_t bit = 3; bit < bits + 2 - twos; ++bit) {
        if (has_bit(root * root - square, bit)) {
            root += power_of_two(bit - 1);
        }
    }
    first_u = (first_u >> step_bits << step_bits) + (root << twos / 2);
    return true;
}

/// Three quadratics have at most six roots, so primes from 7 on always leave a way out.
bool Window::is_viable(const Recipe& recipe) const {
    const std::vector<Cofactors> threes = local_cofactors<3, 27>(*this);
    const std::vector<Cofactors> fives = local_cofactors<5, 25>(*this);
    for (const Cofactors& two : local_cofactors<2, 32>(*this)) {
        for (const Cofactors& three : threes) {
            for (const Cofactors& five : fives) {
                if (two.first * three.first * five.first <= recipe.max_cofactor &&
                    (!recipe.twist_secure ||
                     two.second * three.second * five.second <= recipe.max_twist_cofactor)) {
                    return true;
                }
            }
        }
    }
    return false;
}

uint64_t Window::pattern() const {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < 4; ++i) {
        bits |= residue(norm(u(i)), 16) == 12 ? 0x1111111111111111U << i : 0;
    }
    return bits;
}

}  // namespace lanewise::cm
