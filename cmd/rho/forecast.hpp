// What a search would take on this machine.
#pragma once

#include "analysis/rho/measure.hpp"
#include "rho/options.hpp"

namespace lanewise::cli {

struct Forecast {
    rho::Plan plan;
    rho::Pace pace;
    double steps;
    std::optional<rho::Arithmetic> arithmetic;  ///< Of the Frobenius walk on a CPU.
    rho::Speed speed{};

    /// It times the walk for so many seconds.
    Forecast(const dlp::Search& search, const rho::Plan& chosen, const rho::Wishes& wishes,
             const rho::Workers& workers, double time);

    [[nodiscard]] double seconds() const { return steps / speed.steps_per_second; }
    [[nodiscard]] double points() const { return steps / static_cast<double>(plan.trail_steps()); }
};

/// Prints table 4.4 of Miele's thesis, from its cycles and from those of one core or GPU here.
void print_chapter_costs(const RhoTool& tool, const rho::Wishes& wishes, double time);

}  // namespace lanewise::cli
