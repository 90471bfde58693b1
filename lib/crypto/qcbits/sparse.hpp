// Sparse elements, as secret lists of indices.
#pragma once

#include "crypto/qcbits/ring.hpp"

namespace lanewise::qcbits {

/// It is wiped in the end.
class IndexList {
public:
    static constexpr size_t capacity = 272;

    explicit IndexList(size_t size) : size_(size) {}
    ~IndexList() { wipe_objects(indices_); }

    [[nodiscard]] std::span<uint32_t> span() { return {indices_.data(), size_}; }
    [[nodiscard]] std::span<const uint32_t> span() const { return {indices_.data(), size_}; }

    /// The indices as 32-bit words.
    [[nodiscard]] ByteSpan bytes() { return {reinterpret_cast<uint8_t*>(indices_.data()), 4 * size_}; }

    /// Turns random bytes() into distinct indices below n. Rejection sampling would leak the key by its time.
    void sample(const Ring& ring, size_t n);

private:
    alignas(64) std::array<uint32_t, capacity> indices_{};
    size_t size_;
};

/// Makes the error whose indices below 2r come from the list's random bytes.
void sample_error(const Ring& ring, Pair& error, IndexList& random);

/// Throws Error unless the mask is set. Whether a key is well formed says nothing about one that is, so the
/// verdict is public.
void require_of_key(uint64_t mask, std::string_view complaint, std::string_view set);

/// The secret parity-check matrix (h0, h1), ready for decoding. Its functions take a ring with its kernels.
class CheckMatrix {
public:
    /// Throws Error, which names the set, unless both lists are sets of indices below r.
    CheckMatrix(const Ring& ring, const std::array<IndexList, 2>& lists, std::string_view set);

    [[nodiscard]] const Kernels& kernels() const { return kernels_; }
    [[nodiscard]] const Element& half(size_t which) const { return halves_[which]; }

    /// out = word[0] * h0 + word[1] * h1.
    void syndrome(const Ring& ring, Element& out, const Pair& word) const;

    /// The same for a word whose second half is zero.
    void syndrome(const Ring& ring, Element& out, const Element& word) const;

    /// Compares the number of unsatisfied checks at each position of one half with the thresholds.
    void count(const Ring& ring, std::initializer_list<Threshold> thresholds, const Element& syndrome,
               size_t half) const;

private:
    [[nodiscard]] Step* walk(size_t half) const;

    const Kernels& kernels_;
    Pair halves_;
    size_t walk_length_;
    Scratch walks_;
    Scratch leaves_;
    std::array<Factor, 2> factors_{};
};

}  // namespace lanewise::qcbits
