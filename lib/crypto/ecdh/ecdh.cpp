#include "lanewise/ecdh.hpp"

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "curves/sec1.hpp"
#include "curves/validity.hpp"

namespace lanewise::ecdh {
namespace {

using namespace arith;
using curves::Group;
using curves::Point;

/// The mask of 0 < scalar < order, for bytes of the same length.
uint64_t in_range(ByteView scalar, ByteView order) {
    uint64_t borrow = 0;
    uint64_t any = 0;
    for (size_t i = scalar.size(); i-- > 0;) {
        borrow = (uint64_t{scalar[i]} - order[i] - borrow) >> 63;
        any |= scalar[i];
    }
    return ct::bit_mask(borrow) & ct::nonzero_mask(any);
}

SecretBytes multiply(const Group& group, ByteView scalar, const Point& point) {
    const Bytes order = to_bytes(group.order, byte_length(group.order));
    // That a scalar is in range says nothing else about it.
    if (scalar.size() != order.size() || ct::declassified(in_range(scalar, order)) == 0) {
        fail(Fault::bad_input, "the secret scalar is not from 1 to the curve's order less one");
    }
    SecretBytes product(2 * byte_length(group.equation.p));
    group.equation.multiply_secret(product, scalar, point);
    return product;
}

}  // namespace

Domain::Domain(ByteView parameters) : Domain(curves::valid_group(curves::decode_parameters(parameters))) {}

Domain::Domain(Group group) : group_(std::make_shared<Group>(std::move(group))) {
    const Integer& p = group_->equation.p;
    if (group_->order == p) {
        fail(Fault::bad_input, "the curve is anomalous, so its logarithms are easy");
    }
    if (const std::optional<size_t> degree = curves::small_embedding_degree(p, group_->order, 19)) {
        fail(Fault::bad_input,
             "the curve's embedding degree is only {}, so its logarithms move to a finite field", *degree);
    }
}

SecretBytes Domain::generate_scalar(const RandomSource& random) const {
    const Bytes order = to_bytes(group_->order, byte_length(group_->order));
    const size_t spare_bits = 8 * order.size() - bit_length(group_->order);
    SecretBytes scalar(order.size());
    // A draw that is out of range is discarded whole.
    do {
        random(scalar);
        scalar[0] &= static_cast<uint8_t>(0xff >> spare_bits);
    } while (ct::declassified(in_range(scalar, order)) == 0);
    return scalar;
}

Bytes Domain::public_point(ByteView scalar) const {
    const SecretBytes product = multiply(*group_, scalar, group_->generator);
    Bytes point(1 + product.size(), 4);
    std::ranges::copy(product, point.begin() + 1);
    ct::declassify(point.data(), point.size());  // It is the public key.
    return point;
}

SecretBytes Domain::derive(ByteView scalar, ByteView peer_point) const {
    const curves::Equation& equation = group_->equation;
    const std::optional<Point> point = curves::decode_point(equation, peer_point, "the peer's point");
    if (!point || point->x >= equation.p || point->y >= equation.p || !equation.contains(*point)) {
        fail(Fault::bad_input, "the peer's point is not on the curve");
    }
    if (group_->cofactor != 1 && equation.multiply(group_->order, *point)) {
        fail(Fault::bad_input, "the peer's point is not in the generator's group");
    }
    SecretBytes secret = multiply(*group_, scalar, *point);
    secret.resize(byte_length(equation.p));
    return secret;
}

}  // namespace lanewise::ecdh
