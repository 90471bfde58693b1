#include "crypto/qcbits/sparse.hpp"

#include "base/ct.hpp"
#include "base/fail.hpp"

namespace lanewise::qcbits {

void sample(std::span<uint32_t> indices, size_t n, sha3::Sponge& stream) {
    Secret<4> word;
    for (size_t i = indices.size(); i-- > 0;) {
        stream.squeeze(word);
        const auto candidate = static_cast<uint32_t>(i + (load<uint32_t>(word.data()) * (n - i) >> 32));
        uint32_t taken = 0;
        for (const uint32_t other : indices.subspan(i + 1)) {
            taken |= (other ^ candidate) - 1;
        }
        indices[i] = static_cast<uint32_t>(ct::select(ct::bit_mask(taken >> 31), i, candidate));
    }
}

void require_of_key(uint64_t mask, std::string_view complaint, std::string_view set) {
    if (ct::declassified(mask) == 0) {
        fail(Fault::bad_input, "{}, so this is no secret key of {}", complaint, set);
    }
}

void SparseKey::expand(const Ring& ring, std::string_view set) {
    for (size_t half = 0; half < 2; ++half) {
        uint64_t in_range = ~uint64_t{0};
        for (const uint32_t index : list(half)) {
            in_range &= ct::less_mask(index, ring.length());
        }
        require_of_key(in_range, "an index is too large", set);
        ring.scatter(h[half], list(half));
        require_of_key(ct::equal_mask(ring.weight(h[half]), d), "an index is repeated", set);
    }
}

}  // namespace lanewise::qcbits
