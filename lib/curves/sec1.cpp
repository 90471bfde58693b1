#include "curves/sec1.hpp"

#include "base/append.hpp"
#include "base/fail.hpp"
#include "curves/standard.hpp"
#include "io/der.hpp"

namespace lanewise::curves {
namespace {

using namespace arith;
namespace der = io::der;
using der::Tag;

constexpr std::string_view prime_field = "1.2.840.10045.1.1";

SecretBytes natural(const Integer& n) {
    return der::natural(to_bytes(n, byte_length(n)));
}

Integer read_field(der::Reader field) {
    if (field.oid("the field's type") != prime_field) {
        fail(Fault::bad_input, "only curves over prime fields are supported");
    }
    Integer p = from_bytes(field.natural("the prime"));
    field.finish("the field");
    return p;
}

/// A compressed point that does not exist gets a y that is wrong, like every other. Validation then names the
/// first defect, which may be a composite field.
Point read_generator(const Curve& curve, ByteView bytes) {
    const Equation equation = {curve.p, curve.coefficients[0] % curve.p, curve.coefficients[1] % curve.p};
    const std::optional<Point> point = decode_point(equation, bytes, "the generator");
    return point ? *point
                 : Point{from_bytes(bytes.subspan(1)),
                         equation.right_side(from_bytes(bytes.subspan(1))) == 0 ? 1 : 0};
}

Curve read_explicit(der::Reader in) {
    if (const Integer version = from_bytes(in.natural("the version")); version < 1 || version > 3) {
        fail(Fault::bad_input, "the parameters have an unknown version");
    }
    Curve curve;
    curve.p = read_field(in.enter(Tag::sequence, "the field"));
    der::Reader equation = in.enter(Tag::sequence, "the equation");
    for (Integer& coefficient : curve.coefficients) {
        coefficient = from_bytes(equation.content(Tag::octet_string, "a coefficient"));
    }
    if (equation.has(Tag::bit_string)) {
        append(curve.seed, equation.bits("the seed"));
    }
    equation.finish("the equation");
    check_limits(curve);
    curve.generator = read_generator(curve, in.content(Tag::octet_string, "the generator"));
    curve.order = from_bytes(in.natural("the order"));
    check_limits(curve);
    curve.cofactor = in.has(Tag::integer) ? from_bytes(in.natural("the cofactor"))
                                          : implied_cofactor(curve.p, curve.order);
    check_limits(curve);
    if (in.has(Tag::sequence)) {
        in.content(Tag::sequence, "the seed's hash");
    }
    in.finish("the curve");
    return curve;
}

}  // namespace

Bytes encode_point(const Integer& p, const Point& point) {
    return concatenate<Bytes>(
        {Bytes{4}, to_bytes(point.x, byte_length(p)), to_bytes(point.y, byte_length(p))});
}

std::optional<Point> decode_point(const Equation& equation, ByteView bytes, std::string_view what) {
    const size_t size = byte_length(equation.p);
    if (bytes.size() == 1 + size && (bytes[0] == 2 || bytes[0] == 3)) {
        const Integer x = from_bytes(bytes.subspan(1));
        return has_bit(equation.p, 0) ? equation.lift(x, bytes[0] == 3) : std::nullopt;
    }
    // X9.62's hybrid form has both y and its lowest bit.
    if (bytes.size() == 1 + 2 * size && (bytes[0] == 4 || bytes[0] == 6 + bytes.back() % 2)) {
        return Point{from_bytes(bytes.subspan(1, size)), from_bytes(bytes.last(size))};
    }
    if (bytes.size() == 1 && bytes[0] == 0) {
        fail(Fault::bad_input, "{} is the point at infinity", what);
    }
    fail(Fault::bad_input, "{} is not the encoding of a point over this field", what);
}

Bytes encode_parameters(const Group& group) {
    const auto& [p, a, b] = group.equation;
    const auto coefficient = [size = byte_length(p)](const Integer& n) {
        return der::element(Tag::octet_string, {to_bytes(n, size)});
    };
    return concatenate<Bytes>({der::element(
        Tag::sequence, {natural(1), der::element(Tag::sequence, {der::oid(prime_field), natural(p)}),
                        der::element(Tag::sequence, {coefficient(a), coefficient(b)}),
                        der::element(Tag::octet_string, {encode_point(p, group.generator)}),
                        natural(group.order), natural(group.cofactor)})});
}

Curve decode_parameters(ByteView der) {
    der::Reader in(der);
    Curve curve = in.has(Tag::oid) ? standard_curve(in.oid("the curve"))
                                   : read_explicit(in.enter(Tag::sequence, "the curve"));
    in.finish("the curve");
    return curve;
}

}  // namespace lanewise::curves
