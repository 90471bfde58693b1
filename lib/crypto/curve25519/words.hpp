// What the fields ask of a register: a word in each of its lanes. A back end derives from one of these, and
// adds its multiplier. The tests put intervals in the place of Word, which proves that no limb overflows.
//
// Word holds limbs. Control holds masks, digits and bits of scalars. Time depends on the value of neither.
#pragma once

#include "arith/lanes.hpp"

namespace lanewise::curve25519 {

struct ScalarWords {
    using Word = uint64_t;
    using Wide = uint128_t;
    using Control = uint64_t;
    static constexpr size_t lanes = 1;

    LANEWISE_INLINE static Word load(const uint64_t* from) { return *from; }
    LANEWISE_INLINE static void store(uint64_t* to, Word word) { *to = word; }
    LANEWISE_INLINE static Word splat(uint64_t value) { return value; }

    LANEWISE_INLINE static Control load_control(const uint64_t* from) { return *from; }
    LANEWISE_INLINE static Control load_bytes(const uint8_t* from) { return *from; }
    LANEWISE_INLINE static Control bit_mask(Control bits) { return ct::bit_mask(bits); }
    LANEWISE_INLINE static Word select(Control mask, Word a, Word b) { return ct::select(mask, a, b); }

    LANEWISE_INLINE static Wide product(Word a, Word b) { return Wide{a} * b; }
    LANEWISE_INLINE static void add_product(Wide& sum, Word a, Word b) { sum += product(a, b); }
    LANEWISE_INLINE static Word small_product(Word a, uint64_t b) { return a * b; }
    LANEWISE_INLINE static Word narrow(Wide wide) { return static_cast<Word>(wide); }

    /// Takes word `index % 16` from rows of 16.
    class Picker {
    public:
        LANEWISE_INLINE explicit Picker(Control index) {
            const uint64_t one_hot = ct::barrier(uint64_t{1} << (index % 16));
            for (size_t i = 0; i < 16; ++i) {
                masks_[i] = ct::bit_mask(one_hot >> i);
            }
        }

        LANEWISE_INLINE Word operator()(const uint64_t* row) const {
            using Pair = arith::Vectors<16>::U64;
            Pair picked = {};
            LANEWISE_UNROLL
            for (size_t i = 0; i < 16; i += 2) {
                picked |= lanewise::load<Pair>(row + i) & lanewise::load<Pair>(masks_ + i);
            }
            return picked[0] | picked[1];
        }

    private:
        uint64_t masks_[16];
    };
};

template <size_t Lanes>
struct VectorWords {
    using Word = typename arith::Vectors<8 * Lanes>::U64;
    using Wide = Word;
    using Control = Word;
    static constexpr size_t lanes = Lanes;

    LANEWISE_INLINE static Word load(const uint64_t* from) { return lanewise::load<Word>(from); }
    LANEWISE_INLINE static void store(uint64_t* to, Word word) { lanewise::store(to, word); }
    LANEWISE_INLINE static Word splat(uint64_t value) { return Word{} + value; }

    LANEWISE_INLINE static Control load_control(const uint64_t* from) { return load(from); }
    LANEWISE_INLINE static Control bit_mask(Control bits) { return 0 - (bits & 1); }
    LANEWISE_INLINE static Word select(Control mask, Word a, Word b) { return b ^ (mask & (a ^ b)); }
    LANEWISE_INLINE static Word narrow(Wide wide) { return wide; }

    /// The lanes of b are numbered after those of a.
    template <size_t... From>
    LANEWISE_INLINE static Word shuffle(Word a, Word b) {
        return __builtin_shufflevector(a, b, From...);
    }
};

/// The mask of a == b, for values below 2^63.
template <class M>
LANEWISE_INLINE typename M::Control equal_mask(typename M::Control a, uint64_t b) {
    return M::bit_mask(((a ^ b) - 1) >> 63);
}

}  // namespace lanewise::curve25519
