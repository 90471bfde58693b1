// What a number field sieve is looking for: two polynomials, and the bounds of each side.
#pragma once

#include <array>
#include <vector>

#include "arith/polynomial.hpp"

namespace lanewise::cofactor {

using arith::Integer;

inline constexpr size_t max_degree = 20;
inline constexpr size_t max_job_bytes = size_t{1} << 20;

/// Constant term first.
using arith::Polynomial;

struct Side {
    Polynomial polynomial;  ///< Primitive, and of degree 1 or more.
    uint64_t lim;           ///< The primes up to it were sieved.
    size_t lpb;             ///< No prime of a relation is above 2^lpb.
    size_t mfb;             ///< The bits that the primes above lim may have together.
};

/// Side 0 is the rational one, as CADO-NFS counts.
using Job = std::array<Side, 2>;

struct BoundRange {
    std::string_view name;
    uint64_t least, most;
};

inline constexpr auto bound_ranges = std::to_array<BoundRange>({{"lim0", 0, uint64_t{1} << 40},
                                                                {"lim1", 0, uint64_t{1} << 40},
                                                                {"lpb0", 1, 48},
                                                                {"lpb1", 1, 48},
                                                                {"mfb0", 0, 512},
                                                                {"mfb1", 0, 512}});

/// In the order of bound_ranges, and within them.
using Bounds = std::array<std::optional<uint64_t>, bound_ranges.size()>;

/// Reads the first max_job_bytes of a file of CADO-NFS, GGNFS or msieve. The bounds that are given win over
/// the file's. Throws Error, which names the file.
[[nodiscard]] Job read_job(ByteView file, std::string_view name, const Bounds& given);

/// norm = |b^d f(a / b)|.
void compute_norm(Integer& norm, const Polynomial& f, int64_t a, uint64_t b, Integer& scratch);

}  // namespace lanewise::cofactor
