// ChaCha20 on four blocks in the vector units, while the integer units run Poly1305.
#include "arith/transpose.hpp"
#include "crypto/aead/fused.hpp"
#include "neon/register.hpp"

namespace lanewise::neon {
namespace {

using V = Register::U32;

class ScalarMac : public aead::Poly1305 {
public:
    static constexpr size_t step_bytes = 16;

    explicit ScalarMac(const Poly1305& poly) : Poly1305(poly) {}

    LANEWISE_INLINE void finish(Poly1305& poly) const { poly.assign(h[0], h[1], h[2]); }
};

struct AeadOps {
    using Mac = ScalarMac;
    static constexpr size_t sets = 1;

    template <int N>
    LANEWISE_INLINE static V rotate(V x) {
        if constexpr (N % 8 == 0) {
            constexpr V bytes = {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c};
            return as<V>(Register::look_up(as<Register::Vec>(x), bytes << N | bytes >> (32 - N)));
        } else {
            return vsriq_n_u32(x << N, x, 32 - N);
        }
    }

    /// Each group of four vectors is a square, whose rows are a quarter of each block.
    LANEWISE_INLINE static void transpose(V* x) {
        Register::Vec rows[16];
        unrolled<16>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { rows[I] = as<Register::Vec>(x[I]); });
        unrolled<4>([&]<size_t G>()
                        LANEWISE_INLINE_LAMBDA { arith::transpose<Register, 32, 4>(rows + 4 * G); });
        unrolled<16>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { x[I % 4 * 4 + I / 4] = as<V>(rows[I]); });
    }
};

}  // namespace
}  // namespace lanewise::neon

namespace lanewise::aead {

constinit const Kernels Kernels::neon = Fused<neon::Register, neon::AeadOps>::kernels();

}  // namespace lanewise::aead
