// Threads on tasks that are too short to sleep between.
#pragma once

#include <atomic>
#include <span>
#include <thread>

#include "base/compiler.hpp"
#include "base/threads.hpp"

namespace lanewise::xl {

/// Calls run(task) for each task. None starts before needs(task) of them have ended, which is at most `task`.
template <class Needs, class Run>
void run_tasks(unsigned threads, size_t count, Needs needs, Run run) {
    if (threads == 1) {
        for (size_t task = 0; task < count; ++task) {
            run(task);
        }
        return;
    }
    alignas(64) std::atomic<size_t> next = 0;
    alignas(64) std::atomic<size_t> done = 0;
    run_on_threads(threads, [&] {
        try {
            for (size_t task = next++; task < count; task = next++) {
                const size_t needed = needs(task);
                for (size_t spins = 0; done < needed; ++spins) {
                    if (spins > 20'000) {
                        std::this_thread::yield();
                    }
                }
                run(task);
                ++done;
            }
        } catch (...) {
            next = count;
            done += count;  // So no other waits for ever.
            throw;
        }
    });
}

template <class Run>
void run_tasks(unsigned threads, size_t count, Run run) {
    run_tasks(
        threads, count, [](size_t /*task*/) { return size_t{0}; }, run);
}

}  // namespace lanewise::xl
