#include "support/company.hpp"

#include <algorithm>

#include "base/bits.hpp"
#include "base/threads.hpp"
#include "support/memory.hpp"
#include "support/mpi_world.hpp"

#if LANEWISE_MPI
#include <mpi.h>
#endif

namespace lanewise::cli {
namespace {

#if LANEWISE_MPI

class MpiTeam final : public Team {
public:
    MpiWorld world;

    [[nodiscard]] size_t size() const override { return world.size; }
    [[nodiscard]] size_t rank() const override { return world.rank; }

    void start(size_t channel, std::span<const ByteView> out, std::span<Bytes> in) override {
        const auto post = [&](auto bytes, size_t peer, auto call) {
            constexpr size_t most = size_t{1} << 30;  // MPI counts in an int.
            for (size_t at = 0; at < bytes.size() && peer != rank(); at += most) {
                call(&bytes[at], static_cast<int>(std::min(most, bytes.size() - at)), MPI_BYTE,
                     static_cast<int>(peer), static_cast<int>(channel), MPI_COMM_WORLD,
                     &requests_[channel].emplace_back());
            }
        };
        for (size_t peer = 0; peer < size(); ++peer) {
            post(ByteSpan(in[peer]), peer, MPI_Irecv);
            post(out[peer], peer, MPI_Isend);
        }
    }

    void finish(size_t channel) override {
        std::vector<MPI_Request>& requests = requests_[channel];
        MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
        requests.clear();
    }

private:
    std::vector<MPI_Request> requests_[channels];
};

#endif

}  // namespace

Company::Company() : cpus(available_cpus()), memory(available_memory()) {
    if (!has_company()) {
        return;
    }
#if LANEWISE_MPI
    auto team = std::make_unique<MpiTeam>();
    cpus = team->world.cpus();
    memory = team->least(memory / static_cast<double>(team->world.neighbours));
    team_ = std::move(team);
#endif
}

Bytes Company::broadcast(Bytes bytes) const {
    return team_ ? std::move(team_->gather(leads() ? bytes : ByteView())[0]) : std::move(bytes);
}

void Company::leave() const {
#if LANEWISE_MPI
    if (team_) {
        MpiWorld::leave();
    }
#endif
}

}  // namespace lanewise::cli
