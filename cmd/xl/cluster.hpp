// The team of a solver, and its part of the machine.
#pragma once

#include <memory>

#include "analysis/xl/team.hpp"

namespace lanewise::cli {

struct XlCluster {
    /// It joins the other processes, if there are any.
    XlCluster();

    unsigned cpus;
    double memory;  ///< The least that any rank has.

    [[nodiscard]] xl::Team& team() const { return company_ ? *company_ : xl::solo(); }
    [[nodiscard]] bool leads() const { return team().rank() == 0; }

    /// Rank 0's bytes.
    [[nodiscard]] Bytes broadcast(Bytes bytes) const;

    /// A process that ends without it makes the launcher end all the others.
    void leave() const;

private:
    std::unique_ptr<xl::Team> company_;
};

}  // namespace lanewise::cli
