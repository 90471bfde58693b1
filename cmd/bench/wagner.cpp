// FSB on a random message, which is long enough to visit all of the matrix; Wagner's tree; and Equihash.
#include "analysis/wagner/collision.hpp"
#include "analysis/wagner/planner.hpp"
#include "analysis/wagner/search.hpp"
#include "bench/harness.hpp"
#include "lanewise/equihash.hpp"
#include "lanewise/fsb.hpp"
#include "lanewise/random.hpp"

namespace lanewise::bench {
namespace {

/// One nonce after another.
class Mining {
public:
    Mining(size_t n, size_t k) : solver_(equihash::Parameters(n, k)) {}

    void run() {
        ++input_.back();
        require(solver_.solve(input_).is_complete, our_name);
    }

private:
    equihash::Solver solver_;
    Bytes input_ = Bytes(140);
};

/// The same attack each time, in memory.
class Attacking {
public:
    explicit Attacking(size_t toy) : problem_(wagner::Toy(toy)), traits_(problem_.traits(4)) {
        start_.plan = std::get<wagner::Plan>(wagner::choose_plan(problem_, {.memory = 0x1p30}));
    }

    void run() {
        wagner::Store store(start_, traits_, "", solo());
        const auto outcome =
            wagner::search(problem_, traits_, store, solo(), 0, UINT64_MAX, [](wagner::Node, double) {});
        require(outcome.answer.has_value(), our_name);
    }

private:
    wagner::Collision problem_;
    wagner::Traits traits_;
    wagner::Checkpoint start_;
};

}  // namespace

void add_wagner_cases(std::vector<Case>& cases) {
    constexpr size_t bytes = size_t{256} << 10;
    for (const size_t size : fsb::sizes) {
        const auto prepare = [=] {
            Bytes message(bytes);
            system_random(message);
            const auto hash = [=] { (void)fsb::Hasher(size).update(message).digest(); };
            return std::vector<Implementation>{{std::string(our_name), hash}};
        };
        cases.push_back({"fsb" + std::to_string(size) + "/hash", "byte", bytes, prepare});
    }
    cases.push_back(peerless_case("fsb-toy-8/collide", 1, &Attacking::run, 8));
    cases.push_back(peerless_case("equihash-96-5/solve", 1, &Mining::run, 96, 5));
    cases.push_back(peerless_case("equihash-200-9/solve", 1, &Mining::run, 200, 9));
}

}  // namespace lanewise::bench
