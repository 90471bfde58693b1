#include "bench/results.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "io/text.hpp"
#include "support/console.hpp"

namespace lanewise::bench {
namespace {

using Json = nlohmann::ordered_json;

constexpr size_t max_line_bytes = 4096;

/// Three or four digits, with k, M or G.
std::string rounded(double value) {
    constexpr std::array suffixes = {"", "k", "M", "G"};
    size_t i = 0;
    for (; value >= 1000 && i + 1 < suffixes.size(); ++i) {
        value /= 1000;
    }
    return fmt::format("{:.{}f}{}", value, value < 1 ? 3 : value < 10 ? 2 : 1, suffixes[i]);
}

Result parse_result(std::string_view line) {
    const Json json = line.size() > max_line_bytes ? Json() : Json::parse(line, nullptr, false);
    if (!json.is_object()) {
        fail(Fault::bad_input, "not a line of lanewise-bench --json");
    }
    const auto text = [&](const char* key) {
        if (!json.contains(key) || !json[key].is_string()) {
            fail(Fault::bad_input, "\"{}\" is missing, or is not a string", key);
        }
        return json[key].get<std::string>();
    };
    Result result = {text("case"), text("impl"), "", text("unit"), {}};
    if (json.contains("backend") && !json["backend"].is_null()) {
        result.backend = text("backend");
    }
    if (!json.contains("ticks") || !json["ticks"].is_number() || json["ticks"].get<double>() <= 0) {
        fail(Fault::bad_input, "\"ticks\" is missing, or is not a positive number");
    }
    result.timing.ticks = json["ticks"].get<double>();
    return result;
}

}  // namespace

std::string table_heading() {
    return fmt::format("{:36} {:18} {:9} {:4} {:>8} {:>8} {:>8} {:>9}\n", "case", "impl", "backend", "unit",
                       "ticks", "mean", "ns", "peer/ours");
}

std::string to_row(const Result& result, double ours) {
    const std::string ratio =
        result.backend.empty() ? fmt::format(" {:8.2f}x", result.timing.ticks / ours) : "";
    return fmt::format("{:36} {:18} {:9} {:4} {:>8} {:>8} {:>8}{}\n", result.name, result.implementation,
                       result.backend, result.unit, rounded(result.timing.ticks),
                       rounded(result.timing.ticks_mean), rounded(result.timing.ns), ratio);
}

std::string to_json(const Result& result, double ours) {
    const Json json = {
        {"format", "lanewise-bench/1"},
        {"case", result.name},
        {"impl", result.implementation},
        {"backend", result.backend.empty() ? "own" : result.backend},
        {"unit", result.unit},
        {"ticks", result.timing.ticks},
        {"ns", result.timing.ns},
        {"ticks_q1", result.timing.ticks_q1},
        {"ticks_q3", result.timing.ticks_q3},
        {"ticks_mean", result.timing.ticks_mean},
        {"samples", result.timing.samples},
        {"ratio", result.timing.ticks / ours},
    };
    return json.dump() + '\n';
}

std::string case_to_json(const Case& c) {
    return Json{{"format", "lanewise-bench-case/1"}, {"case", c.name}, {"unit", c.unit}}.dump() + '\n';
}

std::vector<Result> parse_results(ByteView file, std::string_view name) {
    std::vector<Result> results;
    for (io::Lines lines(file); lines.next();) {
        if (!lines.text().starts_with('#')) {
            results.push_back(located(fmt::format("{}:{}", name, lines.number()),
                                      [&] { return parse_result(lines.text()); }));
        }
    }
    return results;
}

std::string compare(const std::vector<Result>& before, const std::vector<Result>& after, bool json) {
    // A run may hold several back ends. The same one is preferred, but two runs may also compare two of them.
    std::map<std::array<std::string, 4>, double> old_ticks;
    for (const Result& result : before) {
        old_ticks[{result.name, result.implementation, result.unit, result.backend}] = result.timing.ticks;
        old_ticks[{result.name, result.implementation, result.unit, "*"}] = result.timing.ticks;
    }
    std::string text;
    for (const Result& result : after) {
        auto old = old_ticks.find({result.name, result.implementation, result.unit, result.backend});
        old = old != old_ticks.end() ? old
                                     : old_ticks.find({result.name, result.implementation, result.unit, "*"});
        if (old == old_ticks.end()) {
            continue;
        }
        const double speedup = old->second / result.timing.ticks;
        const Json line = {{"format", "lanewise-bench-comparison/1"},
                           {"case", result.name},
                           {"impl", result.implementation},
                           {"unit", result.unit},
                           {"old_ticks", old->second},
                           {"new_ticks", result.timing.ticks},
                           {"speedup", speedup}};
        text += json ? line.dump() + '\n'
                     : fmt::format("{:36} {:18} {:>9} {:>9} {:7.2f}x\n", cli::printable(result.name),
                                   cli::printable(result.implementation), rounded(old->second),
                                   rounded(result.timing.ticks), speedup);
    }
    if (text.empty()) {
        fail(Fault::bad_input, "the two files have no case in common");
    }
    return json ? text
                : fmt::format("{:36} {:18} {:>9} {:>9} {:>8}\n{}", "case", "impl", "old ticks", "new ticks",
                              "speedup", text);
}

}  // namespace lanewise::bench
