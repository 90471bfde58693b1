// Curve25519 on the multiplier of 32 x 32 bits: Sandy2x's two lanes.
#include "crypto/curve25519/carried_field.hpp"
#include "crypto/curve25519/make_kernels.hpp"
#include "neon/register.hpp"

namespace lanewise::neon {
namespace {

struct TwoWords : curve25519::VectorWords<2> {
    LANEWISE_INLINE static Control load_bytes(const uint8_t* from) { return Control{from[0], from[1]}; }

    LANEWISE_INLINE static Word product(Word a, Word b) { return Register::product(a, b); }
    LANEWISE_INLINE static void add_product(Word& sum, Word a, Word b) {
        sum = Register::add_product(sum, a, b);
    }
    LANEWISE_INLINE static Word small_product(Word a, uint64_t b) { return product(a, splat(b)); }

    /// A row of 16 words is two tables of four registers. TBX leaves the bytes whose index is beyond its own.
    class Picker {
    public:
        LANEWISE_INLINE explicit Picker(Control index)
            : bytes_(as<uint8x16_t>(Register::look_up(index % 16 * 8, Control{0, 8 * arith::byte_ones})) +
                     Register::iota<uint8x16_t>() % 8) {}

        LANEWISE_INLINE Word operator()(const uint64_t* row) const {
            const auto* const table = reinterpret_cast<const uint8_t*>(row);
            return as<Word>(
                vqtbx4q_u8(vqtbl4q_u8(vld1q_u8_x4(table), bytes_), vld1q_u8_x4(table + 64), bytes_ - 64));
        }

        /// Lane i picks from rows(i).
        template <class Rows>
        [[nodiscard]] LANEWISE_INLINE Word each_from(Rows rows) const {
            return shuffle<0, 3>((*this)(rows(0)), (*this)(rows(1)));
        }

    private:
        uint8x16_t bytes_;
    };
};

using TwoLanes = curve25519::CarriedField<TwoWords, 10>;

}  // namespace
}  // namespace lanewise::neon

namespace lanewise::curve25519 {

constinit const Design Design::neon_paired = make_design<lanewise::neon::TwoLanes>("sandy2x");
constinit const LaneKernels LaneKernels::neon = make_lane_kernels<lanewise::neon::TwoLanes>(Backend::neon);

}  // namespace lanewise::curve25519
