// Threads on tasks that are too short to sleep between.
#pragma once

#include <cstddef>
#include <functional>

namespace lanewise::xl {

/// Calls run(task) for each task below `count`, on up to so many threads. A thread begins with the same part
/// of them each time, which keeps their data in its cache.
void run_tasks(unsigned threads, size_t count, const std::function<void(size_t)>& run);

/// Runs `work` on this thread, and keeps the others awake for its calls of run_tasks.
void with_helpers(unsigned threads, const std::function<void()>& work);

}  // namespace lanewise::xl
