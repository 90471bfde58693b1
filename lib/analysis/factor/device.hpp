// Where batches of attempts run: on this CPU's lanes, or on a GPU. One thread uses a device at a time.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "analysis/factor/levels.hpp"

namespace lanewise::factor {

struct Batch {
    Level level;
    size_t size;  ///< An index of the device's sizes.
    size_t count;
    uint64_t* tiles;
    double seconds = 0;  ///< What it took, once it has run.
};

class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    [[nodiscard]] virtual std::span<const Size> sizes() const = 0;

    /// How many numbers should be waiting for it.
    [[nodiscard]] virtual size_t appetite() const = 0;

    virtual void run(std::span<Batch> batches) = 0;
};

using DeviceMaker = std::function<std::unique_ptr<Device>()>;

class CpuDevice : public Device {
public:
    /// With the active back end.
    CpuDevice();
    explicit CpuDevice(const FactorKernels& kernels) : kernels_(kernels) {}

    [[nodiscard]] std::span<const Size> sizes() const override { return {kernels_.sizes, kernels_.count}; }
    [[nodiscard]] size_t appetite() const override { return 512; }
    void run(std::span<Batch> batches) override;

private:
    struct alignas(64) Line {
        std::array<uint8_t, 64> bytes;
    };

    const FactorKernels& kernels_;
    std::vector<Line> scratch_;
};

/// Throws Error unless the device agrees with GMP on a few numbers of each size, under each method.
void check_device(Device& device);

}  // namespace lanewise::factor
