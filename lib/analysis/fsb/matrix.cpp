#include "analysis/fsb/matrix.hpp"

#include <mutex>
#include <optional>

namespace lanewise::fsb {

/// From its highest bit down, a square has the last `rows` bits of its vector and then the first.
Matrix::Matrix(const Variant& variant) {
    const size_t half = variant.blocks;
    const size_t count = variant.columns() / variant.rows();
    const size_t skipped = variant.prime - variant.rows();
    squares_.resize(2 * half * count + 64);
    for (size_t k = 0; k < count; ++k) {
        const uint8_t* const vector = &pi_parities[k * ceil_div(variant.prime, 8)];
        const uint8_t* const end = vector + skipped / 8;
        uint8_t* const square = &squares_[2 * half * k];
        for (size_t i = 0; i < half; ++i) {
            square[half - 1 - i] = vector[i];
            square[2 * half - 1 - i] = static_cast<uint8_t>((end[i] << 8 | end[i + 1]) >> (8 - skipped % 8));
        }
    }
}

const Matrix& matrix_of(size_t index) {
    static std::once_flag once[variant_count];
    static std::optional<Matrix> matrices[variant_count];
    std::call_once(once[index], [&] { matrices[index].emplace(variants[index]); });
    return *matrices[index];
}

}  // namespace lanewise::fsb
