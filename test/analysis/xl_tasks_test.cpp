#include <atomic>
#include <thread>

#include "analysis/xl/tasks.hpp"
#include "support/testing.hpp"

namespace lanewise::test::xl_tasks_test {
namespace {

using namespace xl;

TEST_CASE("Each task runs once, and has ended before the next round begins", "[xl]") {
    for (const unsigned threads : {1, 2, 5}) {
        std::vector<size_t> runs(20);
        std::vector<size_t> expected(runs.size());
        with_helpers(threads, [&] {
            for (size_t round = 0; round < 2000 && runs == expected; ++round) {
                const size_t count = round % (runs.size() + 1);
                run_tasks(threads, count, [&](size_t task) { ++runs[task]; });
                std::for_each_n(expected.begin(), count, [](size_t& times) { ++times; });
            }
        });
        CHECK(runs == expected);
    }
}

TEST_CASE("A task may have tasks of its own", "[xl]") {
    std::atomic<size_t> sum = 0;
    run_tasks(3, 10, [&](size_t i) { run_tasks(2, 10, [&](size_t j) { sum += 10 * i + j; }); });
    CHECK(sum == 99 * 100 / 2);
}

TEST_CASE("What a helper throws reaches the leader, which can go on", "[xl]") {
    const std::thread::id leader = std::this_thread::get_id();
    with_helpers(2, [&] {
        std::atomic<bool> has_helped = false;
        const auto task = [&](size_t /*index*/) {
            if (std::this_thread::get_id() != leader) {
                has_helped = true;
                throw std::range_error("helper");
            }
            while (!has_helped) {
                std::this_thread::yield();
            }
        };
        CHECK_THROWS_AS(run_tasks(2, 2, task), std::range_error);
        std::atomic<size_t> count = 0;
        run_tasks(2, 7, [&](size_t /*index*/) { ++count; });
        CHECK(count == 7);
    });
    CHECK_THROWS_AS(with_helpers(2, [] { throw std::range_error("leader"); }), std::range_error);
}

}  // namespace
}  // namespace lanewise::test::xl_tasks_test
