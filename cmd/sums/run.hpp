// What tools like sha256sum share: they write a sum for each file, or check lists of such sums.
#pragma once

#include "sums/lines.hpp"

namespace lanewise::cli {

struct SumOptions {
    std::vector<std::string> operands;
    std::string output = "-";
    bool check = false;
    bool json = false;
    bool force = false;
    bool quiet = false;
};

/// For a file that cannot be read, it throws Error of Fault::system.
class Summer {
public:
    virtual ~Summer() = default;

    [[nodiscard]] virtual Bytes sum(const std::string& path) = 0;
    [[nodiscard]] virtual bool matches(const ListEntry& entry) = 0;

    /// Throws Error unless it may serve so many files.
    virtual void admit(uint64_t /*files*/) const {}
};

/// `other_inputs` are the files that the summer reads for itself.
void run_sums(const SumOptions& options, std::span<const std::string> other_inputs, const ListFormat& format,
              Summer& summer);

}  // namespace lanewise::cli
