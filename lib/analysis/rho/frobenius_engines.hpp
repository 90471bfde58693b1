// A CPU's two engines for the Frobenius walk, and the choice between them.
#pragma once

#include "analysis/rho/engine.hpp"

namespace lanewise::rho {

enum class Arithmetic : uint8_t { carryless, bitsliced };

/// A bitsliced inversion costs as much as two steps of all its lanes, so a herd wants many packs.
inline constexpr size_t sliced_walks = 8192;

[[nodiscard]] bool has_circuits(const dlp::Group& binary);

/// Throws Error unless the arithmetic is there for the field.
void check_arithmetic(const dlp::Group& binary, Arithmetic arithmetic);

/// Throws that too, and unless the campaign's walk is Frobenius's.
[[nodiscard]] std::unique_ptr<Engine> make_frobenius_engine(const Campaign& campaign, size_t slots,
                                                            Arithmetic arithmetic);

[[nodiscard]] inline EngineMaker cpu_engines(Arithmetic arithmetic) {
    return [=](const Campaign& campaign, size_t slots) {
        return make_frobenius_engine(campaign, slots, arithmetic);
    };
}

/// Where both are fit for long trails, it times a few rounds of each.
[[nodiscard]] Arithmetic faster_arithmetic(const Campaign& campaign, size_t slots);

}  // namespace lanewise::rho
