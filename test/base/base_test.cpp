#include <atomic>
#include <latch>

#include "base/ct.hpp"
#include "base/dispatch.hpp"
#include "base/threads.hpp"
#include "crypto/aead/kernels.hpp"
#include "crypto/mcbits/kernels.hpp"
#include "crypto/sha3/kernels.hpp"
#include "support/testing.hpp"

namespace lanewise::test::base_test {

TEST_CASE("dispatch gives the chosen back end's own kernels", "[base]") {
    on_each_backend([] {
        CHECK(parse_backend(to_string(active_backend())) == active_backend());
        CHECK(dispatch<mcbits::Kernels>().backend == active_backend());
        CHECK(dispatch<sha3::Kernels>().backend == active_backend());
        CHECK(dispatch<aead::Kernels>().backend == active_backend());
        CHECK((dispatch<aead::Kernels>().seal == nullptr) == (active_backend() == Backend::portable));
    });
    CHECK(mentions(error_of([] { (void)parse_backend("mmx"); }), "it has portable"));
}

TEST_CASE("masks agree with the comparisons that they replace", "[base]") {
    const std::vector<uint64_t> values = {0, 1, 2, 255, 256, 1ULL << 32, (1ULL << 63) - 1};
    const auto mask = [](bool condition) { return condition ? ~uint64_t{0} : 0; };
    for (const uint64_t a : values) {
        CHECK(ct::nonzero_mask(a << 1) == mask(a != 0));
        CHECK(ct::popcount(~a) == static_cast<uint64_t>(std::popcount(~a)));
        for (const uint64_t b : values) {
            CHECK(ct::equal_mask(a, b) == mask(a == b));
            CHECK(ct::less_mask(a, b) == mask(a < b));
            CHECK(ct::range_mask(a, 2, b) == mask(a >= 2 && a <= b));
            CHECK(ct::select(mask(a < b), a, b) == std::min(a, b));
        }
    }
    const Bytes zeros(67);
    for (size_t bit = 0; bit < 8 * zeros.size(); ++bit) {
        Bytes other = zeros;
        other[bit / 8] = static_cast<uint8_t>(1 << bit % 8);
        REQUIRE(ct::equal_mask(zeros.data(), other.data(), zeros.size()) == 0);
    }
}

TEST_CASE("the system generator fills every byte afresh, at any length", "[base]") {
    for (const size_t size : {1U, 64U, 65U, 1000U}) {
        Bytes first(size);
        Bytes changed(size);
        system_random(first);
        for (size_t draw = 0; draw < 16; ++draw) {
            Bytes next(size);
            system_random(next);
            for (size_t i = 0; i < size; ++i) {
                changed[i] |= static_cast<uint8_t>(next[i] ^ first[i]);
            }
        }
        CHECK(std::ranges::count(changed, 0) == 0);
    }
}

TEST_CASE("the pool runs its threads at once, and again after an exception", "[base]") {
    for (const unsigned threads : {1U, 5U, 3U}) {
        std::latch together(threads);
        CHECK(run_on_threads(threads, [&] { together.arrive_and_wait(); }) == threads);

        std::atomic<unsigned> started = 0;
        const auto last_one_throws = [&] {
            if (++started == threads) {
                throw Error(Fault::system, "from a thread");
            }
        };
        CHECK(mentions(error_of([&] { run_on_threads(threads, last_one_throws); }), "from a thread"));
    }
}

}  // namespace lanewise::test::base_test
