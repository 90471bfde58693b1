#include "crypto/curve25519/point.hpp"

#include <algorithm>

#include "crypto/curve25519/designs.hpp"
#include "crypto/curve25519/scalars.hpp"

namespace lanewise::curve25519 {

Point Point::negative() const {
    return {y, (Residue(0) - Residue(x)).number(), z, (Residue(0) - Residue(t)).number()};
}

bool Point::is_identity_vartime() const {
    return zero_mask(x) != 0 && std::ranges::equal(y.word, z.word);
}

/// The points of order up to 4 have xy = 0. One of order 8 doubles to y = 0, and so has x^2 + y^2 = 0.
bool Point::has_low_order_vartime() const {
    return zero_mask(t) != 0 || is_zero_vartime(Residue(x) * Residue(x) + Residue(y) * Residue(y));
}

Point base_multiple(const Design& design, const Number& scalar) {
    Digits digits = {};
    write_digits<comb_bits>({digits.at, 1}, comb_rows, scalar);
    PointBlock block;
    design.base_multiple(block, digits);
    return Point::in(block, 0);
}

Encoding encode(const Number& y, const Number& x) {
    Number both = y;
    both.word[3] |= x.word[0] << 63;
    return std::bit_cast<Encoding>(both);
}

Encoding encode(const Point& point) {
    const Residue inverse(invert(point.z));
    return encode((Residue(point.y) * inverse).number(), (Residue(point.x) * inverse).number());
}

std::pair<Residue, Residue> montgomery_u(const Point& point) {
    return {Residue(point.z) + Residue(point.y), Residue(point.z) - Residue(point.y)};
}

std::string_view to_string(Defect defect) {
    constexpr std::array<std::string_view, 4> phrases = {"is not on the curve", "is not a canonical encoding",
                                                         "is a point of low order", "is sound"};
    return phrases.at(static_cast<size_t>(defect));
}

Decoding::Decoding(const uint8_t* encoding)
    : encoding_(load<Number>(encoding)),
      y_(encoding_),
      u_(y_ * y_ - Residue(1)),
      v_((u_ + Residue(1)) * Residue(constants.d) + Residue(1)) {}

/// x^2 = u / v. For x = u (uv)^((p - 5) / 8), v x^2 is u (uv)^((p - 1) / 4), which is u or -u if there is a
/// root.
Decoded Decoding::finish_vartime(const Number& power) const {
    Residue x = u_ * Residue(power);
    if (const Residue check = v_ * x * x; is_zero_vartime(check + u_)) {
        x = x * Residue(constants.root_of_minus_one);
    } else if (!is_zero_vartime(check - u_)) {
        return {{}, Defect::off_curve};
    }
    if (x.number().word[0] % 2 != encoding_.word[3] >> 63) {
        x = Residue(0) - x;
    }
    const Point point = {y_.number(), x.number(), {{1}}, (x * y_).number()};
    if (encode(point.y, point.x) != std::bit_cast<Encoding>(encoding_)) {
        return {point, Defect::not_canonical};
    }
    return {point, point.has_low_order_vartime() ? Defect::low_order : Defect::none};
}

std::pair<Decoded, Decoded> decode_two_vartime(const Design& design, const uint8_t* first,
                                               const uint8_t* second) {
    const Decoding a(first);
    const Decoding b(second);
    NumberBlock powers = {};
    powers.set(0, a.base());
    powers.set(1, b.base());
    design.raise_two(powers);
    return {a.finish_vartime(powers.get(0)), b.finish_vartime(powers.get(1))};
}

Decoded decode_vartime(const uint8_t* encoding) {
    return decode_two_vartime(fastest_design(), encoding, encoding).first;
}

}  // namespace lanewise::curve25519
