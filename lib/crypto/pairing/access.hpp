// Between the public classes, which hold bytes, and the numbers that kernels take.
#pragma once

#include "base/fail.hpp"
#include "crypto/pairing/encoding.hpp"
#include "lanewise/pairing.hpp"

namespace lanewise::pairing {

struct Access {
    /// For a member.
    template <size_t N>
    static Element<32 * N> wrap(Curve curve, const bn::Numbers<N>& numbers) {
        Element<32 * N> element(curve);
        bn::write_numbers(element.bytes_.data(), numbers);
        return element;
    }

    /// Throws Error unless the element is on that curve.
    template <size_t Size>
    static bn::Numbers<Size / 32> unwrap(Curve curve, const Element<Size>& element) {
        require_curve(curve, element.curve());
        return bn::read_numbers<Size / 32>(element.bytes().data());
    }

    static void require_curve(Curve wanted, Curve given) {
        if (given != wanted) {
            fail(Fault::bad_input, "{} cannot be mixed with {}", to_string(given), to_string(wanted));
        }
    }
};

}  // namespace lanewise::pairing
