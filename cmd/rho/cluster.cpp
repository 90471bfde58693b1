#include "rho/cluster.hpp"

#include <list>

#include "support/mpi_world.hpp"

#if LANEWISE_MPI
#include <mpi.h>
#endif

namespace lanewise::cli {
namespace {

#if LANEWISE_MPI

class MpiCluster final : public Cluster {
public:
    [[nodiscard]] size_t size() const override { return world_.size; }
    [[nodiscard]] size_t rank() const override { return world_.rank; }
    [[nodiscard]] unsigned cpus() const override { return world_.cpus(); }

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
        MpiWorld::leave();
    }

private:
    struct Parcel {
        std::vector<uint64_t> words;
        MPI_Request request;
    };

    MpiWorld world_;
    std::list<Parcel> parcels_;
};

#endif

}  // namespace

std::unique_ptr<Cluster> join_cluster() {
    if (has_company()) {
#if LANEWISE_MPI
        return std::make_unique<MpiCluster>();
#endif
    }
    return nullptr;
}

}  // namespace lanewise::cli
