// The processes that mpirun or srun has started together.
#pragma once

#include <cstddef>

namespace lanewise::cli {

/// Whether there are others. A process on its own never touches MPI. Throws Error in a build without MPI.
[[nodiscard]] bool has_company();

/// It starts MPI, whose own handler ends the job at any error. So does a process that ends without `leave`.
class MpiWorld {
public:
    MpiWorld();

    std::size_t size;
    std::size_t rank;
    std::size_t neighbours;  ///< On this machine, with this process.

    /// This process's share of its machine.
    [[nodiscard]] unsigned cpus() const;

    /// It waits for the others.
    static void leave();
};

}  // namespace lanewise::cli
