// One point of the Edwards curve, and its encoding (RFC 8032, section 5.1): y, with the low bit of x on top.
#pragma once

#include <array>

#include "crypto/curve25519/kernels.hpp"
#include "crypto/curve25519/residue.hpp"

namespace lanewise::curve25519 {

using Encoding = std::array<uint8_t, 32>;

struct Point {
    Number y = {{1}};
    Number x = {};
    Number z = {{1}};
    Number t = {};

    [[nodiscard]] static Point in(const PointBlock& block, size_t lane) {
        return {block.y.get(lane), block.x.get(lane), block.z.get(lane), block.t.get(lane)};
    }

    [[nodiscard]] Point negative() const;
    [[nodiscard]] bool is_identity_vartime() const;

    /// Whether 8 times it is the identity.
    [[nodiscard]] bool has_low_order_vartime() const;
};

/// For a scalar below 2^253.
[[nodiscard]] Point base_multiple(const Design& design, const Number& scalar);

[[nodiscard]] Encoding encode(const Number& y, const Number& x);
[[nodiscard]] Encoding encode(const Point& point);

/// The u of the same point on the Montgomery curve is the first of these over the second.
[[nodiscard]] std::pair<Residue, Residue> montgomery_u(const Point& point);

/// What is wrong with an encoding, the worst first. Only the first leaves no point.
enum class Defect : uint8_t { off_curve, not_canonical, low_order, none };

/// Such as "is not on the curve".
[[nodiscard]] std::string_view to_string(Defect defect);

struct Decoded {
    Point point;  ///< The identity, if there is none.
    Defect defect;
};

/// Decodes a public point, in two steps, so that the power between them can share a vector with others.
class Decoding {
public:
    explicit Decoding(const uint8_t* encoding);

    [[nodiscard]] Number base() const { return (u_ * v_).number(); }

    /// Takes base() to the power (p - 5) / 8.
    [[nodiscard]] Decoded finish_vartime(const Number& power) const;

private:
    Number encoding_;
    Residue y_;
    Residue u_;
    Residue v_;
};

/// Two take hardly longer than one.
[[nodiscard]] std::pair<Decoded, Decoded> decode_two_vartime(const Design& design, const uint8_t* first,
                                                             const uint8_t* second);

[[nodiscard]] Decoded decode_vartime(const uint8_t* encoding);

}  // namespace lanewise::curve25519
