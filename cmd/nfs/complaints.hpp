// Reports bad lines, and tells a few of those from the output of another job.
#pragma once

#include "analysis/cofactor/harvest.hpp"

namespace lanewise::nfs {

class Complaints {
public:
    /// `earlier` counts the bad lines of the run that this one resumes.
    Complaints(std::string poly, uint64_t earlier) : poly_(std::move(poly)), count_(earlier) {}

    /// For each block, in order. Throws Error once several lines in a row do not fit the polynomials. Until
    /// it is clear whether they will, their reports are held back. It also throws if the input begins with
    /// many lines that are no survivors at all.
    void add(const std::string& name, const cofactor::Harvest& harvest);

    /// Throws the same if no line has fitted at all.
    void finish();

    /// Of those that have been reported.
    [[nodiscard]] uint64_t count() const { return count_; }

private:
    struct Held {
        std::string place;
        cofactor::Flaw flaw;
    };

    void release();
    [[noreturn]] void fail_foreign() const;

    std::string poly_;
    uint64_t count_;
    std::vector<Held> held_;
    size_t garbled_ = 0;  // Before the first pair.
    bool any_pair_ = false;
};

}  // namespace lanewise::nfs
