// One record from each of k lists, with a given sum.
//
// The tree takes the longest 2^depth lists, and each run fixes one record of each of the others. Records need
// not look random: the tree sees them through a fixed random linear bijection, which keeps the solutions.
#pragma once

#include <functional>

#include "analysis/wagner/problem.hpp"

namespace lanewise::wagner {

struct RecordList {
    uint64_t count;

    /// Fills `out` with records, from that one on. Any thread may call it.
    std::function<void(uint64_t first, ByteSpan out)> read;
};

/// Its answer is an index into each list.
class XorLists final : public Problem {
public:
    static constexpr size_t most_bits = 1024;

    /// There are at least two lists, and none is empty. The target has the size of a record. `memory` is what
    /// the lists take.
    XorLists(std::vector<RecordList> lists, Bytes target, double memory);

    [[nodiscard]] std::vector<size_t> depths() const override;
    [[nodiscard]] Traits traits(size_t depth) const override;
    void describe(Digest& digest) const override;
    [[nodiscard]] Bytes target(size_t depth, uint64_t choice) const override;
    [[nodiscard]] std::unique_ptr<Leaf> leaf(const Pass& pass, size_t index) const override;
    [[nodiscard]] std::optional<Answer> answer(size_t depth, uint64_t choice,
                                               ByteView positions) const override;

private:
    class Slices;

    [[nodiscard]] size_t list_of_leaf(size_t depth, size_t leaf) const;
    [[nodiscard]] size_t position_bytes() const;

    /// The indices of the records that a choice fixes, and 0 for the lists of the tree.
    [[nodiscard]] Answer fixed(size_t depth, uint64_t choice) const;

    /// That of the target and some of the records: those from the lists of that rank by length on.
    [[nodiscard]] Bytes sum(const Answer& indices, size_t first_rank) const;

    /// It may write up to 7 bytes more.
    void mix(const uint8_t* record, uint8_t* out) const;

    std::vector<RecordList> lists_;
    Bytes target_;
    double memory_;
    std::vector<double> distinct_;
    std::vector<size_t> by_length_;  ///< By that, the longest first.

    /// For each word of an image, each byte of a record and each of its values.
    std::vector<uint64_t> images_;
};

}  // namespace lanewise::wagner
