// Ephemeral elliptic curves by complex multiplication (Miele's thesis, chapter 6). A curve follows from a
// public seed alone, whatever the back end or the number of threads; docs/curves.md has the derivation. Its
// CM discriminant is small, so it fails that rule of SafeCurves and of Brainpool. Link with -lgmp.
#pragma once

#include "lanewise/bytes.hpp"
#include "lanewise/curve_form.hpp"

namespace lanewise::curvegen {

struct Options {
    unsigned bits = 256;  ///< Of p: from 64 to 2048.
    bool twist_secure = false;
    unsigned friendly = 0;  ///< With 32 or 64, p + 1 is a multiple of two to that power.

    /// 8, or a number up to 10^7 that is 3 mod 4 and has a class number up to 128. With 0, the seed chooses.
    unsigned discriminant = 0;

    /// Up to 1024, and 0 for the least that can be. The second counts only with twist security.
    unsigned max_cofactor = 0;
    unsigned max_twist_cofactor = 0;

    curves::Form form = curves::Form::weierstrass;  ///< Any but twisted_edwards.

    bool operator==(const Options&) const = default;
};

/// Where the search found a curve.
struct Hint {
    std::uint32_t window;
    std::uint32_t index;

    bool operator==(const Hint&) const = default;
};

struct Parameters {
    Bytes der;  ///< The explicit parameters of SEC 1, for the Weierstrass model.
    Hint hint;
};

/// Throws Error if no curve has such options.
[[nodiscard]] Parameters generate(const Options& options, ByteView seed, unsigned threads = 1);

/// Without a search. It shows that the curve is good, but not that it was the first, so whoever gives the
/// hint has a choice of curves. Throws Error with Fault::rejected if the hint leads to none.
[[nodiscard]] Parameters rebuild(const Options& options, ByteView seed, Hint hint);

/// The options as bytes, for a commitment. Those that mean the same give the same. Throws Error if one is out
/// of range.
[[nodiscard]] Bytes encode(const Options& options);

}  // namespace lanewise::curvegen
