#include "fpga/simulation.hpp"

#include <algorithm>

#include "fpga/models.hpp"

namespace lanewise::cli {
namespace {

constexpr uint64_t cycles_of_an_exchange = 128;

template <class Verilated>
class Simulated final : public Simulation {
public:
    Simulated() : context_(), device_(&single_threaded(context_)) {}

    void reset() override {
        device_.in_valid = device_.out_ready = 0;
        device_.reset = 1;
        fall();
        rise();
        device_.reset = 0;
        device_.out_ready = 1;
    }

    void exchange(std::deque<uint64_t>& to_device, std::deque<uint64_t>& from_device) override {
        for (uint64_t i = 0; i < cycles_of_an_exchange; ++i) {
            device_.in_valid = to_device.empty() ? 0 : 1;
            device_.in_word = to_device.empty() ? 0 : to_device.front();
            fall();
            if (device_.in_valid != 0 && device_.in_ready != 0) {
                to_device.pop_front();
            }
            if (device_.out_valid != 0) {
                from_device.push_back(device_.out_word);
            }
            rise();
        }
    }

private:
    using Context = std::remove_pointer_t<decltype(std::declval<Verilated>().contextp())>;

    /// Otherwise it starts a pool of threads, which this model would not use.
    static Context& single_threaded(Context& context) {
        context.threads(1);
        return context;
    }

    void fall() {
        device_.clock = 0;
        device_.eval();
    }

    void rise() {
        device_.clock = 1;
        device_.eval();
        ++cycles_;
    }

    Context context_;
    Verilated device_;
};

template <class Verilated, fpga::Design Parameters>
BuiltDesign built(fpga::Model<Verilated, Parameters> /*model*/) {
    return {Parameters,
            []() -> std::unique_ptr<Simulation> { return std::make_unique<Simulated<Verilated>>(); }};
}

}  // namespace

std::vector<BuiltDesign> built_designs() {
    auto all =
        std::apply([](auto... models) { return std::vector<BuiltDesign>{built(models)...}; }, fpga::Models{});
    std::ranges::stable_sort(all, {}, [](const BuiltDesign& one) { return one.design.bits; });
    return all;
}

}  // namespace lanewise::cli
