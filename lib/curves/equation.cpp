#include "curves/equation.hpp"

#include <algorithm>

#include "arith/montgomery.hpp"
#include "arith/weierstrass.hpp"
#include "base/fail.hpp"
#include "base/scratch.hpp"

namespace lanewise::curves {
namespace {

using namespace arith;

/// An equation in numbers of a fixed length.
template <size_t Bits>
class SizedGroup {
public:
    using Field = Montgomery<ScalarMultiplier, Bits>;
    using Number = typename Field::Number;
    using Law = Weierstrass<Field>;

    explicit SizedGroup(const Equation& e)
        : p_(e.p), field_(limbs_of(e.p)), law_(field_, enter(e.a), enter(e.b)) {}

    [[nodiscard]] typename Law::Point multiply(ByteView scalar, const Point& point) const {
        return law_.multiply(scalar.data(), scalar.size(), {enter(point.x), enter(point.y), enter(1)});
    }

    /// Divides x and y by z, through Fermat's theorem.
    void normalise(typename Law::Point& point) const {
        const Integer exponent = p_ - 2;
        Number inverse = enter(1);
        for (size_t bit = bit_length(exponent); bit-- > 0;) {
            inverse = field_.multiply(inverse, inverse);
            inverse = has_bit(exponent, bit) ? field_.multiply(inverse, point.z) : inverse;
        }
        point = {field_.multiply(point.x, inverse), field_.multiply(point.y, inverse), enter(1)};
    }

    void write(ByteSpan out, const Number& value) const {
        std::array<uint64_t, ceil_div(Bits, 64)> words{};
        field_.leave(value).get(words.data(), words.size(), 0);
        const auto* const bytes = reinterpret_cast<const uint8_t*>(words.data());
        std::reverse_copy(bytes, bytes + out.size(), out.begin());
    }

    [[nodiscard]] Integer leave(const Number& value) const {
        Bytes bytes(byte_length(p_));
        write(bytes, value);
        return from_bytes(bytes);
    }

private:
    static Number limbs_of(const Integer& value) {
        Number number;
        number.set(0, words_of(value));
        return number;
    }

    [[nodiscard]] Number enter(const Integer& value) const { return limbs_of((value << Field::r_bits) % p_); }

    const Integer& p_;
    Field field_;
    Law law_;
};

template <size_t Bits, size_t... Larger, class Body>
void with_group_of(const Equation& e, Body body) {
    if (bit_length(e.p) <= Bits) {
        body(SizedGroup<Bits>(e));
    } else if constexpr (sizeof...(Larger) > 0) {
        with_group_of<Larger...>(e, body);
    } else {
        fail(Fault::bad_input, "a modulus has more than {} bits", most_bits);
    }
}

/// It is not inlined, so that its caller can wipe what it leaves on the stack.
template <class Body>
[[gnu::noinline]] void with_group(const Equation& e, Body body) {
    with_group_of<296, 416, 536, 1024, most_bits>(e, body);
}

}  // namespace

Equation Equation::twist() const {
    Integer c = has_bit(p, 1) ? -1 : 2;
    while (jacobi(c, p) == 1) {
        ++c;
    }
    return {p, a * c * c % p, mod(b * c * c * c, p)};
}

std::optional<Point> Equation::lift(const Integer& x, bool odd) const {
    const std::optional<Integer> y = sqrt_mod(right_side(x), p);
    if (!y || (*y == 0 && odd)) {
        return std::nullopt;
    }
    return Point{x, has_bit(*y, 0) == odd ? *y : p - *y};
}

std::optional<Point> Equation::first_point(Integer x) const {
    for (; x < p; ++x) {
        if (jacobi(right_side(x), p) == 1) {
            return lift(x, false);
        }
    }
    return std::nullopt;
}

std::optional<Point> Equation::multiply(const Integer& factor, const Point& point) const {
    if (point.y == 0 || factor == 1) {
        return has_bit(factor, 0) ? std::optional(point) : std::nullopt;
    }
    const auto [x, y, z] = multiply_projective(factor, point);
    return z == 0 ? std::nullopt : std::optional(Point{divide_mod(x, z, p), divide_mod(y, z, p)});
}

ProjectivePoint Equation::multiply_projective(const Integer& factor, const Point& point) const {
    ProjectivePoint result;
    with_group(*this, [&](const auto& group) {
        const auto product = group.multiply(to_bytes(factor, byte_length(factor)), point);
        result = {group.leave(product.x), group.leave(product.y), group.leave(product.z)};
    });
    return result;
}

void Equation::multiply_secret(ByteSpan out, ByteView scalar, const Point& point) const {
    with_stack_wiped(size_t{48} << 10, [&] {
        with_group(*this, [&](const auto& group) {
            auto product = group.multiply(scalar, point);
            group.normalise(product);
            group.write(out.first(out.size() / 2), product.x);
            group.write(out.last(out.size() / 2), product.y);
        });
    });
}

}  // namespace lanewise::curves
