#include "crypto/qcbits/sparse.hpp"

#include <algorithm>

#include "base/ct.hpp"
#include "base/fail.hpp"

namespace lanewise::qcbits {

void IndexList::sample(const Ring& ring, size_t n) {
    // The first word is for the last place.
    std::ranges::reverse(span());
    for (size_t i = 0; i < size_; ++i) {
        indices_[i] = static_cast<uint32_t>(i + (indices_[i] * (n - i) >> 32));
    }
    ring.kernels().make_distinct(indices_.data(), size_);
}

void sample_error(const Ring& ring, Pair& error, IndexList& random) {
    const size_t r = ring.shape().r;
    random.sample(ring, 2 * r);
    ring.scatter(error[0], random.span());
    ring.scatter(error[1], random.span(), r);
}

void require_of_key(uint64_t mask, std::string_view complaint, std::string_view set) {
    if (ct::declassified(mask) == 0) {
        fail(Fault::bad_input, "{}, so this is no secret key of {}", complaint, set);
    }
}

CheckMatrix::CheckMatrix(const Ring& ring, const std::array<IndexList, 2>& lists, std::string_view set)
    : kernels_(ring.kernels()),
      halves_(ring.shape()),
      walk_length_(walk_length(ring.shape().r, lists[0].span().size())),
      walks_(2 * walk_length_ * sizeof(Step)),
      leaves_(2 * ring.shape().leaf_words() * sizeof(uint64_t)) {
    const Shape& shape = ring.shape();
    for (size_t half = 0; half < 2; ++half) {
        const std::span<const uint32_t> list = lists[half].span();
        uint64_t in_range = ~uint64_t{0};
        for (const uint32_t index : list) {
            in_range &= ct::less_mask(index, shape.r);
        }
        require_of_key(in_range, "an index is too large", set);
        ring.scatter(halves_[half], list);
        require_of_key(ct::equal_mask(halves_[half].weight(), list.size()), "an index is repeated", set);
        kernels_.plan_walk(shape.r, walk(half), list.data(), list.size());
        factors_[half] = ring.split(halves_[half], leaves_.data() + half * 8 * shape.leaf_words());
    }
}

Step* CheckMatrix::walk(size_t half) const {
    return reinterpret_cast<Step*>(walks_.data()) + half * walk_length_;
}

void CheckMatrix::syndrome(const Ring& ring, Element& out, const Pair& word) const {
    out.clear();
    ring.add_products(out, word, factors_);
}

void CheckMatrix::syndrome(const Ring& ring, Element& out, const Element& word) const {
    out.clear();
    ring.add_product(out, word, factors_[0]);
}

void CheckMatrix::count(const Ring& ring, std::initializer_list<Threshold> thresholds,
                        const Element& syndrome, size_t half) const {
    kernels_.count(ring.shape(), thresholds.begin(), thresholds.size(), syndrome.words(), walk(half),
                   walk_length_, ring.work());
}

}  // namespace lanewise::qcbits
