// Jobs of uneven length from one source, on several threads, with their results in the source's order.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "base/threads.hpp"

namespace lanewise {

/// The stream has these members:
///   take()            The next job, or nothing at the end. One thread calls it at a time, and it may wait.
///   Worker(stream)    A thread's own state, made when it gets its first job. Its run(job) gives the result.
///   deliver(result)   Called in order, by one thread at a time.
///   cancel()          Makes a `take` that waits give up.
///
/// A thread goes on while its result waits, but at most `ahead` jobs a thread are under way. If `take` or a
/// worker throws, all jobs before that one are still delivered.
template <class Stream>
class InOrder {
public:
    static void run(Stream& stream, unsigned threads, size_t ahead = 2) {
        InOrder self(stream, ahead * threads);
        run_on_threads(threads, [&] { self.serve(); });
        if (self.error_) {
            std::rethrow_exception(self.error_);
        }
    }

private:
    using Job = typename decltype(std::declval<Stream>().take())::value_type;
    using Worker = typename Stream::Worker;

    struct Outcome {
        std::optional<decltype(std::declval<Worker>().run(std::declval<Job>()))> result;
        std::exception_ptr error;
    };

    InOrder(Stream& stream, size_t window) : stream_(stream), window_(window) {}

    void serve() {
        std::optional<Worker> worker;
        for (std::unique_lock taking(taking_); !ended_ && has_room(); taking.lock()) {
            const size_t index = taken_++;
            Outcome outcome;
            try {
                ended_ = true;
                std::optional<Job> job = stream_.take();
                if (!job) {
                    return;
                }
                ended_ = false;
                taking.unlock();
                if (!worker) {
                    worker.emplace(stream_);
                }
                outcome.result = worker->run(std::move(*job));
            } catch (...) {
                outcome.error = std::current_exception();
            }
            if (taking.owns_lock()) {
                taking.unlock();
            }
            hand_in(index, std::move(outcome));
        }
    }

    bool has_room() {
        std::unique_lock lock(delivering_);
        moved_.wait(lock, [&] { return error_ || taken_ < delivered_ + window_; });
        return !error_;
    }

    void hand_in(size_t index, Outcome outcome) {
        const std::scoped_lock lock(delivering_);
        try {
            waiting_.emplace(index, std::move(outcome));
            while (!error_ && waiting_.contains(delivered_)) {
                Outcome next = std::move(waiting_.extract(delivered_++).mapped());
                if (next.error) {
                    std::rethrow_exception(next.error);
                }
                stream_.deliver(std::move(*next.result));
            }
        } catch (...) {
            error_ = std::current_exception();
            stream_.cancel();
        }
        moved_.notify_all();
    }

    Stream& stream_;
    size_t window_;

    std::mutex taking_;
    size_t taken_ = 0;
    bool ended_ = false;

    std::mutex delivering_;
    std::condition_variable moved_;
    std::map<size_t, Outcome> waiting_;
    size_t delivered_ = 0;
    std::exception_ptr error_;
};

}  // namespace lanewise
