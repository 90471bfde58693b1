#include "crypto/qcbits/ring.hpp"

#include <algorithm>

#include "base/ct.hpp"
#include "base/fail.hpp"

namespace lanewise::qcbits {

void check_spare_bits(size_t r, ByteView bytes, std::string_view what, std::string_view set) {
    if (spare_bits(r, bytes.data()) != 0) {
        fail(Fault::bad_input, "spare bits are set, so this is no {} of {}", what, set);
    }
}

void Ring::read(Element& out, const uint8_t* from) const {
    out = {};
    std::copy_n(from, bytes(), reinterpret_cast<uint8_t*>(out.words));
}

uint64_t Ring::weight(const Element& a) const {
    uint64_t total = 0;
    for (size_t i = 0; i <= r_ / 64; ++i) {
        total += ct::popcount(a.words[i]);
    }
    return total;
}

uint64_t Ring::equal_mask(const Element& a, const Element& b) const {
    return ct::equal_mask(view(a).data(), view(b).data(), bytes());
}

void Ring::add(Element& sum, const Element& a) const {
    add_common(sum, a, a);
}

void Ring::add_common(Element& sum, const Element& a, const Element& b) const {
    for (size_t i = 0, n = padded_words(r_); i < n; ++i) {
        sum.words[i] ^= a.words[i] & b.words[i];
    }
}

/// Squaring moves coefficient i to 2i, so any number of squarings is one public permutation.
void Ring::square_repeatedly(Element& out, const Element& a, size_t times) const {
    size_t step = 1;
    for (size_t i = 0; i < times; ++i) {
        step = (step + (r_ & (0 - (step & 1)))) / 2;
    }
    out = {};
    for (size_t i = 0, from = 0; i <= r_ / 64; ++i) {
        uint64_t word = 0;
        for (size_t bit = 0; bit < 64; ++bit) {
            word |= (a.words[from / 64] >> from % 64 & 1) << bit;
            from = std::min(from + step, from + step - r_);
        }
        out.words[i] = word & word_mask(r_, i);
    }
}

/// The inverse is the power 2^order - 2. The chain of Itoh and Tsujii keeps out = a^(2^k - 1), for ever
/// longer prefixes k of order - 1.
void Ring::invert(Element& out, const Element& a, size_t order) const {
    const Wiped<std::array<Element, 2>> memory;
    Element& power = (*memory)[0];
    Element& product = (*memory)[1];
    const auto extend = [&](size_t times, const Element& factor) {
        square_repeatedly(power, out, times);
        product = {};
        add_product(product, power, factor);
        out = product;
    };
    out = a;
    for (size_t bit = ceil_log2(order) - 1; bit-- > 0;) {
        const size_t prefix = (order - 1) >> bit;
        extend(prefix / 2, out);
        if (prefix % 2 != 0) {
            extend(1, a);
        }
    }
    square_repeatedly(out, product, 1);
}

}  // namespace lanewise::qcbits
