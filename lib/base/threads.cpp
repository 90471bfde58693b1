#include "base/threads.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

namespace lanewise {
namespace {

struct Team {
    const std::function<void()>& work;
    unsigned running = 1;
    std::exception_ptr error = nullptr;
};

/// Threads start when first needed, and sleep between teams until the process ends.
class Pool {
public:
    unsigned run(unsigned threads, const std::function<void()>& work) {
        Team team{work};
        std::unique_lock lock(mutex_);
        while (team.running < threads && recruit(team)) {
            ++team.running;
        }
        const unsigned size = team.running;
        posted_.notify_all();
        take_part(team, lock);
        finished_.wait(lock, [&] { return team.running == 0; });
        if (team.error) {
            std::rethrow_exception(team.error);
        }
        return size;
    }

private:
    bool recruit(Team& team) {
        try {
            if (idle_ == 0) {
                std::thread([this] { serve(); }).detach();
                ++idle_;
            }
            places_.push_back(&team);
            --idle_;
            return true;
        } catch (const std::exception&) {
            return false;
        }
    }

    [[noreturn]] void serve() {
        // Signals from outside go to the program's own threads, which can then hold them off.
        sigset_t signals;
        sigemptyset(&signals);
        for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
            sigaddset(&signals, signal);
        }
        pthread_sigmask(SIG_BLOCK, &signals, nullptr);

        std::unique_lock lock(mutex_);
        for (;;) {
            posted_.wait(lock, [&] { return !places_.empty(); });
            Team& team = *places_.front();
            places_.pop_front();
            take_part(team, lock);
            ++idle_;
        }
    }

    void take_part(Team& team, std::unique_lock<std::mutex>& lock) {
        std::exception_ptr error;
        lock.unlock();
        try {
            team.work();
        } catch (...) {
            error = std::current_exception();
        }
        lock.lock();
        if (!team.error) {
            team.error = error;
        }
        if (--team.running == 0) {
            finished_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable finished_;
    std::deque<Team*> places_;
    unsigned idle_ = 0;  // Threads that are neither at work nor promised to a place.
};

Pool& pool() {
    // Never destroyed, since its threads outlive main. A forked child has none of them, and starts afresh.
    static Pool* instance = [] {
        pthread_atfork(nullptr, nullptr, [] { instance = new Pool; });
        return new Pool;
    }();
    return *instance;
}

}  // namespace

unsigned available_cpus() {
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) == 0) {
        return static_cast<unsigned>(CPU_COUNT(&cpus));
    }
    return std::max(1U, std::thread::hardware_concurrency());
}

unsigned run_on_threads(unsigned threads, const std::function<void()>& work) {
    return pool().run(threads, work);
}

}  // namespace lanewise
