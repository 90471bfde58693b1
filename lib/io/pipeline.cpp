#include "io/pipeline.hpp"

#include <atomic>
#include <condition_variable>
#include <limits>
#include <mutex>

#include "base/bits.hpp"
#include "base/scratch.hpp"
#include "base/threads.hpp"

namespace lanewise::io {
namespace {

/// A stream this short is not worth threads or large buffers.
constexpr size_t short_stream_bytes = size_t{1} << 20;

/// A batch and its output should fit in a core's L2 cache, and all batches together in 8 MiB.
constexpr size_t batch_bytes = size_t{256} << 10;
constexpr size_t total_bytes = size_t{8} << 20;

/// A neighbour is usually done in less time than it takes to sleep and be woken. On two virtual cores this
/// saves a tenth of the wall time, and costs no more CPU time than the system calls would.
constexpr unsigned patience = 2000;

class Run {
public:
    Run(const Pipeline& pipeline, Source& source) : pipeline_(pipeline), source_(source) {}

    /// Takes batches of up to `records` until the stream ends, or `limit` of them have been taken in all.
    void work(size_t records, uint64_t limit) {
        const Scratch input(records * pipeline_.input_record_bytes + 1);
        const Scratch output(records * pipeline_.output_record_bytes);
        for (Job job; take(job, input.span(), limit);) {
            std::function<void()> finish;
            attempt(job, [&] {
                job.batch.output = output.span();
                finish = pipeline_.transform(job.batch);
            });
            if (!wait_for_turn(job.number)) {
                return;
            }
            attempt(job, finish);
            end_turn(job.error != nullptr);
            if (job.error) {
                source_.cancel();
                std::rethrow_exception(job.error);
            }
        }
    }

    [[nodiscard]] bool ended() const { return ended_; }

private:
    /// An error waits for its batch's turn, so that the output does not depend on the number of threads.
    struct Job {
        uint64_t number = 0;
        Batch batch{};
        std::exception_ptr error;
    };

    template <class Action>
    static void attempt(Job& job, const Action& action) {
        try {
            if (!job.error) {
                action();
            }
        } catch (...) {
            job.error = std::current_exception();
        }
    }

    bool take(Job& job, ByteSpan buffer, uint64_t limit) {
        std::unique_lock lock(reading_, std::defer_lock);
        if (!spin_until(patience, [&] { return lock.try_lock(); })) {
            lock.lock();
        }
        if (ended_ || failed_ || batches_ == limit) {
            return false;
        }
        job.number = batches_++;
        attempt(job, [&] { job.batch = read_batch(buffer); });
        ended_ = job.error || job.batch.last;
        return true;
    }

    Batch read_batch(ByteSpan buffer) {
        const size_t record = pipeline_.input_record_bytes;
        const size_t ahead = pipeline_.look_ahead ? 1 : 0;
        buffer = buffer.first(buffer.size() - 1 + ahead);
        std::ranges::copy(carry_, buffer.begin());
        size_t size = carry_.size();
        while (size < record + ahead) {
            const size_t count = source_.read(buffer.subspan(size));
            if (count == 0) {
                return {records_, buffer.first(size), true, {}};
            }
            size += count;
        }
        const size_t records = (size - ahead) / record;
        const ByteView rest = buffer.first(size).subspan(records * record);
        carry_.assign(rest.begin(), rest.end());
        return {std::exchange(records_, records_ + records), buffer.first(records * record), false, {}};
    }

    bool wait_for_turn(uint64_t number) {
        const auto ready = [&] { return turn_ == number || failed_; };
        if (!spin_until(patience, ready)) {
            std::unique_lock lock(turn_mutex_);
            turn_passed_.wait(lock, ready);
        }
        return !failed_;
    }

    void end_turn(bool failed) {
        {
            const std::lock_guard lock(turn_mutex_);
            failed_ = failed;
            ++turn_;
        }
        turn_passed_.notify_all();
    }

    const Pipeline& pipeline_;
    Source& source_;

    std::mutex reading_;  // Guards the source and the next four.
    SecretBytes carry_;
    uint64_t records_ = 0;
    uint64_t batches_ = 0;
    bool ended_ = false;

    std::mutex turn_mutex_;
    std::condition_variable turn_passed_;
    std::atomic<uint64_t> turn_ = 0;
    std::atomic<bool> failed_ = false;
};

}  // namespace

unsigned run_pipeline(const Pipeline& pipeline, Source& source, unsigned threads) {
    const size_t record = pipeline.input_record_bytes;
    Run run(pipeline, source);
    if (pipeline.batch_records == 0) {
        run.work(1, short_stream_bytes / record);
    }
    if (run.ended()) {
        return 1;
    }
    const size_t workers =
        std::clamp<size_t>(threads == 0 ? available_cpus() : threads, 1, total_bytes / record + 1);
    const size_t records = pipeline.batch_records != 0
                               ? pipeline.batch_records
                               : ceil_div(std::min(batch_bytes, total_bytes / workers), record);
    return run_on_threads(static_cast<unsigned>(workers),
                          [&] { run.work(records, std::numeric_limits<uint64_t>::max()); });
}

}  // namespace lanewise::io
