// FSB on a random message, which is long enough to visit all of the matrix.
#include "lanewise/fsb.hpp"

#include "bench/harness.hpp"
#include "lanewise/random.hpp"

namespace lanewise::bench {

void add_fsb_cases(std::vector<Case>& cases) {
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
}

}  // namespace lanewise::bench
