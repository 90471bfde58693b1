#include <fmt/core.h>

#include "analysis/rho/chapter.hpp"
#include "analysis/rho/frobenius_engines.hpp"
#include "analysis/rho/herd.hpp"
#include "bench/harness.hpp"
#include "curves/standard.hpp"

namespace lanewise::bench {
namespace {

constexpr size_t slice_steps = 4 * rho::sliced_walks;

struct Setting {
    dlp::Search search;
    std::optional<uint64_t> automorphisms = {};
    rho::EngineMaker maker = {};
};

/// A herd as in a long run, where hardly any step ends a trail.
struct Walks {
    rho::Campaign campaign;
    rho::Course course{campaign};
    rho::Herd herd;
    rho::Harvest harvest;

    explicit Walks(const std::function<Setting()>& make) : Walks(make()) {}

    explicit Walks(const Setting& setting)
        : campaign(setting.search,
                   rho::make_plan(setting.search,
                                  {.automorphisms = setting.automorphisms, .mark_bits = rho::max_mark_bits},
                                  rho::Force{})),
          herd(course,
               {1, setting.maker ? rho::sliced_walks : rho::Force().most_walks, UINT64_MAX, slice_steps}, 0,
               {}, setting.maker) {
        rho::check_engines(campaign, setting.maker);
    }

    void run() {
        harvest = {};
        herd.run(harvest);
    }
};

dlp::Search challenge() {
    const dlp::Instance instance = rho::ecc2k_130();
    return {instance.group, instance.generator, instance.target, instance.order};
}

dlp::Search search_on(std::string_view name) {
    const curves::Curve curve = curves::standard_curve(name);
    const auto [equation, generator] = curves::weierstrass_model(curve);
    const auto [x, y] = generator.value();
    const dlp::Group group = {curve.p, {equation.b, equation.a, 0, 1}};
    return {group, group.point(x, y), group.point(x, y), curve.order};
}

}  // namespace

void add_rho_cases(std::vector<Case>& cases) {
    const auto add = [&](std::string_view name, const std::function<Setting()>& make,
                         std::string_view kind = "") {
        cases.push_back(
            peerless_case(fmt::format("rho-{}/step{}", name, kind), slice_steps, &Walks::run, make));
    };
    for (const std::string_view name : {"secp112r1", "secp160r1", "secp256k1"}) {
        add(name, [=] { return Setting{search_on(name)}; });
    }
    for (const rho::chapter::Curve& curve : rho::chapter::curves()) {
        add(curve.name, [=] { return Setting{curve.full}; });
    }
    const auto with = [](rho::Arithmetic arithmetic) {
        return [=] { return Setting{challenge(), {}, rho::cpu_engines(arithmetic)}; };
    };
    add("ecc2k-130", with(rho::Arithmetic::carryless), "-carryless");
    add("ecc2k-130", with(rho::Arithmetic::bitsliced), "-bitsliced");
    add(
        "ecc2k-130",
        [] {
            return Setting{challenge(), 2};
        },
        "-adding");
}

}  // namespace lanewise::bench
