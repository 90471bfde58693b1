#include <cuda_runtime.h>

#include <string>

#include "cuda/runtime.hpp"
#include "lanewise/error.hpp"

namespace lanewise::gpu {
namespace {

template <size_t Limbs>
__global__ void __launch_bounds__(block_threads) factor_kernel(const __grid_constant__ Launch launch) {
    factor_thread<Limbs>(launch, size_t{blockIdx.x} * block_threads + threadIdx.x);
}

template <class Thread, Phase Which>
__global__ void __launch_bounds__(walk_block_threads) walk_kernel(const __grid_constant__ WalkLaunch launch) {
    Thread::template run<Which>(launch, size_t{blockIdx.x} * walk_block_threads + threadIdx.x);
}

__global__ void __launch_bounds__(seed_block_threads) seed_kernel(const __grid_constant__ SeedLaunch launch) {
    seed_thread(launch, size_t{blockIdx.x} * seed_block_threads + threadIdx.x);
}

void check(cudaError_t status, const char* action) {
    if (status != cudaSuccess) {
        throw Error(Fault::system, std::string("cannot ") + action + ": " + cudaGetErrorString(status));
    }
}

template <class T, class Make>
T made_by(Make make, const char* action) {
    T result = nullptr;
    check(make(&result), action);
    return result;
}

}  // namespace

void CudaRuntime::open_device() {
    check(cudaSetDevice(0), "use a GPU");
}

CudaRuntime::HostMemory::HostMemory(size_t bytes)
    : Memory(made_by<void*>([=](void** memory) { return cudaMallocHost(memory, bytes); }, "pin memory"),
             [](void* memory) { cudaFreeHost(memory); }) {}

CudaRuntime::DeviceMemory::DeviceMemory(size_t bytes)
    : Memory(
          made_by<void*>([=](void** memory) { return cudaMalloc(memory, bytes); }, "get memory on the GPU"),
          [](void* memory) { cudaFree(memory); }) {}

CudaRuntime::Stream::Stream()
    : stream_(
          made_by<cudaStream_t>(
              [](cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking); },
              "make a stream on the GPU"),
          [](cudaStream_t stream) { cudaStreamDestroy(stream); }) {}

void CudaRuntime::Stream::upload(void* to, const void* from, size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream_.get()), "copy to the GPU");
}

void CudaRuntime::Stream::launch(const Launch& launch) {
    FactorSizes::choose(launch.size, [&]<size_t Limbs>() {
        factor_kernel<Limbs>
            <<<static_cast<unsigned>(launch.blocks()), block_threads, 0, stream_.get()>>>(launch);
    });
    check(cudaGetLastError(), "start a kernel on the GPU");
}

void CudaRuntime::Stream::launch(const WalkLaunch& launch) {
    WalkShapes::choose(launch, [&]<class Thread, Phase Which>() {
        walk_kernel<Thread, Which>
            <<<static_cast<unsigned>(launch.blocks()), walk_block_threads, 0, stream_.get()>>>(launch);
    });
    check(cudaGetLastError(), "start a kernel on the GPU");
}

void CudaRuntime::Stream::launch(const SeedLaunch& launch) {
    seed_kernel<<<static_cast<unsigned>(launch.blocks()), seed_block_threads, 0, stream_.get()>>>(launch);
    check(cudaGetLastError(), "start a kernel on the GPU");
}

void CudaRuntime::Stream::download(void* to, const void* from, size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream_.get()), "copy from the GPU");
}

void CudaRuntime::Stream::wait() {
    check(cudaStreamSynchronize(stream_.get()), "finish the work on the GPU");
}

}  // namespace lanewise::gpu
