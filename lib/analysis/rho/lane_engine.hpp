// The engine for a CPU's lanes.
#pragma once

#include "analysis/rho/engine.hpp"
#include "analysis/rho/kernels.hpp"
#include "base/scratch.hpp"

namespace lanewise::rho {

/// The fastest of the active back end that adds rows.
[[nodiscard]] const Kernel& kernel_of(const dlp::Group& group);

/// A campaign as one kernel reads it. Any number of engines share it.
struct Course {
    explicit Course(const Campaign& of) : Course(of, kernel_of(of.search().group)) {}
    Course(const Campaign& of, const Kernel& by);

    /// For the Frobenius walk.
    Course(const Campaign& of, const Kernel& by, MapLayout layout);

    const Campaign& campaign;
    const Kernel& kernel;
    Limbs limbs;
    Scratch stepper;
    std::vector<uint64_t> table;
    Integer r_squared;
};

class LaneEngine : public Engine {
public:
    LaneEngine(const Course& course, size_t slots);

    void put(size_t slot, std::span<const uint64_t> walker) override;
    void get(size_t slot, std::span<uint64_t> walker) override;

    /// One round; or none, if a walk is stuck.
    Tally run(std::vector<Arrival>& arrivals) override;

    /// Makes a row the slot's next, and forgets its history.
    void steer(size_t slot, uint64_t row);

private:
    /// The slot's lane of a pack's word.
    [[nodiscard]] uint64_t* word_at(size_t slot, size_t word) const;
    [[nodiscard]] const Integer& read(const uint64_t* limbs, size_t stride);
    [[nodiscard]] bool invert();

    const Course& course_;
    size_t slots_;
    size_t lanes_;
    size_t number_words_;
    size_t heading_word_;
    Scratch packs_;
    std::vector<uint64_t> product_;
    std::vector<Hits> hits_;
    Round round_;
    Integer number_;
};

}  // namespace lanewise::rho
