#include "support/mpi_world.hpp"

#include <algorithm>
#include <thread>

#include "base/fail.hpp"
#include "base/threads.hpp"
#include "support/command.hpp"

#if LANEWISE_MPI
#include <mpi.h>
#endif

namespace lanewise::cli {

/// Going by Open MPI's launcher, MPICH's, and Slurm's with PMIx.
bool has_company() {
    const auto exceeds_one = [](const char* name) {
        const char* const value = std::getenv(name);
        return value != nullptr && to_number(value, 10) > 1U;
    };
    const bool has_some = exceeds_one("OMPI_COMM_WORLD_SIZE") || exceeds_one("PMI_SIZE") ||
                          (exceeds_one("SLURM_STEP_NUM_TASKS") && std::getenv("PMIX_RANK") != nullptr);
    if (has_some && LANEWISE_MPI == 0) {
        fail(Fault::bad_input,
             "this build has no MPI; install Open MPI and configure with -DLANEWISE_MPI=ON");
    }
    return has_some;
}

#if LANEWISE_MPI

MpiWorld::MpiWorld() {
    int value = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &value);
    MPI_Comm_size(MPI_COMM_WORLD, &value);
    size = static_cast<size_t>(value);
    MPI_Comm_rank(MPI_COMM_WORLD, &value);
    rank = static_cast<size_t>(value);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &value);
    neighbours = static_cast<size_t>(value);
    MPI_Comm_free(&machine);
}

unsigned MpiWorld::cpus() const {
    return std::clamp(std::thread::hardware_concurrency() / static_cast<unsigned>(neighbours), 1U,
                      available_cpus());
}

void MpiWorld::leave() {
    MPI_Finalize();
}

#endif

}  // namespace lanewise::cli
