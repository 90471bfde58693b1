// The verb that makes the published curves again, from their seeds and starts.
#include <algorithm>

#include "analysis/audit/seeds.hpp"
#include "analysis/bada55/families.hpp"
#include "bada55/options.hpp"
#include "bada55/results.hpp"
#include "bada55/sea.hpp"
#include "base/fail.hpp"
#include "curves/standard.hpp"
#include "io/hex.hpp"
#include "io/text.hpp"
#include "support/console.hpp"

namespace lanewise::cli {
namespace {

using bada55::Description;
using bada55::Procedure;

/// The numbers of the chapter's two procedures among all.
constexpr uint64_t vpr_procedure = 6073;
constexpr uint64_t vpr2_procedure = 1710144;

/// No published curve comes later in its procedure.
constexpr uint64_t most_index = 30'000;

std::vector<std::string> all_names() {
    std::vector<std::string> names = {"BADA55-R-256",  "BADA55-VR-224",  "BADA55-VR-256",
                                      "BADA55-VR-384", "BADA55-VPR-224", "BADA55-VPR2-224"};
    for (const size_t bits : audit::brainpool_sizes) {
        names.push_back(fmt::format("brainpoolP{}r1", bits));
    }
    return names;
}

Description procedure_of(std::string_view name, const curves::Curve& published) {
    const std::string bits = std::to_string(arith::bit_length(published.p));
    if (name.starts_with("brainpool")) {
        return {{"procedure", "brainpool"}, {"bits", bits}, {"reading", "rfc"}, {"vulnerability", "none"}};
    }
    Description d = {{"prime", arith::to_hex(published.p)}, {"twist", "prime"}};
    if (name.starts_with("BADA55-VPR")) {
        d["vulnerability"] = "contains:bada55";
        return bada55::nums_procedure(d, name == "BADA55-VPR-224" ? vpr_procedure : vpr2_procedure);
    }
    if (name.starts_with("BADA55-VR")) {
        d.insert({{"procedure", "seeds"},
                  {"hash", bits == "384" ? "keccak-384" : "keccak-256"},
                  {"seed", io::to_hex(published.seed)},
                  {"vulnerability", "prefix:bada55ec"}});
    } else {
        d.insert({{"procedure", "increment"},
                  {"a", "-0x3"},
                  {"vulnerability", "prefix:bada55"},
                  {"start", "0xbada55bada55bada55bada55bada55bada55bada55bada55bada55bada55bada"}});
    }
    return d;
}

std::optional<uint64_t> place_of(const curves::Curve& published, const Procedure& procedure) {
    const curves::Equation wanted = curves::weierstrass_model(published).first;
    for (uint64_t index = 0; index < most_index; ++index) {
        const std::optional<bada55::Candidate> one = procedure.candidate(index);
        if (one && one->curve.p == wanted.p && one->curve.coefficients == std::array{wanted.a, wanted.b}) {
            return index;
        }
    }
    return std::nullopt;
}

/// Section 9.4.1: what the procedure of 2005 makes of a published curve.
std::string older_reading(Description d, const curves::Curve& published, const Bada55Options& options) {
    d["reading"] = "2005";
    const auto procedure = Procedure::make(d);
    if (!place_of(published, *procedure)) {
        return "never reaches it";
    }
    // `bada55 brainpool --reading 2005` finds these.
    const std::map<size_t, uint64_t> earlier = {{192, 1003}, {256, 1779}};
    if (!earlier.contains(procedure->bits) || !has_sea() || options.no_pari) {
        return "reaches it, unless an earlier candidate is secure";
    }
    const uint64_t index = earlier.at(procedure->bits);
    if (!procedure->criteria.admit(procedure->candidate(index).value().curve,
                                   means_for(procedure->bits, true).counter)) {
        fail(Fault::rejected, "candidate {} of the 2005 procedure is not secure after all", index);
    }
    return fmt::format("stops before it, at the secure candidate {}", index);
}

void rebuild(const std::string& name, const Bada55Options& options) {
    const curves::Curve published = curves::standard_curve(name);
    const Description d = procedure_of(name, published);
    const auto procedure = Procedure::make(d);
    const std::optional<uint64_t> index = place_of(published, *procedure);
    if (!index || !procedure->shows(procedure->candidate(*index).value(),
                                    *bada55::Vulnerability::parse(d.text("vulnerability")))) {
        fail(Fault::rejected, "{}: its procedure does not give it", name);
    }
    nlohmann::ordered_json object = Result{d, *index, published.order}.json();
    object["name"] = name;
    std::string line = fmt::format("{:16} is candidate {} of {}", name, *index, d.text("procedure"));
    if (d.contains("number")) {
        line += " --procedure " + d.text("number");
    }
    if (d.contains("reading")) {
        if (procedure->curve(*index, published.order).generator.value().x != published.generator.value().x) {
            fail(Fault::rejected, "{}: its procedure gives another generator", name);
        }
        object["desc"] = "A published curve, rebuilt as a demonstration.";
        object["reading_2005"] = older_reading(d, published, options);
        line += "; the 2005 reading " + object["reading_2005"].get<std::string>();
    }
    print(options.json ? to_line(object) : line + '\n');
}

}  // namespace

void run_rebuild(const Bada55Options& options) {
    const std::vector<std::string> all = all_names();
    std::vector<std::string> chosen;
    for (const std::string& name : options.names.empty() ? all : options.names) {
        const auto found = std::ranges::find_if(
            all, [&](const std::string& each) { return io::equals_any_case(name, each); });
        if (found == all.end()) {
            fail(Fault::bad_input, "'{}' is none of the BADA55 curves, and no brainpoolPNr1", name);
        }
        chosen.push_back(*found);
    }
    for (const std::string& name : chosen) {
        rebuild(name, options);
    }
}

}  // namespace lanewise::cli
