// The processes that mpirun or srun has started together.
#pragma once

#include "analysis/rho/team.hpp"

namespace lanewise::cli {

/// A process that ends without `leave` makes the launcher end all the others.
class Cluster : public rho::Team {
public:
    /// This process's share of its machine.
    [[nodiscard]] virtual unsigned cpus() const = 0;

    /// Once all its messages have been sent. It waits for the others.
    virtual void leave() = 0;
};

/// Null for a process on its own, which never touches MPI. Throws Error in a build without MPI.
[[nodiscard]] std::unique_ptr<Cluster> join_cluster();

}  // namespace lanewise::cli
