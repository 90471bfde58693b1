#include "analysis/xl/tasks.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/threads.hpp"

namespace lanewise::xl {
namespace {

/// Some hundred microseconds, which is more than most that a leader does alone.
constexpr unsigned patience = 20'000;

/// A leader posts rounds of tasks, and helpers join in while a round is open. None of them is relied on.
class Gang {
public:
    explicit Gang(unsigned threads) : shares_(threads) {}

    void lead(size_t count, const std::function<void(size_t)>& run) {
        run_ = &run;
        for (size_t i = 0; i < shares_.size(); ++i) {
            shares_[i].next.store(count * i / shares_.size(), std::memory_order_relaxed);
            shares_[i].end = count * (i + 1) / shares_.size();
        }
        ++round_;
        round_.notify_all();
        take_tasks(0);
        ++round_;
        while (!spin_until(patience, [&] { return busy_ == 0; })) {
            std::this_thread::yield();
        }
        if (error_) {
            std::rethrow_exception(std::exchange(error_, nullptr));
        }
    }

    [[nodiscard]] bool is_at_work() const { return round_ % 2 == 1; }

    void help() {
        const size_t place = ++helpers_;
        for (uint32_t seen = 0; !is_dismissed_;) {
            if (!spin_until(patience, [&] { return round_ != seen; })) {
                round_.wait(seen);
            }
            ++busy_;
            seen = round_;
            if (seen % 2 == 1) {
                take_tasks(place);
            }
            --busy_;
        }
    }

    void dismiss() {
        is_dismissed_ = true;
        round_ += 2;
        round_.notify_all();
    }

private:
    struct alignas(64) Share {
        std::atomic<size_t> next = 0;
        size_t end = 0;
    };

    /// Its own, and then what is left of the others'.
    void take_tasks(size_t place) noexcept {
        try {
            for (size_t i = 0; i < shares_.size(); ++i) {
                Share& share = shares_[(place + i) % shares_.size()];
                for (size_t task = share.next++; task < share.end; task = share.next++) {
                    (*run_)(task);
                }
            }
        } catch (...) {
            for (Share& share : shares_) {
                share.next = share.end;
            }
            const std::lock_guard lock(mutex_);
            error_ = error_ ? error_ : std::current_exception();
        }
    }

    std::vector<Share> shares_;
    const std::function<void(size_t)>* run_ = nullptr;
    std::atomic<uint32_t> round_ = 0;  ///< Odd while one is open.
    std::atomic<bool> is_dismissed_ = false;
    std::atomic<unsigned> helpers_ = 0;
    alignas(64) std::atomic<unsigned> busy_ = 0;  ///< The helpers that may be looking at the round.
    std::mutex mutex_;
    std::exception_ptr error_;
};

/// The one that this thread leads.
thread_local Gang* own_gang = nullptr;

}  // namespace

void run_tasks(unsigned threads, size_t count, const std::function<void(size_t)>& run) {
    if (threads == 1 || count == 1 || (own_gang != nullptr && own_gang->is_at_work())) {
        for (size_t task = 0; task < count; ++task) {
            run(task);
        }
        return;
    }
    with_helpers(threads, [&] { own_gang->lead(count, run); });
}

void with_helpers(unsigned threads, const std::function<void()>& work) {
    if (threads == 1 || own_gang != nullptr) {
        work();
        return;
    }
    Gang gang(threads);
    const std::thread::id leader = std::this_thread::get_id();
    run_on_threads(threads, [&] {
        if (std::this_thread::get_id() != leader) {
            gang.help();
            return;
        }
        const auto end = [](Gang* own) {
            own_gang = nullptr;
            own->dismiss();
        };
        const std::unique_ptr<Gang, decltype(end)> guard(own_gang = &gang);
        work();
    });
}

}  // namespace lanewise::xl
