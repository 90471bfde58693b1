// Pairings on five limbs of 56 bits, for any CPU.
#include "crypto/pairing/make_kernels.hpp"
#include "crypto/pairing/montgomery_limbs.hpp"
#include "crypto/pairing/sliced_field.hpp"

namespace lanewise::bn {
namespace {

struct OneWord {
    using Word = uint64_t;
    using Bits = uint64_t;
    using Column = uint128_t;
    static constexpr size_t lanes = 1;
    static constexpr size_t radix = 56;

    template <class Lane>
    LANEWISE_INLINE static Bits gather(Lane lane) {
        return lane(0);
    }

    LANEWISE_INLINE static Word splat(uint64_t value) { return value; }
    LANEWISE_INLINE static Word select(Bits mask, Word a, Word b) { return ct::select(mask, a, b); }
    LANEWISE_INLINE static Word narrow(Column column) { return static_cast<Word>(column); }
    LANEWISE_INLINE static Column widen(Word a) { return int128_t{static_cast<int64_t>(a)}; }
    LANEWISE_INLINE static Word upper_half(Column column) { return narrow(column >> 64); }

    LANEWISE_INLINE static Column product(Word a, Word b) {
        return int128_t{static_cast<int64_t>(a)} * static_cast<int64_t>(b);
    }

    /// If gcc sees that a factor is positive, it takes two multiplications for one.
    LANEWISE_INLINE static void add_product(Column& sum, Word a, Word b) {
        sum += product(ct::barrier(a), b);
    }
};

using Real = Field<SlicedField<MontgomeryLimbs<OneWord>, 1>>;
using Complex = Field<SlicedField<MontgomeryLimbs<OneWord>, 2>>;

template <class F>
uint64_t satisfies(const Parameters& curve, const Numbers<2 * F::degree>& point, const Number* b) {
    const F field(curve);
    typename F::Element c[3];
    auto& [x, y, other] = c;
    field.load_items(c, &point);
    typename F::Wide left;
    typename F::Wide right;
    field.square(left, y);
    field.product(other, x, x);
    field.multiply(right, other, x);
    field.load_constants(&other, 1, b);
    field.lift(right, other);
    field.reduce(other, left - right);
    return field.is_zero(other).lane[0] | zero_mask(point);
}

}  // namespace

uint64_t on_curve_mask(const Parameters& curve, const G1Point& p) {
    const Number b = {{3}};
    return satisfies<Real>(curve, p, &b);
}

uint64_t on_curve_mask(const Parameters& curve, const G2Point& q) {
    return satisfies<Complex>(curve, q, curve.twist_b.at);
}

void add_in_g1(const Parameters& curve, G1Point& p, const G1Point& q) {
    add_points<Real>(curve, p, q);
}

void multiply_in_g1(const Parameters& curve, G1Point* p, const Digits* scalar) {
    multiply_points<Real>(curve, p, scalar);
}

constinit const Design Design::portable = make_design<Complex>("portable");
constinit const GroupKernels GroupKernels::portable = make_group_kernels<Complex, Real, Complex>();

}  // namespace lanewise::bn
