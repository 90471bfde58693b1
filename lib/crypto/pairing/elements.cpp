// The public classes of the three groups.
#include "crypto/pairing/access.hpp"
#include "crypto/pairing/groups.hpp"
#include "crypto/pairing/loops.hpp"

namespace lanewise::pairing {
namespace {

/// What work(engine, numbers) makes of the numbers of an element.
template <size_t Size, class Work>
Element<Size> changed(const Element<Size>& a, Work work) {
    return with_stack_wiped(bn::single_stack_bytes, [&] {
        auto numbers = Access::unwrap(a.curve(), a);
        work(bn::fastest_engine(a.curve()), numbers);
        return Access::wrap(a.curve(), numbers);
    });
}

template <size_t Size>
Element<Size> sum(const Element<Size>& a, const Element<Size>& b) {
    return changed(a, [&](const bn::Engine& engine, auto& numbers) {
        bn::add(engine, numbers, Access::unwrap(a.curve(), b));
    });
}

template <size_t Size>
Element<Size> opposite(const Element<Size>& a) {
    return changed(a, [](const bn::Engine& engine, auto& numbers) { bn::negate(*engine.curve, numbers); });
}

template <size_t Size>
Element<Size> multiple(const Element<Size>& a, ScalarView scalar) {
    return changed(a, [&](const bn::Engine& engine, auto& numbers) {
        const bn::Number k = bn::read_number(scalar.data());
        bn::multiply(engine, std::span(&numbers, 1), {&k, 1});
    });
}

}  // namespace

template <size_t Size>
Element<Size>::Element(Curve curve, ByteView bytes) : curve_(curve) {
    check_size(to_string(curve),
               Size == G1::size   ? "point of G1"
               : Size == G2::size ? "point of G2"
                                  : "value of GT",
               bytes.size(), Size);
    with_stack_wiped(bn::single_stack_bytes, [&] {
        const auto numbers = bn::read_numbers<Size / 32>(bytes.data());
        if (const bn::Flaw flaw = bn::find_flaws(bn::fastest_engine(curve), std::span(&numbers, 1))[0]) {
            throw Error(Fault::bad_input, *flaw);
        }
        bn::write_numbers(bytes_.data(), numbers);
    });
}

template <size_t Size>
Element<Size> Element<Size>::identity(Curve curve) {
    Element element(curve);
    element.bytes_.back() = Size == Gt::size ? 1 : 0;
    return element;
}

template <size_t Size>
Element<Size> Element<Size>::generator(Curve curve) {
    if constexpr (Size == G1::size) {
        return Access::wrap(curve, bn::parameters(curve).g1);
    } else if constexpr (Size == G2::size) {
        return Access::wrap(curve, bn::parameters(curve).g2);
    } else {
        return pair(G1::generator(curve), G2::generator(curve));
    }
}

template <size_t Size>
bool Element<Size>::operator==(const Element& other) const {
    Access::require_curve(curve_, other.curve_);
    // The caller asks for the verdict in order to act on it.
    return ct::declassified(ct::equal_mask(bytes_.data(), other.bytes_.data(), Size)) != 0;
}

template class Element<G1::size>;
template class Element<G2::size>;
template class Element<Gt::size>;

G1 operator+(const G1& p, const G1& q) {
    return sum(p, q);
}

G1 operator-(const G1& p) {
    return opposite(p);
}

G1 multiply(const G1& p, ScalarView scalar) {
    return multiple(p, scalar);
}

G2 operator+(const G2& p, const G2& q) {
    return sum(p, q);
}

G2 operator-(const G2& p) {
    return opposite(p);
}

G2 multiply(const G2& p, ScalarView scalar) {
    return multiple(p, scalar);
}

Gt operator*(const Gt& a, const Gt& b) {
    return sum(a, b);
}

Gt inverse(const Gt& a) {
    return opposite(a);
}

Gt power(const Gt& a, ScalarView scalar) {
    return multiple(a, scalar);
}

}  // namespace lanewise::pairing
