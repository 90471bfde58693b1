#include "nfs/options.hpp"
#include "support/command.hpp"
#include "support/key_guard.hpp"

namespace {

using namespace lanewise;

constexpr std::array bound_help = {"The primes of side 0 up to N were sieved",  "Those of side 1",
                                   "Side 0 may have primes up to 2^N",          "And side 1",
                                   "Side 0 may have N bits of unsieved primes", "And side 1"};

void declare(cli::Command tool, nfs::Options& o) {
    const cli::Option operands =
        tool.list("IN", "FILE|N", o.operands, "Survivors or pairs; with --factor, the numbers");
    const cli::Option factor =
        tool.flag("--factor", o.factor, "Factor numbers completely, as coreutils' factor does");
    tool.flag("--exponents", o.exponents, "Write repeated primes as p^e").needs(factor);
    const cli::Option poly =
        tool.text("--poly", "FILE", o.poly, "The polynomials and bounds, from CADO-NFS, GGNFS or msieve")
            .excludes({factor});
    for (size_t i = 0; i < o.bounds.size(); ++i) {
        const auto [name, least, most] = cofactor::bound_ranges[i];
        tool.number("--" + std::string(name), o.bounds[i], least, most, bound_help[i]).needs(poly);
    }
    tool.text("--yield", "P", o.yield, "The share of the relations to find: 0.99 by default, 1 for all")
        .needs(poly);
    tool.text("--stats", "FILE", o.stats, "Write counts and times as JSON").needs(poly);
    const cli::Option follow =
        tool.text("--follow", "BASE", o.follow, "Read BASE.0, BASE.1, ... as las writes them")
            .needs(poly)
            .excludes({operands});
    tool.number("--pid", o.pid, 1, 1 << 22, "End when this process has, and all is read").needs(follow);
    tool.text("--checkpoint", "FILE", o.checkpoint, "Note the progress here, and not in OUT.checkpoint")
        .needs(follow);
    tool.flag("--force", o.force, "Start again if OUT cannot be resumed, or is a secret key");
    tool.text("-o,--output", "OUT", o.output, "Write here, and not to standard output");
    tool.flag("-q,--quiet", o.quiet, "Show no progress");
    tool.progress_flag(o.progress_seconds);
    tool.threads_flag(o.thread_limit);
    tool.backend_flag(o.cuda);
    tool.examples(
        "  nfs-cofactor --poly c120.job survivors > relations\n"
        "  las ... -batch-print-survivors s &\n"
        "  nfs-cofactor --poly c120.job --follow s --pid $! -o relations\n"
        "  nfs-cofactor --factor 18446744073709551617");
    tool.action([&] {
        for (const std::string& output : {o.output, o.stats, o.checkpoint}) {
            cli::refuse_replacing_secret_key(output, o.force);
        }
        (void)o.make_device();  // A missing GPU shows at once, and not with the first input.
        o.factor ? nfs::factor_numbers(o) : nfs::sift(o);
    });
}

}  // namespace

int main(int argc, char** argv) {
    nfs::Options options;
    return cli::run_tool(argc, argv, "nfs-cofactor",
                         "Turns the survivors of a number field sieve into relations.",
                         [&](cli::Command tool) { declare(tool, options); });
}
