#include "crypto/pairing/designs.hpp"

#include "base/dispatch.hpp"
#include "base/race.hpp"

namespace lanewise::bn {

std::vector<Engine> available_engines(pairing::Curve curve) {
    const Parameters* const c = &parameters(curve);
    std::vector<Engine> engines;
#ifdef __x86_64__
    if (active_backend() == Backend::avx512) {
        engines.push_back(
            {c, &Design::avx512_limbs, &Design::avx512_limbs_batch, &GroupKernels::avx512, 2.7});
    }
    if (active_backend() != Backend::portable) {
        engines.push_back({c, &Design::avx2_limbs, &Design::avx2_limbs_batch, &GroupKernels::avx2, 3.2});
        if (curve == pairing::Curve::bn256 && has_fma()) {
            engines.push_back(
                {c, &Design::avx2_doubles, &Design::avx2_doubles_batch, &GroupKernels::avx2, 3.2});
        }
    }
#elif defined(__aarch64__)
    if (active_backend() == Backend::neon) {
        engines.push_back({c, &Design::portable, &Design::neon_limbs_batch, &GroupKernels::portable, 1.9});
    }
#endif
    engines.push_back({c, &Design::portable, &Design::portable, &GroupKernels::portable, 1});
    return engines;
}

Engine race_engines(pairing::Curve curve) {
    const std::vector<Engine> engines = contenders(available_engines(curve));
    Engine best = engines.front();
    const Parameters& c = *best.curve;
    std::array<Pair, most_lanes> pairs;
    pairs.fill({c.g1, c.g2, nullptr});
    const auto race = [&](const Design* Engine::*kind, size_t loops) {
        std::vector<const Design*> designs(engines.size());
        std::ranges::transform(engines, designs.begin(), kind);
        return &winner(designs, [&](const Design& design) {
            Value values[most_lanes];
            uint64_t in_g2[most_lanes];
            for (size_t done = 0; done < loops; done += design.lanes) {
                design.miller(c, values, in_g2, pairs.data(), 1);
            }
        });
    };
    best.single = race(&Engine::single, 1);
    best.batch = race(&Engine::batch, most_lanes);
    best.batch_cost = std::ranges::find(engines, best.batch, &Engine::batch)->batch_cost;
    return best;
}

Engine fastest_engine(pairing::Curve curve, size_t pairings) {
    static std::array<std::array<LateRace<Engine>, backend_count>, 2> races;
    const Engine* const measured = races.at(static_cast<size_t>(curve))
                                       .at(static_cast<size_t>(active_backend()))
                                       .after(pairings, 2000, [&] { return race_engines(curve); });
    return measured != nullptr ? *measured : available_engines(curve).front();
}

}  // namespace lanewise::bn
