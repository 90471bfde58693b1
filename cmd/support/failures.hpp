// What a batch that goes on past bad lines says at its end.
#pragma once

#include "base/fail.hpp"

namespace lanewise::cli {

class Failures {
public:
    void note(std::uint64_t line, Fault fault, std::string_view why) { add(1, line, fault, why); }

    /// The other's lines come later.
    void note(const Failures& other) { add(other.count_, other.line_, other.worst_, other.why_); }

    /// Throws about the first line with the worst fault, if any line has failed.
    void report(std::string_view file) const {
        if (count_ != 0) {
            fail(worst_, "{}:{}: {}{}", file, line_, why_,
                 count_ == 1 ? "" : fmt::format(" ({} lines failed in all)", count_));
        }
    }

private:
    void add(std::uint64_t count, std::uint64_t line, Fault fault, std::string_view why) {
        if (count != 0 && (count_ == 0 || fault > worst_)) {
            line_ = line;
            worst_ = fault;
            why_ = why;
        }
        count_ += count;
    }

    std::uint64_t count_ = 0;
    std::uint64_t line_ = 0;
    Fault worst_ = Fault::rejected;
    std::string why_;
};

}  // namespace lanewise::cli
