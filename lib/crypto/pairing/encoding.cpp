#include "crypto/pairing/encoding.hpp"

#include "base/fail.hpp"
#include "lanewise/pairing.hpp"

namespace lanewise::bn {
namespace {

/// Whether an encoding is valid is public.
bool holds(uint64_t mask) {
    return ct::declassified(mask) != 0;
}

/// The first number of the encoding that is not below p.
template <size_t N>
std::optional<size_t> first_unreduced(const Parameters& curve, const Numbers<N>& numbers) {
    for (size_t place = 0; place < N; ++place) {
        if (!holds(below_mask(numbers.at[offset_of<N>(place) / 32], curve.p))) {
            return place;
        }
    }
    return std::nullopt;
}

/// This tells a little more of an invalid input, but the mistakes are too common to keep quiet about.
template <class Point>
std::string hint(const Parameters& curve, const Point& point) {
    using pairing::Curve;
    const Parameters& other = parameters(curve.curve == Curve::bn256 ? Curve::alt_bn128 : Curve::bn256);
    if (!first_unreduced(other, point) && holds(on_curve_mask(other, point))) {
        return fmt::format("; it would fit {}", to_string(other.curve));
    }
    if constexpr (std::is_same_v<Point, G2Point>) {
        const auto& [x_re, x_im, y_re, y_im] = point.at;
        if (!first_unreduced(curve, point) &&
            holds(on_curve_mask(curve, G2Point{{x_im, x_re, y_im, y_re}}))) {
            return "; put each imaginary part before its real part";
        }
    }
    return {};
}

}  // namespace

Number read_number(const uint8_t* bytes) {
    Number number;
    for (size_t i = 0; i < 4; ++i) {
        number.word[3 - i] = __builtin_bswap64(load<uint64_t>(bytes + 8 * i));
    }
    return number;
}

void write_number(uint8_t* bytes, const Number& number) {
    for (size_t i = 0; i < 4; ++i) {
        store(bytes + 8 * i, __builtin_bswap64(number.word[3 - i]));
    }
}

Flaw find_flaw(const Parameters& curve, const G1Point& p) {
    if (const auto place = first_unreduced(curve, p)) {
        return fmt::format("{} of the point of G1 is not below p{}", "xy"[*place], hint(curve, p));
    }
    if (!holds(on_curve_mask(curve, p))) {
        return fmt::format("the point of G1 is not on the curve {}{}", to_string(curve.curve),
                           hint(curve, p));
    }
    return std::nullopt;
}

Flaw find_flaw(const Parameters& curve, const G2Point& q) {
    if (const auto place = first_unreduced(curve, q)) {
        return fmt::format("{}.{} of the point of G2 is not below p{}", "xy"[*place / 2],
                           *place % 2 == 0 ? "im" : "re", hint(curve, q));
    }
    if (!holds(on_curve_mask(curve, q))) {
        return fmt::format("the point of G2 is not on the twist of {}{}", to_string(curve.curve),
                           hint(curve, q));
    }
    return std::nullopt;
}

Flaw find_flaw(const Parameters& curve, const Value& value) {
    if (const auto place = first_unreduced(curve, value)) {
        return fmt::format("number {} of the value of GT is not below p", *place + 1);
    }
    return std::nullopt;
}

Flaw find_flaw_in_length(uint64_t bytes, uint64_t first_number) {
    using pairing::pair_bytes;
    if (bytes % pair_bytes == 0) {
        return std::nullopt;
    }
    return fmt::format("pair {}: the length is wrong: it has {} of its {} bytes",
                       first_number + bytes / pair_bytes, bytes % pair_bytes, pair_bytes);
}

Flaw find_flaw_in_member_length(uint64_t bytes) {
    if (bytes == sizeof(G1Point) || bytes == sizeof(G2Point) || bytes == sizeof(Value)) {
        return std::nullopt;
    }
    return fmt::format("the length is wrong: G1 takes 64 bytes, G2 128 and GT 384, not {}", bytes);
}

}  // namespace lanewise::bn

namespace lanewise::pairing {

std::string_view to_string(Curve curve) {
    return curve == Curve::bn256 ? "bn256" : "alt_bn128";
}

std::array<uint8_t, 32> order(Curve curve) {
    std::array<uint8_t, 32> bytes;
    bn::write_number(bytes.data(), bn::parameters(curve).n);
    return bytes;
}

Curve parse_curve(std::string_view name) {
    if (name == "bn256") {
        return Curve::bn256;
    }
    if (name != "alt_bn128" && name != "bn254" && name != "BN254") {
        fail(Fault::bad_input, "there is no curve \"{}\"; use bn256 for Go's, or alt_bn128 for Ethereum's",
             name);
    }
    return Curve::alt_bn128;
}

}  // namespace lanewise::pairing
