// A collision of a toy's compression function, as a problem of 16 lists (section 7.2.2).
//
// An entry of a leaf is the sum of a pair of columns from one block, and a single column from half of
// another. Its position is the single's index, and above that the pair's: a first column, and the distance to
// the second, which is cyclic and less than half a block. That takes 3L - 2 bits, and no table to read.
//
// Unlike in the chapter, no leaf is ever stored. The pairs are sorted by the bits of clamp and part, so that
// each single column finds those that take it into a part in one place.
#pragma once

#include "analysis/wagner/problem.hpp"
#include "analysis/wagner/toy.hpp"

namespace lanewise::wagner {

/// Its answer is the 48 columns, in order.
class Collision final : public Problem {
public:
    explicit Collision(Toy toy);

    [[nodiscard]] std::vector<size_t> depths() const override { return {4}; }
    [[nodiscard]] Traits traits(size_t depth) const override;
    void describe(Digest& digest) const override;
    [[nodiscard]] Bytes target(size_t depth, uint64_t choice) const override;
    [[nodiscard]] std::unique_ptr<Leaf> leaf(const Pass& pass, size_t index) const override;
    [[nodiscard]] std::unique_ptr<Evaluator> evaluator(const Pass& pass, size_t index) const override;
    [[nodiscard]] std::optional<Answer> answer(size_t depth, uint64_t choice,
                                               ByteView positions) const override;

private:
    Toy toy_;
    std::vector<Toy::Column> columns_;
};

}  // namespace lanewise::wagner
