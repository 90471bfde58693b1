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

/// Asks so many times whether another thread has done something, and does not sleep. Returns the last answer.
template <class Ready>
[[nodiscard]] bool spin_until(unsigned times, Ready ready) {
    for (unsigned i = 0; i < times; ++i) {
        if (ready()) {
            return true;
        }
#ifdef __x86_64__
        __builtin_ia32_pause();
#elif defined(__aarch64__)
        asm volatile("isb");  // YIELD takes no time on most cores.
#endif
    }
    return false;
}

}  // namespace lanewise
