#include "nfs/stats.hpp"

#include <cmath>
#include <numeric>

#include "io/output_file.hpp"
#include "support/json.hpp"

namespace lanewise::nfs {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array method_names = {"compositeness", "p_minus_1", "ecm"};

double rounded(double seconds) {
    return std::round(std::max(seconds, 0.0) * 1e6) / 1e6;
}

}  // namespace

void write_stats(const Options& options, const cofactor::Tally& tally, double yield, uint64_t bad_lines,
                 double seconds) {
    if (options.stats.empty()) {
        return;
    }
    Json dropped = Json::object();
    for (size_t i = 1; i < tally.fates.size(); ++i) {
        dropped[std::string(cofactor::fate_names[i])] = tally.fates[i];
    }
    Json kernels = Json::array();
    std::array<double, method_names.size()> by_method{};
    for (const auto& [key, entry] : tally.usage.entries) {
        const auto method = static_cast<size_t>(key.first);
        by_method[method] += entry.seconds;
        kernels.push_back({{"stage", method_names[method]},
                           {"bits", key.second == 0 ? Json() : Json(key.second)},
                           {"attempts", entry.attempts},
                           {"seconds", rounded(entry.seconds)}});
    }
    Json stages = Json::object();
    double other = tally.seconds;
    const auto add_stages = [&](const auto& names, const auto& times) {
        for (size_t i = 0; i < names.size(); ++i) {
            stages[std::string(names[i])] = rounded(times[i]);
            other -= times[i];
        }
    };
    add_stages(cofactor::stage_names, tally.stage_seconds);
    add_stages(method_names, by_method);
    stages["other"] = rounded(other);

    io::OutputFile file(options.stats);
    file.write(as_bytes(cli::to_line({{"format", "lanewise-cofactor-stats/1"},
                                      {"backend", options.cuda ? "cuda" : to_string(active_backend())},
                                      {"threads", options.threads()},
                                      {"yield", yield},
                                      {"pairs", std::reduce(tally.fates.begin(), tally.fates.end())},
                                      {"relations", tally.relations()},
                                      {"bad_lines", bad_lines},
                                      {"dropped", dropped},
                                      {"seconds", rounded(seconds)},
                                      {"stage_seconds", stages},
                                      {"by_size", kernels}})));
    file.commit();
}

}  // namespace lanewise::nfs
