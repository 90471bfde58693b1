// FSB on a random message, which is long enough to visit all of the matrix; and Equihash.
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
    cases.push_back(peerless_case("equihash-96-5/solve", 1, &Mining::run, 96, 5));
    cases.push_back(peerless_case("equihash-200-9/solve", 1, &Mining::run, 200, 9));
}

}  // namespace lanewise::bench
