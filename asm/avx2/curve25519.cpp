// Curve25519 on the multiplier of 32 x 32 bits: Sandy2x's two lanes, and the four of the Cell.
#include "avx2/four_words.hpp"
#include "crypto/curve25519/carried_field.hpp"
#include "crypto/curve25519/make_kernels.hpp"

namespace lanewise::avx2 {
namespace {

struct TwoWords : curve25519::VectorWords<2> {
    /// If clang knows that a lane is zero, it uses a form of vmovq that Valgrind 3.19 cannot run.
    LANEWISE_INLINE static Word splat(uint64_t value) {
        Word word = {value, value};
        asm("" : "+x"(word));
        return word;
    }

    LANEWISE_INLINE static Control load_bytes(const uint8_t* from) {
        return as<Control>(_mm_cvtepu8_epi64(_mm_loadu_si16(from)));
    }

    LANEWISE_INLINE static Word product(Word a, Word b) {
        return as<Word>(_mm_mul_epu32(as<__m128i>(a), as<__m128i>(b)));
    }

    LANEWISE_INLINE static void add_product(Word& sum, Word a, Word b) {
        sum += product(a, b);
        asm("" : "+x"(sum));
    }

    LANEWISE_INLINE static Word small_product(Word a, uint64_t b) { return product(a, splat(b)); }

    class Picker {
    public:
        LANEWISE_INLINE explicit Picker(Control index)
            : wide_(__builtin_shufflevector(index, index, 0, 1, 0, 1)) {}

        template <class Rows>
        [[nodiscard]] LANEWISE_INLINE Word each_from(Rows rows) const {
            const FourWords::Word picked = wide_.each_from<2>(rows);
            return __builtin_shufflevector(picked, picked, 0, 1);
        }

    private:
        FourWords::Picker wide_;
    };
};

using TwoLanes = curve25519::CarriedField<TwoWords, 10>;
using FourLanes = curve25519::CarriedField<FourWords, 10>;

}  // namespace
}  // namespace lanewise::avx2

namespace lanewise::curve25519 {

constinit const Design Design::avx2_paired = make_design<lanewise::avx2::TwoLanes>("sandy2x");
constinit const Design Design::avx2_four_way = make_design<lanewise::avx2::FourLanes>("cell");

}  // namespace lanewise::curve25519
