// The answer that lies in the point files of many jobs.
#pragma once

#include "analysis/rho/hunt.hpp"

namespace lanewise::rho {

struct FileReport {
    Scan scan;
    uint64_t foreign_blocks = 0;  ///< Of other instances.
};

/// It reads the files as often as its memory makes necessary.
class Merger {
public:
    /// The output, if any, gets every point once, and the answers.
    Merger(const dlp::Instance& instance, std::vector<std::string> paths, uint64_t memory, Sink* out);

    [[nodiscard]] const std::vector<FileReport>& reports() const { return reports_; }

    /// How many plans the files have for a search. Trails of different plans never meet.
    [[nodiscard]] size_t count_plans(const Search& search) const;

    /// Whether any file has anything on it.
    [[nodiscard]] bool knows(const Search& search) const;

    /// A dlp::Walk for such a search. Throws Interruption if the points do not yet suffice.
    [[nodiscard]] std::optional<Integer> operator()(const Search& search);

    /// Those that the different points have taken, going by their number.
    [[nodiscard]] uint64_t steps() const { return steps_; }

private:
    struct Holdings {
        std::map<Plan, uint64_t> records;  ///< With duplicates.
        std::vector<Integer> answers;
    };

    /// Returns how many points of one part of all fingerprints are different.
    uint64_t merge_part(const Campaign& campaign, const Subject& subject, uint64_t part, uint64_t parts,
                        std::optional<Integer>& answer) const;

    Digest instance_;
    std::vector<std::string> paths_;
    uint64_t memory_;
    Sink* out_;
    std::vector<FileReport> reports_;
    std::map<Digest, Holdings> holdings_;
    uint64_t steps_ = 0;
};

}  // namespace lanewise::rho
