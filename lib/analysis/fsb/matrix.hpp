// FSB's matrix: squares, each with the rotations of one vector of the constants.
#pragma once

#include "analysis/fsb/parameters.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise::fsb {

/// A column is a number, whose highest bit is the first row; so in memory its bytes are in the reverse of the
/// specification's order. A square is then one number of twice the length, and its column t begins at bit t.
/// That is all the memory it takes, which keeps FSB-256 within the L2 cache.
class Matrix {
public:
    explicit Matrix(const Variant& variant);

    /// One after another. Some zeros follow, so that whole vectors can be read.
    [[nodiscard]] const uint8_t* squares() const { return squares_.data(); }

private:
    Bytes squares_;
};

/// That of variants[index]. It is made at its first use.
[[nodiscard]] const Matrix& matrix_of(size_t index);

}  // namespace lanewise::fsb
