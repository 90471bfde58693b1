// The process's one pool of threads.
#pragma once

#include <functional>

namespace lanewise {

/// The number of CPUs that this process may run on.
[[nodiscard]] unsigned available_cpus();

/// Runs `work` on up to `threads` threads at once, the caller's among them, and waits for them all. Fewer
/// run if the system has none to give, so each must take jobs until none is left. Returns how many ran,
/// or rethrows the first exception that one threw.
unsigned run_on_threads(unsigned threads, const std::function<void()>& work);

}  // namespace lanewise
