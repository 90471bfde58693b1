// Cofactorization for the number field sieve (Miele's thesis, chapter 3), on the calling thread and the CPU's
// lanes. Both calls are fastest with thousands of numbers at a time, and neither is for secrets. Link with
// -lgmp.
#pragma once

#include <memory>
#include <string>

#include "lanewise/bytes.hpp"

namespace lanewise::nfs {

/// The primes of each number, ascending, as often as they occur. 0 and 1 have none.
[[nodiscard]] std::vector<std::vector<std::uint64_t>> factor_all(std::span<const std::uint64_t> numbers);

/// Survivors in, relations out, in the formats of nfs-cofactor(1).
class Filter {
public:
    struct Result {
        std::string relations;
        std::vector<std::uint64_t>
            bad_lines;  ///< The numbers of those that were skipped, from 1 in each call.
    };

    /// `job` is the text of a polynomial file with all bounds, and the yield is above 0 and up to 1. Throws
    /// Error.
    explicit Filter(std::string_view job, double yield = 0.99);
    Filter(Filter&&) noexcept;
    Filter& operator=(Filter&&) noexcept;
    ~Filter();

    /// Takes whole lines. A special-q holds into the next call.
    [[nodiscard]] Result run(std::string_view survivors);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lanewise::nfs
