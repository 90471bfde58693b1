// What the tree asks of a problem.
#pragma once

#include <memory>
#include <optional>

#include "analysis/wagner/plan.hpp"
#include "base/digest.hpp"

namespace lanewise::wagner {

/// Records at equal distances, with slack after them.
struct Records {
    uint8_t* data;
    size_t count;
    size_t stride;

    [[nodiscard]] LANEWISE_INLINE uint8_t* operator[](size_t i) const { return data + i * stride; }
};

/// One phase of one run.
struct Pass {
    Levels levels;

    /// For each leaf, what is added to all its entries, lowest byte first.
    std::vector<Bytes> constants;

    /// In the last of two phases, the tags that the first has found.
    Bytes hints;
};

/// Any number of threads may use one.
class Leaf {
public:
    virtual ~Leaf() = default;

    /// Writes the records of a part if the leaves are generated. Otherwise it writes those of a slice of the
    /// leaf, with their whole values, and without its constant. `out` has room for its count of them, and
    /// slices are that long. Returns how many it has written.
    [[nodiscard]] virtual size_t write(size_t index, Records out) const = 0;
};

/// For a list that is stored by positions. Any number of threads may use one.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    virtual void evaluate(Records positions, Records out) const = 0;
};

using Answer = std::vector<uint64_t>;

class Problem {
public:
    virtual ~Problem() = default;

    /// A tree has 2^depth leaves.
    [[nodiscard]] virtual std::vector<size_t> depths() const = 0;
    [[nodiscard]] virtual Traits traits(size_t depth) const = 0;

    /// Names the problem for checkpoints.
    virtual void describe(Digest& digest) const = 0;

    /// What the leaves must sum to, under one of the choices.
    [[nodiscard]] virtual Bytes target(size_t depth, uint64_t choice) const = 0;

    [[nodiscard]] virtual std::unique_ptr<Leaf> leaf(const Pass& pass, size_t index) const = 0;

    /// For that list of level 1. Only a problem with generated leaves is asked.
    [[nodiscard]] virtual std::unique_ptr<Evaluator> evaluator(const Pass& /*pass*/, size_t /*index*/) const {
        return nullptr;
    }

    /// What the positions of all leaves stand for, if a check that does not rely on the tree finds it right.
    [[nodiscard]] virtual std::optional<Answer> answer(size_t depth, uint64_t choice,
                                                       ByteView positions) const = 0;
};

}  // namespace lanewise::wagner
