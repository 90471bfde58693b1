// What a run leaves on disk: a point file that only grows, and beside it the walks that are under way.
#pragma once

#include "analysis/rho/point_file.hpp"
#include "io/descriptor.hpp"

namespace lanewise::rho {

class Journal : Sink {
public:
    /// Creates the file or locks it, and cuts a torn block off its end. Throws Error, and changes nothing, if
    /// it is another instance's, no point file, or in use.
    Journal(std::string path, const dlp::Instance& instance);

    [[nodiscard]] const std::string& path() const { return path_; }

    /// With those that it has cut off.
    [[nodiscard]] uint64_t damaged_bytes() const { return damaged_bytes_; }

    struct Past {
        std::optional<Integer> answer;  ///< It is verified.
        std::optional<Plan> plan;
        uint64_t steps = 0;
    };

    /// Turns to a search. The other calls are about that one.
    [[nodiscard]] Past open(const Search& search);

    /// Turns to a plan, shows all of its records, and returns its saved walks.
    [[nodiscard]] std::vector<uint64_t> resume(const Campaign& campaign,
                                               const std::function<void(const Haul&)>& take);

    void add(const Haul& haul);

    /// All that was added is on the disk before the walks replace the earlier ones.
    void checkpoint(const Campaign& campaign, std::span<const uint64_t> saved);

    void conclude(const std::optional<Integer>& answer);

    /// Deletes the file, once it has served.
    void remove();

private:
    void write(ByteView data) override;
    void flush();
    [[nodiscard]] std::string walks_path() const { return path_ + ".walks"; }

    std::string path_;
    io::Descriptor file_;
    Subject subject_;
    Plan plan_;
    uint64_t damaged_bytes_ = 0;
    Haul unwritten_;
};

}  // namespace lanewise::rho
