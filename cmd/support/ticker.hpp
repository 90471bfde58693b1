// Something to do at intervals, while the other threads work or wait.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace lanewise::cli {

/// Calls `tick`, which must not throw, a few times a second until it is destroyed.
class Ticker {
public:
    explicit Ticker(std::function<void()> tick)
        : thread_([tick = std::move(tick)](const std::stop_token& stop) {
              std::mutex mutex;
              std::condition_variable_any stopped;
              std::unique_lock lock(mutex);
              while (!stopped.wait_for(lock, stop, std::chrono::milliseconds(250),
                                       [&] { return stop.stop_requested(); })) {
                  tick();
              }
          }) {}

private:
    std::jthread thread_;
};

}  // namespace lanewise::cli
