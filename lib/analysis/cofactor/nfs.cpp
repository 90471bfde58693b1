#include "lanewise/nfs.hpp"

#include "analysis/cofactor/harvest.hpp"
#include "analysis/factor/complete.hpp"
#include "base/fail.hpp"

namespace lanewise::nfs {

std::vector<std::vector<uint64_t>> factor_all(std::span<const uint64_t> numbers) {
    std::vector<std::vector<uint64_t>> primes(numbers.size());
    factor::CpuDevice device;
    factor::Completer completer(device, [&](const auto& factors) { primes[factors.label] = factors.small; });
    arith::Integer number;
    for (size_t i = 0; i < numbers.size(); ++i) {
        completer.add(i, number = numbers[i]);
    }
    while (completer.advance()) {
    }
    return primes;
}

struct Filter::State {
    cofactor::Job job;
    factor::CpuDevice device;
    cofactor::Sifter sifter;
    std::string header;

    State(std::string_view text, double yield)
        : job(cofactor::read_job(as_bytes(text), "the job", {})), sifter(job, {yield}, device) {}
};

Filter::Filter(std::string_view job, double yield) {
    if (!cofactor::is_yield(yield)) {
        fail(Fault::bad_input, "the yield must be above 0 and up to 1");
    }
    state_ = std::make_unique<State>(job, yield);
}

Filter::Filter(Filter&&) noexcept = default;
Filter& Filter::operator=(Filter&&) noexcept = default;
Filter::~Filter() = default;

Filter::Result Filter::run(std::string_view survivors) {
    cofactor::Harvest found = harvest(state_->sifter, state_->job, survivors, 1, state_->header);
    if (const std::string_view last = cofactor::last_header(survivors); !last.empty()) {
        state_->header = last;
    }
    Result result = {std::move(found.relations), {}};
    for (const cofactor::Harvest::BadLine& line : found.bad_lines) {
        result.bad_lines.push_back(line.number);
    }
    return result;
}

}  // namespace lanewise::nfs
