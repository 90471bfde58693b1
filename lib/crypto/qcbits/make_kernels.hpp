// Instantiates the quasi-cyclic kernels for one lane type and carry-less multiplier.
#pragma once

#include "crypto/qcbits/counters.hpp"
#include "crypto/qcbits/product.hpp"

namespace lanewise::qcbits {

/// See Kernels::scatter. Every index is compared with the number of every 32-bit word.
template <class L>
void scatter(size_t r, Element& out, const uint32_t* indices, size_t count, size_t first) {
    using U32 = typename L::U32;
    const size_t n = padded_words(r);
    __builtin_memset(out.words, 0, sizeof out.words);
    for (size_t k = 0; k < count; ++k) {
        // One below `first` wraps around, to a word that does not exist.
        const auto position = static_cast<uint32_t>(indices[k] - first);
        uint32_t bit = 1;
        unrolled<5>([&]<size_t B>() LANEWISE_INLINE_LAMBDA {
            bit = static_cast<uint32_t>(ct::select(ct::bit_mask(position >> B), bit << pow2(B), bit));
        });
        U32 word = L::template iota<U32>();
        for (size_t i = 0; i < n; i += L::words, word += static_cast<uint32_t>(2 * L::words)) {
            const U32 here = 0 - (((word ^ position >> 5) - 1) >> 31);
            store(out.words + i, load<U32>(out.words + i) | (here & bit));
        }
    }
    for (size_t i = r / 64; i < n; ++i) {
        out.words[i] &= word_mask(r, i);
    }
}

template <class L, class Multiplier>
consteval Kernels make_kernels() {
    return {L::backend, Product<L, Multiplier>::add, scatter<L>, Counters<L>::count, Counters<L>::at_least};
}

}  // namespace lanewise::qcbits
