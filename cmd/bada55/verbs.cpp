// The verbs that count and search.
#include <algorithm>

#include "analysis/bada55/families.hpp"
#include "bada55/hunt.hpp"
#include "bada55/results.hpp"
#include "bada55/sea.hpp"
#include "base/fail.hpp"
#include "curves/standard.hpp"
#include "support/console.hpp"
#include "support/progress.hpp"
#include "support/ticker.hpp"

namespace lanewise::cli {
namespace {

using arith::Integer;
using bada55::Description;

void find_curves(const Description& description, const Bada55Options& options) {
    const uint64_t wanted = options.count.value_or(1);
    uint64_t found = 0;
    const auto tried =
        hunt(description, options, wanted, [&](const bada55::Space& space, const bada55::Find& find) {
            const Result result = {space.describe(find.position), find.index, find.count};
            print(options.json ? to_line(result.json()) : (found == 0 ? "" : "\n") + result.text());
            ++found;
        });
    if (tried && found < wanted) {
        fail(Fault::rejected, "there {} among the {} that were tried", found == 0 ? "is none" : "are no more",
             *tried);
    }
}

std::string twist_of(const Bada55Options& options) {
    return options.twist_secure ? "prime" : "any";
}

}  // namespace

Description Bada55Options::describe(Description defaults) const {
    for (auto& [key, value] : defaults) {
        if (const auto found = given.find(key); found != given.end() && !found->second.empty()) {
            value = found->second;
        }
    }
    // Equal searches get equal descriptions.
    if (defaults.contains("prime")) {
        const std::optional<curves::Curve> named = curves::find_standard_curve(defaults["prime"]);
        defaults["prime"] = arith::to_hex(named ? named->p : defaults.prime());
    }
    for (const char* const key : {"a", "start"}) {
        if (defaults.contains(key)) {
            defaults[key] = arith::to_hex(defaults.integer(key));
        }
    }
    return defaults;
}

void run_count(const Bada55Options& options) {
    const Description d = options.describe({{"prime", ""}, {"a", "-3"}, {"b", ""}});
    const Integer p = d.prime();
    const curves::Equation equation = {p, arith::mod(d.integer("a"), p), arith::mod(d.integer("b"), p)};
    if (equation.discriminant() == 0) {
        fail(Fault::bad_input, "the curve is singular");
    }
    const Integer count = [&] {
        Progress progress(options.quiet);
        const Ticker ticker([&] { progress.advance(0); });
        return means_for(arith::bit_length(p), !options.no_pari).counter(equation, {}).value();
    }();
    print(options.json ? to_line({{"format", "lanewise-bada55-count/1"},
                                  {"order", arith::to_hex(count)},
                                  {"twist_order", arith::to_hex(2 * p + 2 - count)}})
                       : count.get_str() + '\n');
}

void run_survey(const Bada55Options& options) {
    const Description d = options.describe({{"procedure", "survey"}, {"prime", ""}});
    const Integer p = d.prime();
    // All curves with a small cofactor are kept, and must fit a checkpoint.
    if (options.limit > pow2(20)) {
        fail(Fault::bad_input, "--limit: a survey has up to {} curves; --from begins another", pow2(20));
    }
    std::map<std::string, uint64_t> tallies;
    const auto curves = hunt(d, options, UINT64_MAX, [&](const bada55::Space&, const bada55::Find& find) {
        const uint64_t h = bada55::cofactor_of(find.count, 4).value_or(3);
        const uint64_t twist = bada55::cofactor_of(2 * p + 2 - find.count, 4).value_or(3);
        ++tallies[fmt::format("curve_{}", h)];
        ++tallies[fmt::format("twist_{}", twist)];
        tallies["both_small"] += h != 3 && twist != 3 ? 1 : 0;
        tallies["both_prime"] += h == 1 && twist == 1 ? 1 : 0;
    });
    if (!curves) {
        return;
    }
    nlohmann::ordered_json json = {{"format", "lanewise-bada55-survey/1"}, {"curves", *curves}};
    std::string text =
        fmt::format("{:24} {:>9} {:>10}\n", fmt::format("of {} curves", *curves), "count", "share");
    for (const auto& [key, heading] : {std::pair{"curve_1", "h = 1"},
                                       {"curve_2", "h = 2"},
                                       {"curve_4", "h = 4"},
                                       {"twist_1", "h' = 1"},
                                       {"twist_2", "h' = 2"},
                                       {"twist_4", "h' = 4"},
                                       {"both_small", "h and h' in 1, 2, 4"},
                                       {"both_prime", "h = h' = 1"}}) {
        json[key] = tallies[key];
        text += fmt::format("{:24} {:9} {:10.6f}\n", heading, tallies[key],
                            static_cast<double>(tallies[key]) / std::max(static_cast<double>(*curves), 1.0));
    }
    print(options.json ? to_line(json) : text);
}

void run_increment(const Bada55Options& options) {
    find_curves(options.describe({{"procedure", "increment"},
                                  {"prime", ""},
                                  {"a", "-3"},
                                  {"start", ""},
                                  {"twist", twist_of(options)},
                                  {"vulnerability", "none"}}),
                options);
}

void run_seeds(const Bada55Options& options) {
    const bool is_nist = options.given.text("hash") == "x9.62";
    find_curves(options.describe({{"procedure", "seeds"},
                                  {"prime", ""},
                                  {"hash", "keccak-256"},
                                  {"seed", std::string(is_nist ? 40 : 64, '0')},
                                  {"twist", twist_of(options)},
                                  {"vulnerability", "none"}}),
                options);
}

void run_brainpool(const Bada55Options& options) {
    find_curves(
        options.describe(
            {{"procedure", "brainpool"}, {"bits", ""}, {"reading", "rfc"}, {"vulnerability", "none"}}),
        options);
}

void run_nums(const Bada55Options& options) {
    Description d = options.describe(
        {{"procedure", "nums"}, {"prime", ""}, {"twist", twist_of(options)}, {"vulnerability", "none"}});
    if (options.procedure) {
        find_curves(bada55::nums_procedure(d, *options.procedure), options);
        return;
    }
    d.merge(options.describe({{"enumerate", "yes"}, {"counters", "8000"}}));
    find_curves(d, options);
}

void run_minimal(const Bada55Options& options) {
    Description d = options.describe({{"procedure", "minimal"}, {"bits", ""}, {"vulnerability", "none"}});
    if (options.enumerate) {
        d["enumerate"] = "yes";
    } else {
        d.merge(options.describe({{"shape", "minus"},
                                  {"congruence", "3"},
                                  {"ordering", "value"},
                                  {"form", "weierstrass"},
                                  {"cofactor", "least"},
                                  {"twist", "least"},
                                  {"scope", "local"},
                                  {"side", "any"}}));
    }
    find_curves(d, options);
}

}  // namespace lanewise::cli
