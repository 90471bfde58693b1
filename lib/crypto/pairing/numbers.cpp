#include "crypto/pairing/numbers.hpp"

#include "arith/division_steps.hpp"

namespace lanewise::bn {
namespace {

/// In two's complement.
struct Signed {
    uint64_t word[5];

    [[nodiscard]] uint64_t negative_mask() const { return ct::bit_mask(word[4] >> 63); }

    void scale_add(uint64_t factor, int64_t addend) {
        const auto sign = static_cast<uint64_t>(addend >> 63);
        uint64_t carry = 0;
        LANEWISE_UNROLL
        for (size_t i = 0; i < 5; ++i) {
            const uint128_t sum =
                uint128_t{word[i]} * factor + carry + (i == 0 ? static_cast<uint64_t>(addend) : sign);
            word[i] = static_cast<uint64_t>(sum);
            carry = static_cast<uint64_t>(sum >> 64);
        }
    }

    /// Adds a if both masks are clear, and subtracts it if only `minus` is set.
    void add(const Number& a, uint64_t minus, uint64_t skip = 0) {
        uint64_t carry = minus & 1;
        LANEWISE_UNROLL
        for (size_t i = 0; i < 5; ++i) {
            const uint128_t sum = uint128_t{word[i]} + ((i < 4 ? a.word[i] & ~skip : 0) ^ minus) + carry;
            word[i] = static_cast<uint64_t>(sum);
            carry = static_cast<uint64_t>(sum >> 64);
        }
    }

    void subtract(const Number& a) { add(a, ~uint64_t{0}); }

    /// For a value strictly within `bound` times p of zero. Steps of p towards zero end in [-p, p).
    [[nodiscard]] Number least_residue(const Number& p, size_t bound) {
        for (size_t i = 1; i < bound; ++i) {
            add(p, ~negative_mask());
        }
        add(p, 0, ~negative_mask());
        return {{word[0], word[1], word[2], word[3]}};
    }
};

}  // namespace

uint64_t below_mask(const Number& a, const Number& b) {
    Signed difference = {{a.word[0], a.word[1], a.word[2], a.word[3], 0}};
    difference.subtract(b);
    return difference.negative_mask();
}

Number negative(const Number& a, const Number& p) {
    Signed result = {};
    result.subtract(a);
    return result.least_residue(p, 1);
}

Number inverse(const Number& a, const Number& p) {
    using arith::StepNumber;
    const StepNumber result = arith::invert_by_steps(StepNumber::from(a.word), StepNumber::from(p.word));
    Signed value = {};
    for (size_t i = 5; i-- > 0;) {
        value.scale_add(pow2(StepNumber::radix), result.limb[i]);
    }
    return value.least_residue(p, arith::inverse_bound);
}

Number least_residue(const int64_t* limbs, const uint64_t* radices, size_t count, const Number& p) {
    Signed value = {};
    for (size_t i = count; i-- > 0;) {
        value.scale_add(radices[i], limbs[i]);
    }
    return value.least_residue(p, 2);
}

}  // namespace lanewise::bn
