// The answer that lies in the point files of many jobs.
#pragma once

#include "analysis/rho/hunt.hpp"
#include "analysis/rho/point_store.hpp"

namespace lanewise::rho {

struct FileReport {
    Scan scan;
    uint64_t foreign_blocks = 0;  ///< Of other instances.

    /// Points of another plan than the first for their search. Such trails never meet.
    struct Clash {
        Plan plan;
        Plan first;
        size_t first_file;
    };
    std::optional<Clash> clash;
};

/// It reads the files as often as its memory makes necessary.
class Merger {
public:
    /// The output, if any, gets every point once, and the answers.
    Merger(const dlp::Instance& instance, std::vector<std::string> paths, uint64_t memory, Sink* out);

    [[nodiscard]] const std::vector<FileReport>& reports() const { return reports_; }

    /// That of the first points for a search, if there are any.
    [[nodiscard]] std::optional<Plan> plan_of(const Search& search) const;

    /// Whether any file has anything on it.
    [[nodiscard]] bool knows(const Search& search) const;

    /// A dlp::Walk for such a search. Throws Interruption if the points do not yet suffice.
    [[nodiscard]] std::optional<Integer> operator()(const Search& search);

    /// Those of the different trails.
    [[nodiscard]] uint64_t steps() const { return steps_; }

private:
    struct Holdings {
        std::optional<Plan> plan;
        size_t first_file = 0;
        uint64_t records = 0;  ///< With duplicates.
        std::vector<Integer> answers;
    };

    /// Returns the different points among one part of all fingerprints.
    PointStore merge_part(const Campaign& campaign, const Subject& subject, uint64_t part, uint64_t parts,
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
