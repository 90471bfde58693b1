#include "analysis/xl/field.hpp"

#include <memory>

#include "base/bits.hpp"
#include "base/fail.hpp"

namespace lanewise::xl {
namespace {

/// The modulus is 0 for a prime order.
std::unique_ptr<Field> make_field(size_t order, size_t modulus) {
    auto field = std::make_unique<Field>();
    field->order = order;
    field->bits = modulus == 0 ? 0 : ceil_log2(order);
    for (size_t a = 0; a < order; ++a) {
        for (size_t j = 0, image = a; j < field->bits; ++j) {
            field->images[a] |= image << 8 * j;
            image = 2 * image ^ (2 * image < order ? 0 : modulus);
        }
        uint8_t* const row = field->products[a];
        for (size_t b = 1; b < order; ++b) {
            row[b] = static_cast<uint8_t>(
                modulus == 0 ? a * b % order : row[b & (b - 1)] ^ field->images[a] >> 8 * trailing_zeros(b));
            if (row[b] == 1) {
                field->inverses[a] = static_cast<uint8_t>(b);
            }
        }
    }
    return field;
}

template <size_t Order, size_t Modulus>
const Field& shared_field() {
    static const std::unique_ptr<Field> field = make_field(Order, Modulus);
    return *field;
}

}  // namespace

const Field& field_of(uint64_t order) {
    switch (order) {
        case 2:
            return shared_field<2, 0b11>();
        case 16:
            return shared_field<16, 0x13>();
        case 31:
            return shared_field<31, 0>();
        case 256:
            return shared_field<256, 0x11d>();
        default:
            fail(Fault::bad_input, "the field has 2, 16, 31 or 256 elements, not {}", order);
    }
}

}  // namespace lanewise::xl
