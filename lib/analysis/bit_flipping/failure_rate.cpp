#include "analysis/bit_flipping/failure_rate.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <random>
#include <span>

#include "analysis/bit_flipping/kernels.hpp"
#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "base/threads.hpp"

namespace lanewise::bit_flipping {
namespace {

/// Threads take so many trials at a time, each with a generator of its own.
constexpr uint64_t job_trials = 100;

std::mt19937_64 generator(uint64_t seed, uint64_t purpose, uint64_t number) {
    std::seed_seq words = {seed, seed >> 32, purpose, number, number >> 32};
    return std::mt19937_64(words);
}

/// Floyd's sampling. `taken` is all zero before, and has ones at the indices afterwards.
void draw_distinct(std::vector<uint32_t>& indices, std::vector<uint8_t>& taken, size_t n,
                   std::mt19937_64& random) {
    size_t top = n - indices.size();
    for (uint32_t& index : indices) {
        const auto candidate = static_cast<size_t>(uint128_t{random()} * (top + 1) >> 64);
        index = static_cast<uint32_t>(taken[candidate] != 0 ? top : candidate);
        taken[index] = 1;
        ++top;
    }
}

class Simulator {
public:
    explicit Simulator(const Experiment& experiment) : experiment_(experiment) {}

    void run_job(std::vector<uint64_t>& histogram, uint64_t first, uint64_t end) {
        std::mt19937_64 random = generator(experiment_.seed, 0, first);
        for (uint64_t trial = first; trial < end; ++trial) {
            if (trial == first || trial % experiment_.trials_per_key == 0) {
                draw_key(trial / experiment_.trials_per_key);
            }
            ++histogram[decode_one(random)];
        }
    }

private:
    void draw_key(uint64_t number) {
        std::mt19937_64 random = generator(experiment_.seed, 1, number);
        for (std::vector<uint32_t>& half : key_) {
            half.resize(experiment_.w / 2);
            std::ranges::fill(wrong_, 0);
            draw_distinct(half, wrong_, n_, random);
        }
    }

    /// Adds column j of one half to the syndrome. What passes n is folded back before each pass.
    void add_column(size_t half, size_t j) {
        uint8_t* const shifted = &pending_[j];
        for (const uint32_t p : key_[half]) {
            shifted[p] ^= 1;
        }
    }

    /// The iterations that it took, or 0.
    size_t decode_one(std::mt19937_64& random) {
        std::ranges::fill(wrong_, 0);
        std::ranges::fill(pending_, 0);
        draw_distinct(error_, wrong_, 2 * n_, random);
        for (const size_t position : error_) {
            position < n_ ? add_column(0, position) : add_column(1, position - n_);
        }
        size_t left = error_.size();
        for (size_t iteration = 0; iteration < experiment_.thresholds.size(); ++iteration) {
            const auto middle = pending_.begin() + static_cast<std::ptrdiff_t>(n_);
            std::copy_n(syndrome_.begin(), n_,
                        std::transform(pending_.begin(), middle, middle, syndrome_.begin(), std::bit_xor()));
            for (size_t half = 0; half < 2; ++half) {
                const size_t count = kernels_.find_flips(
                    flips_.data(), n_, syndrome_.data(), key_[half].data(), key_[half].size(),
                    static_cast<uint8_t>(experiment_.thresholds[iteration]));
                for (const size_t j : std::span(flips_).first(count)) {
                    left = (wrong_[half * n_ + j] ^= 1) != 0 ? left + 1 : left - 1;
                    add_column(half, j);
                }
            }
            if (left == 0) {
                return iteration + 1;
            }
        }
        return 0;
    }

    const Experiment& experiment_;
    const Kernels& kernels_ = dispatch<Kernels>();
    size_t n_ = experiment_.n;
    std::array<std::vector<uint32_t>, 2> key_;
    std::vector<uint32_t> error_ = std::vector<uint32_t>(experiment_.t);
    std::vector<uint32_t> flips_ = std::vector<uint32_t>(n_);
    std::vector<uint8_t> wrong_ = std::vector<uint8_t>(2 * n_);    // The error, plus the guess so far.
    std::vector<uint8_t> pending_ = std::vector<uint8_t>(2 * n_);  // Its syndrome, not yet reduced.
    std::vector<uint8_t> syndrome_ = std::vector<uint8_t>(2 * n_ + slack);
};

void check(const Experiment& e) {
    if (e.w < 2 || e.w % 2 != 0 || e.w > 510 || e.w > 2 * e.n || e.n > pow2(20)) {
        fail(Fault::bad_input,
             "w must be even, from 2 to 510 and at most 2n, with n at most 2^20, but w = {} and n = {}", e.w,
             e.n);
    }
    if (e.t == 0 || e.t > 2 * e.n || e.trials == 0 || e.trials_per_key == 0) {
        fail(Fault::bad_input, "there must be trials, and from 1 to 2n errors in each, but t = {} and n = {}",
             e.t, e.n);
    }
    if (e.thresholds.empty() || std::ranges::min(e.thresholds) == 0 ||
        std::ranges::max(e.thresholds) > e.w / 2) {
        fail(Fault::bad_input, "each threshold must be from 1 to w / 2, which is {}", e.w / 2);
    }
}

/// The probability of at most k failures, for a rate above k / n, where the terms fall from k downwards.
double binomial_tail(double k, double n, double rate) {
    const auto log_gamma = [](double x) { return std::lgamma(static_cast<long double>(x)); };
    auto term = static_cast<double>(std::exp(log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1) +
                                             k * std::log(static_cast<long double>(rate)) +
                                             (n - k) * std::log1p(-static_cast<long double>(rate))));
    double sum = 0;
    while (term > sum * 1e-15) {
        sum += term;
        term *= k / (n - k + 1) * (1 - rate) / rate;
        k -= 1;
    }
    return sum;
}

}  // namespace

constinit const Kernels Kernels::portable = {Backend::portable,
                                             bit_flipping::find_flips<arith::PortableLanes>};

std::vector<uint64_t> run(const Experiment& experiment, unsigned threads,
                          const std::function<void(uint64_t)>& advance) {
    check(experiment);
    std::vector<uint64_t> histogram(experiment.thresholds.size() + 1);
    std::atomic<uint64_t> taken = 0;
    std::mutex reporting;
    run_on_threads(
        static_cast<unsigned>(std::min<uint64_t>(threads, ceil_div(experiment.trials, job_trials))), [&] {
            Simulator simulator(experiment);
            for (uint64_t first = 0; (first = taken.fetch_add(job_trials)) < experiment.trials;) {
                const uint64_t end = std::min(first + job_trials, experiment.trials);
                std::vector<uint64_t> share(histogram.size());
                simulator.run_job(share, first, end);
                const std::lock_guard lock(reporting);
                std::ranges::transform(histogram, share, histogram.begin(), std::plus());
                advance(end - first);
            }
        });
    return histogram;
}

double upper_bound(uint64_t failures, uint64_t trials) {
    const auto k = static_cast<double>(failures);
    const auto n = static_cast<double>(trials);
    double low = k / n;
    double high = 1;
    for (int i = 0; i < 100 && failures < trials; ++i) {
        const double middle = (low + high) / 2;
        (binomial_tail(k, n, middle) > 0.05 ? low : high) = middle;
    }
    return high;
}

}  // namespace lanewise::bit_flipping
