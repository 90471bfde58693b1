// The walk kernels' bodies and their launch plan, on the CPU; and with the tag [gpu], on a GPU.
#include "cuda/device.hpp"
#include "cuda/walk_engine.hpp"
#include "support/host_runtime.hpp"
#include "support/walks.hpp"

namespace lanewise::test {

void HostRuntime::Stream::launch(const gpu::WalkLaunch& launch) {
    steps_.emplace_back([=] {
        gpu::WalkShapes::choose(launch, [&]<class Thread, gpu::Phase Which>() {
            for (size_t thread = launch.blocks() * gpu::walk_block_threads; thread-- > 0;) {
                Thread::template run<Which>(launch, thread);
            }
        });
    });
}

namespace {

std::unique_ptr<rho::Engine> make_host_engine(const rho::Campaign& campaign, size_t slots) {
    return std::make_unique<gpu::WalkEngine<HostRuntime>>(campaign, slots);
}

void check_all_walks(const rho::EngineMaker& maker) {
    const auto check = [&](const dlp::Search& search, const rho::Wishes& wishes) {
        const rho::Campaign campaign(search, short_trails(search, wishes));
        check_herd(rho::Course(campaign), maker);
    };
    for (const auto& [kind, genus, limbs] : gpu::WalkShapes::all) {
        CAPTURE(kind, genus, limbs);
        if (kind == gpu::WalkKind::prime) {
            check(interval_over(prime_below(arith::power_of_two(32 * limbs - rho::spare_bits(genus))), genus),
                  {});
        } else if (kind == gpu::WalkKind::binary) {
            check(binary_interval_over(arith::sparse_irreducible(32 * limbs - 1)), {});
        } else {
            check(plant_koblitz(limbs == 2 ? 53 : (limbs == 4 ? 109 : 131)).search, {});
        }
    }
    for (const size_t m : {4U, 6U, 8U, 10U}) {
        CAPTURE(m);
        const dlp::Search search = plant(m < 8 ? 1 : 2, m, 60).search;
        check(search, {.mark_bits = 7});
        check(search, {.cycles = rho::Cycles::escape});
    }
    // One step in a few hundred is a special case here.
    check(plant(2, 10, 24).search, {.mark_bits = 5});
}

}  // namespace

TEST_CASE("the walk kernels' bodies emit the twin's points", "[cuda]") {
    check_all_walks(make_host_engine);
}

TEST_CASE("many threads of a walk kernel share their inversions", "[cuda]") {
    const dlp::Search search = plant(1, 6, 60).search;
    CHECK_NOTHROW(rho::check_engines({search, short_trails(search)}, make_host_engine));
}

TEST_CASE("the walk kernels' bodies take the published walks of ECC2K-130", "[vectors]") {
    check_challenge_walks(make_host_engine);
}

TEST_CASE("an engine that walks wrongly is refused", "[cuda]") {
    const dlp::Search search = plant(1, 6, 60).search;
    const rho::Campaign other(search, short_trails(search, {.seed = 1, .mark_bits = 6}));
    const auto wrong = [&](const rho::Campaign&, size_t slots) { return make_host_engine(other, slots); };
    CHECK(mentions(error_of([&] { rho::check_engines({search, short_trails(search)}, wrong); }), "differ"));
}

TEST_CASE("a field that is too wide for a GPU is refused", "[cuda]") {
    const dlp::Group group = interval_over(prime_below(arith::power_of_two(287)), 1).group;
    CHECK(mentions(error_of([&] { gpu::shape_for(group); }), "up to 286 bits"));
}

TEST_CASE("a GPU emits the twin's points", "[.gpu]") {
    check_all_walks(gpu::make_walkers().maker);
}

TEST_CASE("a GPU takes the published walks of ECC2K-130", "[.gpu-vectors]") {
    check_challenge_walks(gpu::make_walkers().maker);
}

}  // namespace lanewise::test
