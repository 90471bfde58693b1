// The host's queue. It cuts batches into slices and deals them to several streams, so that while one slice
// runs, others travel, and small batches run side by side.
#pragma once

#include <algorithm>

#include "analysis/factor/device.hpp"
#include "analysis/factor/programs.hpp"
#include "base/stopwatch.hpp"
#include "cuda/factor_kernel.hpp"

namespace lanewise::gpu {

struct StreamLimits {
    size_t streams = 8;
    size_t tile_bytes = size_t{1} << 20;  ///< For each stream, pinned on the host and again on the device.
    size_t scratch_bytes = size_t{64}
                           << 20;  ///< For each stream, on the device. One warp of any program must fit.
};

/// The runtime is CUDA's, or in the tests a twin on the host. It has these types:
///   HostMemory(bytes), DeviceMemory(bytes)   with get().
///   Stream   with upload(to, from, bytes), launch(launch) and download(to, from, bytes), which happen in
///   that order
///            at some time before wait() returns.
template <class Runtime>
class StreamDevice : public factor::Device {
public:
    explicit StreamDevice(const StreamLimits& limits = {}) : limits_(limits) {
        for (size_t i = 0; i < limits.streams; ++i) {
            slots_.push_back(std::make_unique<Slot>(limits));
        }
    }

    [[nodiscard]] std::span<const factor::Size> sizes() const override { return FactorSizes::all; }
    [[nodiscard]] size_t appetite() const override { return size_t{1} << 15; }

    void run(std::span<factor::Batch> batches) override {
        watch_.lap();
        for (factor::Batch& batch : batches) {
            const factor::Program program = on_device(batch.level);
            const factor::Size& size = FactorSizes::all[batch.size];
            const size_t tile_words = factor::tile_size(program.method, size.words);
            const size_t warps =
                std::min(limits_.tile_bytes / (8 * tile_words * warp_size / factor::tile_lanes),
                         limits_.scratch_bytes / (std::max(program.multiples, 1U) * size.multiple_bytes));
            for (size_t first = 0; first < batch.count; first += warps * warp_size) {
                const size_t count = std::min(warps * warp_size, batch.count - first);
                Slot& slot = free_slot();
                slot.batch = &batch;
                slot.home = {batch.tiles + first / factor::tile_lanes * tile_words,
                             ceil_div(count, factor::tile_lanes) * tile_words};
                slot.send(program, count);
            }
        }
        for (size_t i = 0; i < slots_.size(); ++i) {
            free_slot();
        }
    }

private:
    struct Slot {
        typename Runtime::HostMemory staging;
        typename Runtime::DeviceMemory tiles;
        typename Runtime::DeviceMemory scratch;
        typename Runtime::Stream stream;
        factor::Batch* batch = nullptr;  ///< Of the slice that is under way.
        std::span<uint64_t> home;

        explicit Slot(const StreamLimits& limits)
            : staging(limits.tile_bytes), tiles(limits.tile_bytes), scratch(limits.scratch_bytes) {}

        void send(const factor::Program& program, size_t count) {
            std::ranges::copy(home, static_cast<uint64_t*>(staging.get()));
            stream.upload(tiles.get(), staging.get(), home.size_bytes());
            stream.launch({program, batch->size, count, static_cast<uint64_t*>(tiles.get()), scratch.get()});
            stream.download(staging.get(), tiles.get(), home.size_bytes());
        }
    };

    /// The next in turn, once its slice is home. A batch is charged the time that the host has waited for it.
    Slot& free_slot() {
        Slot& slot = *slots_[turn_++ % slots_.size()];
        if (slot.batch != nullptr) {
            slot.stream.wait();
            std::copy_n(static_cast<const uint64_t*>(slot.staging.get()), slot.home.size(),
                        slot.home.begin());
            std::exchange(slot.batch, nullptr)->seconds += watch_.lap();
        }
        return slot;
    }

    factor::Program on_device(factor::Level level) {
        factor::Program program = factor::program_of(level);
        if (!codes_[level] && program.pairs.end != 0) {
            codes_[level].emplace(2 * size_t{program.pairs.end});
            auto& stream = free_slot().stream;
            stream.upload(codes_[level]->get(), program.code, 2 * size_t{program.pairs.end});
            stream.wait();
        }
        program.code = codes_[level] ? static_cast<const uint16_t*>(codes_[level]->get()) : nullptr;
        return program;
    }

    StreamLimits limits_;
    std::array<std::optional<typename Runtime::DeviceMemory>, factor::levels.size()> codes_;
    std::vector<std::unique_ptr<Slot>> slots_;
    size_t turn_ = 0;
    Stopwatch watch_;
};

}  // namespace lanewise::gpu
