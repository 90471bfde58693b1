// The team of a solver, and its part of the machine.
#pragma once

#include <memory>

#include "base/team.hpp"

namespace lanewise::cli {

struct Company {
    /// It joins the other processes, if there are any.
    Company();

    unsigned cpus;
    double memory;  ///< The least that any rank has.

    [[nodiscard]] Team& team() const { return team_ ? *team_ : solo(); }
    [[nodiscard]] bool leads() const { return team().rank() == 0; }

    /// Rank 0's bytes.
    [[nodiscard]] Bytes broadcast(Bytes bytes) const;

    /// A process that ends without it makes the launcher end all the others.
    void leave() const;

private:
    std::unique_ptr<Team> team_;
};

}  // namespace lanewise::cli
