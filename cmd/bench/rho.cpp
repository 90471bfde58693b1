#include <fmt/core.h>

#include "analysis/rho/chapter.hpp"
#include "analysis/rho/herd.hpp"
#include "bench/harness.hpp"
#include "curves/standard.hpp"

namespace lanewise::bench {
namespace {

constexpr size_t walks = rho::Force().most_walks;
constexpr size_t slice_steps = 16 * walks;

/// A herd as in a long run, where hardly any step ends a trail.
struct Walks {
    rho::Campaign campaign;
    rho::Course course{campaign};
    rho::Herd herd{course, {1, walks, UINT64_MAX, slice_steps}, 0};
    rho::Harvest harvest;

    explicit Walks(const std::function<dlp::Search()>& make) : Walks(make()) {}

    explicit Walks(const dlp::Search& search)
        : campaign(search, rho::make_plan(search, {.mark_bits = rho::max_mark_bits}, rho::Force{})) {
        rho::check_engines(campaign, {});
    }

    void run() {
        harvest = {};
        herd.run(harvest);
    }
};

dlp::Search search_on(std::string_view name) {
    const curves::Curve curve = curves::standard_curve(name);
    const auto [equation, generator] = curves::weierstrass_model(curve);
    const auto [x, y] = generator.value();
    const dlp::Element base = dlp::Element::point(x, y, curve.p);
    return {{curve.p, {equation.b, equation.a, 0, 1}}, base, base, curve.order};
}

}  // namespace

void add_rho_cases(std::vector<Case>& cases) {
    const auto add = [&](std::string_view name, const std::function<dlp::Search()>& make) {
        cases.push_back(peerless_case(fmt::format("rho-{}/step", name), slice_steps, &Walks::run, make));
    };
    for (const std::string_view name : {"secp112r1", "secp160r1", "secp256k1"}) {
        add(name, [=] { return search_on(name); });
    }
    for (const rho::chapter::Curve& curve : rho::chapter::curves()) {
        add(curve.name, [=] { return curve.full; });
    }
}

}  // namespace lanewise::bench
