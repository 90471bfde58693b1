#include "arith/division_steps.hpp"
#include "crypto/curve25519/residue.hpp"

namespace lanewise::curve25519 {

PortableField::Element invert(const Number& x) {
    using arith::StepNumber;
    const StepNumber d =
        arith::invert_by_steps(StepNumber::from(x.word), {{-19, 0, 0, 0, pow2(255 - 4 * StepNumber::radix)}});

    // What lies from bit 255 up, with 16 added, is worth 19 times as much below it.
    static_assert(arith::inverse_bound < 16);
    using F = PortableField;
    const auto limb = [&](size_t i) { return static_cast<uint64_t>(d.limb[i]); };
    const F::Element low = F::unpack({limb(0) | limb(1) << 60, limb(1) >> 4 | limb(2) << 56,
                                      limb(2) >> 8 | limb(3) << 52, limb(3) >> 12 | limb(4) << 48});
    const F::Element positive = F::add(low, F::small(19 * static_cast<uint64_t>((d.limb[4] >> 15) + 16)));
    return F::long_factor(F::sub(positive, F::small(19 * 16)));
}

}  // namespace lanewise::curve25519
