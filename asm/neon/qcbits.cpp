#include "crypto/qcbits/make_kernels.hpp"
#include "neon/lanes.hpp"

namespace lanewise::neon {

/// crypto/qcbits/product.hpp has the contract.
struct Multiplier {
    using Wide = Register::Vec;

    template <int I, int J>
    LANEWISE_INLINE static Wide multiply(Wide a, Wide b) {
        return Register::clmul<I, J>(a, b);
    }
};

/// For qcbits::BarrelShifter.
class FineShift {
public:
    using Vec = Lanes::Vec;
    using U8 = Register::U8;
    using U32 = Register::U32;

    LANEWISE_INLINE explicit FineShift(uint32_t distance)
        : down_{(distance + 7 - Register::iota<U32>()) / 8, (distance + 3 - Register::iota<U32>()) / 8},
          sources_((Register::iota<U8>() + static_cast<uint8_t>(4 * distance)) % 32) {}

    LANEWISE_INLINE static Vec blend(Vec mask, Vec if_set, Vec if_clear) {
        return Lanes::select(mask, if_set, if_clear);
    }

    [[nodiscard]] LANEWISE_INLINE Vec shift(Vec low, Vec high) const {
        const uint8x16x2_t lanes = {{funnel(Lanes::low(low), Lanes::low(high), down_[0]),
                                     funnel(Lanes::high(low), Lanes::high(high), down_[1])}};
        return Lanes::join(as<Register::Vec>(vqtbl2q_u8(lanes, sources_)),
                           as<Register::Vec>(vqtbl2q_u8(lanes, sources_ ^ 16)));
    }

private:
    /// USHL shifts down by a negative count, and gives zero for one of 32.
    LANEWISE_INLINE static U8 funnel(Register::Vec low, Register::Vec high, U32 down) {
        return as<U8>(vshlq_u32(as<U32>(low), as<int32x4_t>(0 - down)) |
                      vshlq_u32(as<U32>(high), as<int32x4_t>(32 - down)));
    }

    U32 down_[2];
    U8 sources_;
};

}  // namespace lanewise::neon

namespace lanewise::qcbits {

constinit const Kernels Kernels::neon =
    make_kernels<neon::Lanes, neon::Multiplier, BarrelShifter<neon::Lanes, neon::FineShift>>();

}  // namespace lanewise::qcbits
