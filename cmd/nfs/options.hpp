// What nfs-cofactor has been asked to do.
#pragma once

#include "analysis/cofactor/job.hpp"
#include "analysis/factor/device.hpp"
#include "io/text_stream.hpp"

namespace lanewise::nfs {

struct Options {
    std::vector<std::string> operands;
    std::string output = "-";
    std::string stats;
    std::optional<uint64_t> thread_limit;
    bool cuda = false;
    bool quiet = false;
    std::optional<double> progress_seconds;

    std::string poly;
    cofactor::Bounds bounds;
    std::string yield = "0.99";
    std::string follow;
    std::optional<uint64_t> pid;
    std::string checkpoint;
    bool force = false;

    bool factor = false;
    bool exponents = false;

    /// The name of one of the siever's files.
    [[nodiscard]] std::string followed(uint64_t index) const { return follow + '.' + std::to_string(index); }

    [[nodiscard]] unsigned threads() const;

    /// Blocks that feed every thread's device, and together take little memory.
    [[nodiscard]] io::TextBlocks::Shape shape(size_t least) const;

    [[nodiscard]] std::unique_ptr<factor::Device> make_device() const;
};

void sift(const Options& options);
void factor_numbers(const Options& options);

}  // namespace lanewise::nfs
