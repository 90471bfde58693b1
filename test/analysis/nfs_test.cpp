#include "lanewise/nfs.hpp"

#include "support/testing.hpp"

namespace lanewise::test::nfs_test {

TEST_CASE("the public interface factors words", "[factor][smoke]") {
    const std::vector<uint64_t> numbers = {0, 1, 360, 18446744073709551557U, 18446743979220271189U};
    const std::vector<std::vector<uint64_t>> primes = {
        {}, {}, {2, 2, 2, 3, 3, 5}, {18446744073709551557U}, {4294967279, 4294967291}};
    CHECK(nfs::factor_all(numbers) == primes);
}

TEST_CASE("the public interface turns survivors into relations", "[factor]") {
    // The norms are a - 10b and a^2 + b^2.
    const std::string job =
        "n: 101\npoly0: x - 10\npoly1: x^2 + 1\nlim0: 9\nlim1: 9\nlpb0: 4\nlpb1: 4\nmfb0: 8\nmfb1: 8\n";
    nfs::Filter filter(job);
    const nfs::Filter::Result result = filter.run("-2 1\n4 1\n1 0\n8 1\n4 2\n");
    CHECK(result.relations == "-2,1:2,2,3:5\n8,1:2:5,d\n");
    CHECK(result.bad_lines == std::vector<uint64_t>{3});
    CHECK(mentions(error_of([&] { (void)nfs::Filter(job, 99); }), "yield"));
    CHECK(mentions(error_of([&] { (void)nfs::Filter(job.substr(0, job.find("mfb1"))); }), "mfb1"));
}

}  // namespace lanewise::test::nfs_test
