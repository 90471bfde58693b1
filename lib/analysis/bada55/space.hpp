// What a search goes through: the candidates of one procedure, or a family of procedures.
#pragma once

#include <atomic>

#include "analysis/bada55/procedure.hpp"

namespace lanewise::bada55 {

struct Find {
    uint64_t position;  ///< In the space.
    uint64_t index;     ///< In the procedure.
    Integer count;      ///< Of points.
};

/// What a search works with.
struct Means {
    Counter counter = count_by_steps;
    bool has_sea = false;
    Accelerator accelerator = {};
};

/// Rough figures for one position.
struct Outlook {
    double chance;
    double seconds;
};

/// Any number of threads may use one.
class Space {
public:
    virtual ~Space() = default;

    /// A procedure's description, with a "vulnerability". If it has "enumerate" too, the space is that
    /// procedure's family; and the procedure "survey" is the experiment of section 9.1.4. Throws Error unless
    /// it is whole and right.
    [[nodiscard]] static std::unique_ptr<Space> make(const Description& description);

    uint64_t size = 0;
    size_t most_bits = 0;  ///< Of any field in it.

    /// Shards take so many positions in turn. It is a power of two, and depends only on the description.
    uint64_t stripe = 1;

    /// A thread takes so many at a time, unless it has a GPU. It divides the stripe.
    uint64_t batch = 1;

    /// Whether an audit rejects any but the first secure candidate.
    bool expects_first = false;

    /// In order. Once `is_over` is set, it may return early and miss some.
    [[nodiscard]] virtual std::vector<Find> examine(uint64_t first, uint64_t end, const Means& means,
                                                    const std::atomic<bool>& is_over) const = 0;

    /// The procedure that the public is shown.
    [[nodiscard]] virtual Description describe(uint64_t position) const = 0;

    [[nodiscard]] virtual Outlook outlook(bool has_sea) const = 0;
};

}  // namespace lanewise::bada55
