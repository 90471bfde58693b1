// The integers modulo p = 2^255 - 19 in four full words, for CPUs with mulx, adcx and adox. limb_field.hpp
// has the contracts. It is in assembly because compilers do not keep two chains of carries in flight.
//
// The types carry the bounds: a Factor is any 256 bits, and an Element is below 2^255 + 2^23. A carry out of
// the top word is worth 38, and after one fold of it an Element leaves no room for a second.
#pragma once

#include "crypto/curve25519/words.hpp"

namespace lanewise::avx2 {

struct MulxField {
    using M = curve25519::ScalarWords;

    struct Factor {
        uint64_t w0, w1, w2, w3;
    };
    struct Element : Factor {};

    LANEWISE_INLINE static Element small(uint64_t value) { return {{value, 0, 0, 0}}; }
    LANEWISE_INLINE static Factor factor(const Factor& a) { return a; }
    LANEWISE_INLINE static Factor long_factor(const Factor& a) { return a; }

    LANEWISE_INLINE static Element unpack(const uint64_t (&words)[4]) {
        return {{words[0], words[1], words[2], words[3] & low_63}};
    }

    LANEWISE_INLINE static Factor unpack_factor(const uint64_t (&words)[4]) {
        return {words[0], words[1], words[2], words[3]};
    }

    /// A value below 2p is p or more just if adding 19 reaches bit 255.
    LANEWISE_INLINE static void pack(uint64_t (&words)[4], const Factor& value) {
        const Element a = fold(value, 0);
        const Factor r = plus_word(a, ct::bit_mask(plus_word(a, 19).w3 >> 63) & 19);
        words[0] = r.w0;
        words[1] = r.w1;
        words[2] = r.w2;
        words[3] = r.w3 & low_63;
    }

    LANEWISE_INLINE static Factor select(uint64_t mask, const Factor& if_set, Factor r) {
        asm("test %[mask], %[mask]\n\t"
            "cmovnz %[a0], %[r0]\n\t"
            "cmovnz %[a1], %[r1]\n\t"
            "cmovnz %[a2], %[r2]\n\t"
            "cmovnz %[a3], %[r3]"
            : [r0] "+&r"(r.w0), [r1] "+&r"(r.w1), [r2] "+&r"(r.w2), [r3] "+&r"(r.w3)
            : [mask] "r"(mask), [a0] "rm"(if_set.w0), [a1] "rm"(if_set.w1), [a2] "rm"(if_set.w2),
              [a3] "rm"(if_set.w3)
            : "cc");
        return r;
    }

    LANEWISE_INLINE static Factor add(Factor a, const Element& b) {
        const uint64_t overflow = add_words(a, b);
        return plus_word(a, overflow & 38);
    }

    /// If two Elements overflow, what is left fits the low word with room to spare.
    LANEWISE_INLINE static Factor add(const Element& a, const Element& b) {
        Factor r = a;
        const uint64_t overflow = add_words(r, b);
        r.w0 += overflow & 38;
        return r;
    }

    LANEWISE_INLINE static Factor sub(Factor r, const Element& b) {
        uint64_t borrow = 0;
        asm("sub %[b0], %[r0]\n\t"
            "sbb %[b1], %[r1]\n\t"
            "sbb %[b2], %[r2]\n\t"
            "sbb %[b3], %[r3]\n\t"
            "sbb %[borrow], %[borrow]\n\t"
            "and $38, %[borrow]\n\t"
            "sub %[borrow], %[r0]\n\t"
            "sbb $0, %[r1]\n\t"
            "sbb $0, %[r2]\n\t"
            "sbb $0, %[r3]"
            : [r0] "+&r"(r.w0), [r1] "+&r"(r.w1), [r2] "+&r"(r.w2), [r3] "+&r"(r.w3), [borrow] "+&r"(borrow)
            : [b0] "rm"(b.w0), [b1] "rm"(b.w1), [b2] "rm"(b.w2), [b3] "rm"(b.w3)
            : "cc");
        return r;
    }

    LANEWISE_INLINE static Factor negate(const Element& a) { return sub(small(0), a); }

    LANEWISE_INLINE static Element scale_add(const Factor& a, uint64_t k, const Element& b) {
        Factor r = b;
        const uint64_t top = add_row(r.w0, r.w1, r.w2, r.w3, k, a);
        return fold(r, top);
    }

    LANEWISE_INLINE static Element mul(const Factor& a, const Factor& b) {
        Factor low;
        Factor high;
        uint64_t part;
        asm("mulx %[b0], %[t0], %[t1]\n\t"
            "mulx %[b1], %[part], %[t2]\n\t"
            "add %[part], %[t1]\n\t"
            "mulx %[b2], %[part], %[t3]\n\t"
            "adc %[part], %[t2]\n\t"
            "mulx %[b3], %[part], %[t4]\n\t"
            "adc %[part], %[t3]\n\t"
            "adc $0, %[t4]"
            : [t0] "=&r"(low.w0), [t1] "=&r"(low.w1), [t2] "=&r"(low.w2), [t3] "=&r"(low.w3),
              [t4] "=&r"(high.w0), [part] "=&r"(part)
            : "d"(a.w0), [b0] "rm"(b.w0), [b1] "rm"(b.w1), [b2] "rm"(b.w2), [b3] "rm"(b.w3)
            : "cc");
        high.w1 = add_row(low.w1, low.w2, low.w3, high.w0, a.w1, b);
        high.w2 = add_row(low.w2, low.w3, high.w0, high.w1, a.w2, b);
        high.w3 = add_row(low.w3, high.w0, high.w1, high.w2, a.w3, b);
        return reduce(low, high);
    }

    /// First the six products of different words. Then one chain doubles them, and the other adds the
    /// squares.
    LANEWISE_INLINE static Element sqr(const Factor& a) {
        Factor low;
        Factor high;
        uint64_t part;
        asm("mov %[a0], %%rdx\n\t"
            "xor %k[t7], %k[t7]\n\t"
            "mulx %[a1], %[t1], %[t2]\n\t"
            "mulx %[a2], %[part], %[t3]\n\t"
            "adcx %[part], %[t2]\n\t"
            "mulx %[a3], %[part], %[t4]\n\t"
            "adcx %[part], %[t3]\n\t"
            "mov %[a1], %%rdx\n\t"
            "mulx %[a2], %[part], %[t0]\n\t"
            "adox %[part], %[t3]\n\t"
            "adcx %[t0], %[t4]\n\t"
            "mulx %[a3], %[part], %[t5]\n\t"
            "adox %[part], %[t4]\n\t"
            "adcx %[t7], %[t5]\n\t"
            "mov %[a2], %%rdx\n\t"
            "mulx %[a3], %[part], %[t6]\n\t"
            "adox %[part], %[t5]\n\t"
            "adox %[t7], %[t6]\n\t"

            "mov %[a0], %%rdx\n\t"
            "xor %k[t7], %k[t7]\n\t"
            "mulx %%rdx, %[t0], %[part]\n\t"
            "adcx %[t1], %[t1]\n\t"
            "adox %[part], %[t1]\n\t"
            "mov %[a1], %%rdx\n\t"
            "mulx %%rdx, %[part], %%rdx\n\t"
            "adcx %[t2], %[t2]\n\t"
            "adox %[part], %[t2]\n\t"
            "adcx %[t3], %[t3]\n\t"
            "adox %%rdx, %[t3]\n\t"
            "mov %[a2], %%rdx\n\t"
            "mulx %%rdx, %[part], %%rdx\n\t"
            "adcx %[t4], %[t4]\n\t"
            "adox %[part], %[t4]\n\t"
            "adcx %[t5], %[t5]\n\t"
            "adox %%rdx, %[t5]\n\t"
            "mov %[a3], %%rdx\n\t"
            "mulx %%rdx, %[part], %%rdx\n\t"
            "adcx %[t6], %[t6]\n\t"
            "adox %[part], %[t6]\n\t"
            "adcx %[t7], %[t7]\n\t"
            "adox %%rdx, %[t7]"
            : [t0] "=&r"(low.w0), [t1] "=&r"(low.w1), [t2] "=&r"(low.w2), [t3] "=&r"(low.w3),
              [t4] "=&r"(high.w0), [t5] "=&r"(high.w1), [t6] "=&r"(high.w2), [t7] "=&r"(high.w3),
              [part] "=&r"(part)
            : [a0] "rm"(a.w0), [a1] "rm"(a.w1), [a2] "rm"(a.w2), [a3] "rm"(a.w3)
            : "rdx", "cc");
        return reduce(low, high);
    }

private:
    static constexpr uint64_t low_63 = ~uint64_t{0} >> 1;

    /// Returns the mask of the carry.
    LANEWISE_INLINE static uint64_t add_words(Factor& r, const Factor& b) {
        uint64_t carry = 0;
        asm("add %[b0], %[r0]\n\t"
            "adc %[b1], %[r1]\n\t"
            "adc %[b2], %[r2]\n\t"
            "adc %[b3], %[r3]\n\t"
            "sbb %[carry], %[carry]"
            : [r0] "+&r"(r.w0), [r1] "+&r"(r.w1), [r2] "+&r"(r.w2), [r3] "+&r"(r.w3), [carry] "+&r"(carry)
            : [b0] "rm"(b.w0), [b1] "rm"(b.w1), [b2] "rm"(b.w2), [b3] "rm"(b.w3)
            : "cc");
        return carry;
    }

    LANEWISE_INLINE static Factor plus_word(Factor r, uint64_t word) {
        asm("add %[word], %[r0]\n\t"
            "adc $0, %[r1]\n\t"
            "adc $0, %[r2]\n\t"
            "adc $0, %[r3]"
            : [r0] "+r"(r.w0), [r1] "+r"(r.w1), [r2] "+r"(r.w2), [r3] "+r"(r.w3)
            : [word] "r"(word)
            : "cc");
        return r;
    }

    /// Adds k * b to four words, and returns the fifth.
    LANEWISE_INLINE static uint64_t add_row(uint64_t& t0, uint64_t& t1, uint64_t& t2, uint64_t& t3,
                                            uint64_t k, const Factor& b) {
        uint64_t low;
        uint64_t high;
        asm("xor %k[low], %k[low]\n\t"
            "mulx %[b0], %[low], %[high]\n\t"
            "adcx %[low], %[t0]\n\t"
            "adox %[high], %[t1]\n\t"
            "mulx %[b1], %[low], %[high]\n\t"
            "adcx %[low], %[t1]\n\t"
            "adox %[high], %[t2]\n\t"
            "mulx %[b2], %[low], %[high]\n\t"
            "adcx %[low], %[t2]\n\t"
            "adox %[high], %[t3]\n\t"
            "mulx %[b3], %[low], %[high]\n\t"
            "adcx %[low], %[t3]\n\t"
            "mov $0, %k[low]\n\t"
            "adox %[low], %[high]\n\t"
            "adcx %[low], %[high]"
            : [t0] "+&r"(t0), [t1] "+&r"(t1), [t2] "+&r"(t2), [t3] "+&r"(t3), [low] "=&r"(low),
              [high] "=&r"(high)
            : "d"(k), [b0] "rm"(b.w0), [b1] "rm"(b.w1), [b2] "rm"(b.w2), [b3] "rm"(b.w3)
            : "cc");
        return high;
    }

    /// r + 2^256 top, for top <= 2^17. Bit 255 and above come down as multiples of 19.
    LANEWISE_INLINE static Element fold(const Factor& r, uint64_t top) {
        return {plus_word({r.w0, r.w1, r.w2, r.w3 & low_63}, 19 * (2 * top + (r.w3 >> 63)))};
    }

    LANEWISE_INLINE static Element reduce(Factor low, const Factor& high) {
        const uint64_t top = add_row(low.w0, low.w1, low.w2, low.w3, 38, high);
        return fold(low, top);
    }
};

}  // namespace lanewise::avx2
