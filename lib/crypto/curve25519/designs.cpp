#include "crypto/curve25519/designs.hpp"

#include "base/dispatch.hpp"
#include "base/race.hpp"
#include "crypto/curve25519/sum.hpp"

namespace lanewise::curve25519 {

std::vector<const Design*> available_designs() {
    const Backend backend = active_backend();
    std::vector<const Design*> designs;
#ifdef __x86_64__
    if (backend == Backend::avx512) {
        designs.push_back(&Design::avx512_four_way);
    }
    if (backend != Backend::portable) {
        if (has_fma()) {
            designs.push_back(&Design::avx2_four_way_fma);
        }
        if (has_adx()) {
            designs.push_back(&Design::avx2_mulx);
        }
        designs.push_back(&Design::avx2_four_way);
        designs.push_back(&Design::avx2_paired);
    }
#elif defined(__aarch64__)
    if (backend == Backend::neon) {
        designs.push_back(&Design::neon_paired);
    }
#endif
    designs.push_back(&Design::portable);
    return designs;
}

Design race_designs() {
    const std::vector<const Design*> designs = contenders(available_designs());
    PointBlock out;
    NumberBlock zeros = {};
    const Digits digits = {};
    // The work of a verification, with scalars that look random.
    const Number half_size = {{constants.d.word[0], constants.d.word[1]}};
    Sum sum(2);
    sum.add_base({{constants.d.word[2], constants.d.word[0], constants.d.word[1], 1}});
    sum.add({}, half_size, false);
    sum.add({}, half_size, true);
    // On Intel the scalar ladder is an eighth ahead, but only level while a sibling thread is busy.
    const Design* scalar = nullptr;
#ifdef __x86_64__
    scalar = is_intel() ? &Design::avx2_mulx : nullptr;
#endif
    const auto climb = [&](const Design& d) { d.ladder(out, zeros, zeros); };
    return {"measured", winner(designs, climb, scalar).ladder,
            winner(designs, [&](const Design& d) { d.base_multiple(out, digits); }).base_multiple,
            winner(designs, [&](const Design& d) { d.raise_two(zeros); }).raise_two,
            winner(designs, [&](const Design& d) { (void)sum.total_vartime(d); }).sum_vartime};
}

const Design& fastest_design() {
    static std::array<LateRace<Design>, backend_count> races;
    const Design* const measured =
        races.at(static_cast<size_t>(active_backend())).after(1, 1000, race_designs);
    return measured != nullptr ? *measured : *available_designs().front();
}

const LaneKernels& lane_kernels() {
    const bool lacks_fma = active_backend() == Backend::avx2 && !has_fma();
    return lacks_fma ? LaneKernels::portable : dispatch<LaneKernels>();
}

}  // namespace lanewise::curve25519
