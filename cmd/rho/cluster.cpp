#include "rho/cluster.hpp"

#include <algorithm>
#include <list>
#include <thread>

#include "base/fail.hpp"
#include "base/threads.hpp"
#include "support/command.hpp"

#if LANEWISE_MPI
#include <mpi.h>
#endif

namespace lanewise::cli {
namespace {

/// Going by Open MPI's launcher, MPICH's, and Slurm's with PMIx.
bool has_company() {
    const auto exceeds_one = [](const char* name) {
        const char* const value = std::getenv(name);
        return value != nullptr && to_number(value, 10) > 1U;
    };
    return exceeds_one("OMPI_COMM_WORLD_SIZE") || exceeds_one("PMI_SIZE") ||
           (exceeds_one("SLURM_STEP_NUM_TASKS") && std::getenv("PMIX_RANK") != nullptr);
}

#if LANEWISE_MPI

/// MPI's own handler ends the job at any error.
class MpiCluster final : public Cluster {
public:
    MpiCluster() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm machine{};
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
        MPI_Comm_size(machine, &neighbours_);
        MPI_Comm_free(&machine);
    }

    [[nodiscard]] size_t size() const override { return static_cast<size_t>(size_); }
    [[nodiscard]] size_t rank() const override { return static_cast<size_t>(rank_); }

    [[nodiscard]] unsigned cpus() const override {
        return std::clamp(std::thread::hardware_concurrency() / static_cast<unsigned>(neighbours_), 1U,
                          available_cpus());
    }

    void send(size_t to, std::vector<uint64_t> words) override {
        Parcel& parcel = parcels_.emplace_back(Parcel{std::move(words), MPI_REQUEST_NULL});
        MPI_Isend(parcel.words.data(), static_cast<int>(parcel.words.size()), MPI_UINT64_T,
                  static_cast<int>(to), 0, MPI_COMM_WORLD, &parcel.request);
    }

    [[nodiscard]] std::optional<rho::Message> poll() override {
        parcels_.remove_if([](Parcel& parcel) {
            int done = 0;
            MPI_Test(&parcel.request, &done, MPI_STATUS_IGNORE);
            return done != 0;
        });
        int arrived = 0;
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
        if (arrived == 0) {
            return std::nullopt;
        }
        int count = 0;
        MPI_Get_count(&status, MPI_UINT64_T, &count);
        std::vector<uint64_t> words(static_cast<size_t>(count));
        MPI_Recv(words.data(), count, MPI_UINT64_T, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        return rho::Message{static_cast<size_t>(status.MPI_SOURCE), std::move(words)};
    }

    void leave() override {
        for (Parcel& parcel : parcels_) {
            MPI_Wait(&parcel.request, MPI_STATUS_IGNORE);
        }
        MPI_Finalize();
    }

private:
    struct Parcel {
        std::vector<uint64_t> words;
        MPI_Request request;
    };

    int size_ = 0;
    int rank_ = 0;
    int neighbours_ = 0;
    std::list<Parcel> parcels_;
};

#endif

}  // namespace

std::unique_ptr<Cluster> join_cluster() {
    if (!has_company()) {
        return nullptr;
    }
#if LANEWISE_MPI
    return std::make_unique<MpiCluster>();
#else
    fail(Fault::bad_input, "this build has no MPI; install Open MPI and configure with -DLANEWISE_MPI=ON");
#endif
}

}  // namespace lanewise::cli
