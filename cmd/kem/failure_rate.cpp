#include "kem/failure_rate.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis/bit_flipping/failure_rate.hpp"
#include "base/bits.hpp"
#include "base/threads.hpp"
#include "io/text.hpp"
#include "support/key_guard.hpp"
#include "support/progress.hpp"
#include "support/values.hpp"

namespace lanewise::cli {
namespace {

using bit_flipping::Experiment;
using Histogram = std::vector<uint64_t>;

Experiment experiment_named(const std::string& name) {
    if (name == qcbits80::name) {
        using namespace qcbits80;
        return {block_size, row_weight, error_weight, {thresholds.begin(), thresholds.end()}};
    }
    if (name == "qcbits-128") {
        return {9857, 142, 134, {44, 42, 40, 37, 36, 36, 36, 36, 36, 36, 36, 36}};
    }
    fail(Fault::bad_input, "only QcBits' decoder is simulated, not '{}'; start from qcbits-80 or qcbits-128",
         name);
}

std::vector<uint64_t> parse_thresholds(std::string_view text) {
    std::vector<uint64_t> list;
    for (size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
        end = text.find(',', start);
        const auto value = to_number(io::trim(text.substr(start, end - start)), 10);
        if (!value) {
            fail(Fault::bad_input, "--thresholds takes numbers and commas, such as 29,27,25, not '{}'", text);
        }
        list.push_back(*value);
    }
    return list;
}

double share(uint64_t part, uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
}

std::string to_json(const Experiment& e, const Histogram& histogram) {
    const nlohmann::ordered_json object = {
        {"format", "lanewise-failure-rate/1"},
        {"n", e.n},
        {"w", e.w},
        {"t", e.t},
        {"thresholds", e.thresholds},
        {"trials", e.trials},
        {"trials_per_key", e.trials_per_key},
        {"seed", fmt::format("{:#x}", e.seed)},
        {"histogram", histogram},
        {"failure_rate", share(histogram[0], e.trials)},
        {"upper_bound_95", bit_flipping::upper_bound(histogram[0], e.trials)},
    };
    return object.dump() + '\n';
}

std::string draw(const Experiment& e, const Histogram& histogram) {
    std::string text = fmt::format(
        "n = {}, w = {}, t = {}, thresholds {}, {} trials a key, seed {:#x}\n\niterations       trials\n",
        e.n, e.w, e.t, fmt::join(e.thresholds, ","), e.trials_per_key, e.seed);
    for (size_t row = 1; row <= histogram.size(); ++row) {
        const uint64_t count = histogram[row % histogram.size()];
        const std::string bar(ceil_div(50 * count, std::ranges::max(histogram)), '#');
        text += fmt::format("{:>10} {:12}{}{}\n", row < histogram.size() ? std::to_string(row) : "failed",
                            count, bar.empty() ? "" : "  ", bar);
    }
    return text + fmt::format("\nfailure rate {:.3g}; at most {:.3g} with 95% confidence\n",
                              share(histogram[0], e.trials),
                              bit_flipping::upper_bound(histogram[0], e.trials));
}

}  // namespace

void FailureRate::run(const ExchangeTool& common) const {
    Experiment experiment = experiment_named(common.set_name);
    experiment.n = n.value_or(experiment.n);
    experiment.w = w.value_or(experiment.w);
    experiment.t = t.value_or(experiment.t);
    experiment.thresholds = thresholds.empty() ? experiment.thresholds : parse_thresholds(thresholds);
    experiment.trials = *trials;
    experiment.trials_per_key = trials_per_key.value_or(experiment.trials_per_key);
    experiment.seed = parse_seed(seed);
    refuse_replacing_secret_key(common.output, common.force);
    io::OutputFile out(common.output);
    const Histogram histogram = [&] {
        Progress progress("trials", trials, common.quiet);
        progress.log_every(progress_seconds);
        return bit_flipping::run(experiment, static_cast<unsigned>(common.threads.value_or(available_cpus())),
                                 [&](uint64_t done) { progress.advance(done); });
    }();
    out.write(as_bytes((common.json ? to_json : draw)(experiment, histogram)));
    out.commit();
}

void FailureRate::declare(Command tool, ExchangeTool& common) {
    Command verb = tool.verb("failure-rate", "Simulate bit flipping with fixed thresholds");
    verb.text("--set", "NAME", common.set_name, "qcbits-80 or qcbits-128, which the next flags change")
        .offers({"qcbits-80", "qcbits-128"})
        .required();
    verb.number("-n", n, 1, pow2(20), "The size of each half of the matrix");
    verb.number("-w", w, 2, 510, "The weight of a row");
    verb.number("-t", t, 1, pow2(21), "The weight of an error");
    verb.text("--thresholds", "LIST", thresholds, "One for each iteration, such as 29,27,25");
    verb.number("--trials", trials, 1, pow2(40), "Decode N errors").required();
    verb.number("--trials-per-key", trials_per_key, 1, pow2(40),
                "Draw a new key after N of them; by default 100");
    verb.text("--seed", "HEX", seed, "Repeat the run that had this seed");
    verb.threads_flag(common.threads);
    verb.flag("--json", common.json, "Write JSON");
    verb.output_flags(common.output, common.force);
    verb.flag("-q,--quiet", common.quiet, "Show no progress");
    verb.progress_flag(progress_seconds);
    verb.backend_flag();
    verb.examples("  qcbits-kem failure-rate --set qcbits-128 --trials 100000");
    verb.action([this, &common] { run(common); });
}

}  // namespace lanewise::cli
