#include "analysis/rho/hunt.hpp"
#include "base/fail.hpp"
#include "base/threads.hpp"
#include "rho/instance_file.hpp"
#include "rho/options.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "support/progress.hpp"
#include "support/values.hpp"

namespace lanewise::cli {
namespace {

using arith::Integer;

struct Making {
    const RhoTool& tool;
    InstanceFlags source = {};
    std::optional<uint64_t> bits = {};
    std::optional<uint64_t> koblitz = {};
    std::optional<uint64_t> genus = {};
    std::optional<uint64_t> automorphisms = {};
    std::optional<uint64_t> interval_bits = {};
    std::string log = {};
    std::string output = "-";
    bool binary = false;
    bool reveal = false;
    bool force = false;

    [[nodiscard]] dlp::Subgroup fresh_subgroup(dlp::Draws& draws) const {
        if (koblitz) {
            return dlp::koblitz_subgroup(*koblitz, draws);
        }
        Progress progress("searches", std::nullopt, tool.quiet);
        rho::Hunt hunt = {.workers = tool.workers(available_cpus())};
        const dlp::Walk walk = [&](const dlp::Search& search) {
            progress.advance(1, "counting the points of random curves");
            return hunt(search);
        };
        const size_t m = automorphisms.value_or(2);
        return binary ? dlp::random_binary_subgroup(*bits, draws, walk)
                      : dlp::random_subgroup(genus.value_or(m < 8 ? 1 : 2), m, *bits, draws, walk);
    }

    /// An interval that is asked for by its width lies anywhere around the logarithm.
    [[nodiscard]] Integer plant(dlp::Instance& instance, dlp::Draws& draws) const {
        const auto [low, high] = instance.interval.value_or(dlp::Interval{0, instance.order - 1});
        Integer k = log.empty() ? low + draws.below(high - low + 1) : read_integer(log, "--log");
        if (k < low || k > high) {
            fail(Fault::bad_input, "--log must be from {} to {}", low.get_str(), high.get_str());
        }
        if (interval_bits) {
            const Integer width = arith::power_of_two(*interval_bits);
            if (width > instance.order) {
                fail(Fault::bad_input, "--interval-bits must be below the order's {}",
                     arith::bit_length(instance.order));
            }
            const Integer first = std::clamp<Integer>(k - draws.below(width), 0, instance.order - width);
            instance.interval = {first, first + width - 1};
        }
        instance.target = instance.group.multiply(k, instance.generator);
        return k;
    }

    void run() const {
        if ((bits || koblitz) &&
            (source.has_curve() || !(source.input + source.target + source.interval).empty())) {
            fail(Fault::bad_input,
                 "{} makes a curve of its own, and takes no other, no --target and no --interval",
                 bits ? "--bits" : "--koblitz");
        }
        if (!source.target.empty() && (!log.empty() || reveal || interval_bits)) {
            fail(Fault::bad_input, "with --target, no logarithm is planted");
        }
        refuse_overwriting_input(output, source.input, force);
        refuse_replacing_secret_key(output, force);
        io::OutputFile out(output);
        dlp::Draws draws(parse_seed(tool.seed));
        dlp::Instance instance;
        std::optional<Integer> cofactor;
        if (bits || koblitz) {
            const dlp::Subgroup made = fresh_subgroup(draws);
            instance = {made.group, made.generator, made.generator, made.order, {{made.order, 1}}, {}};
            cofactor = made.cofactor;
        } else {
            instance = source.group();
            instance.interval = interval_bits ? std::nullopt : instance.interval;
        }
        const Integer k = source.target.empty() ? plant(instance, draws) : 0;
        nlohmann::ordered_json document = to_json(instance, cofactor);
        if (reveal) {
            document["log"] = arith::to_hex(k);
        }
        out.write(as_bytes(to_line(document)));
        out.commit();
    }
};

}  // namespace

void declare_make(Command tool, RhoTool& common) {
    const auto job = std::make_shared<Making>(Making{common});
    Command verb = common.verb(tool, "make", "Plant a logarithm, on a new curve or a given one",
                               "  ecdlp-rho make --bits 56 | ecdlp-rho solve\n"
                               "  ecdlp-rho make --bits 48 --genus 2 --automorphisms 10 --reveal\n"
                               "  ecdlp-rho make --koblitz 89 | ecdlp-rho solve\n"
                               "  ecdlp-rho make --curve secp256k1 --interval-bits 50");
    const Option bits =
        verb.number("--bits", job->bits, 1, 4096, "Make a group whose prime order has N bits");
    const Option genus = verb.number("--genus", job->genus, 1, 2, "Of its curve").needs(bits);
    const Option shape = verb.number("--automorphisms", job->automorphisms, 2, 10,
                                     "Of its curve: 2, 4 or 6; in genus 2, 2, 8 or 10")
                             .needs(bits);
    verb.flag("--binary", job->binary, "Let its field be binary").needs(bits).excludes({genus, shape});
    verb.number("--koblitz", job->koblitz, 5, arith::Gf2m::max_degree, "Or take a Koblitz curve over GF(2^N)")
        .excludes({bits});
    job->source.declare(verb);
    verb.text("--log", "N", job->log, "Plant this, and not a random one");
    verb.number("--interval-bits", job->interval_bits, 0, 8192,
                "State an interval of 2^N numbers that holds it");
    verb.flag("--reveal", job->reveal, "Write it too, as \"log\"");
    verb.text("-o,--output", "FILE", job->output, "Write to FILE");
    verb.flag("--force", job->force, "Let the output replace the input");
    verb.action([job] { job->run(); });
}

}  // namespace lanewise::cli
