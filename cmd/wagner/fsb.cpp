// The verbs that attack FSB, and check the result.
#include <algorithm>

#include "analysis/fsb/collide.hpp"
#include "analysis/wagner/collision.hpp"
#include "base/stopwatch.hpp"
#include "base/threads.hpp"
#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "lanewise/fsb.hpp"
#include "support/console.hpp"
#include "support/json.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "support/progress.hpp"
#include "support/values.hpp"
#include "wagner/columns.hpp"
#include "wagner/hunt.hpp"

namespace lanewise::cli {

void run_fsb(const WagnerOptions& options) {
    const wagner::Collision problem(options.fsb_toy());
    const Company company;
    hunt(problem, {"lanewise-fsb-collision/1", "collision"}, options, company);
}

void run_fsb_verify(const WagnerOptions& options) {
    const wagner::Toy toy = options.fsb_toy();
    io::InputFile in(options.file);
    const std::vector<uint64_t> columns =
        read_columns(in.read_all(size_t{1} << 20, "a collision"), in.name());
    const std::optional<std::string> flaw = toy.flaw(columns);
    if (options.json) {
        nlohmann::ordered_json verdict = {{"format", "lanewise-fsb-check/1"},
                                          {"status", flaw ? "invalid" : "valid"}};
        if (flaw) {
            verdict["reason"] = *flaw;
        }
        print(to_line(verdict));
    } else if (!flaw) {
        print("valid\n");
    }
    if (flaw) {
        fail(Fault::rejected, "{}: {}", in.name(), *flaw);
    }
}

void run_fsb_collide(const WagnerOptions& options) {
    const size_t bits = options.bits.value_or(48);
    const uint64_t seed = options.seed.empty() ? 0 : parse_seed(options.seed);
    refuse_replacing_secret_key(options.output, options.force);
    io::OutputFile out(options.output);
    Progress progress("hashes", std::nullopt, options.quiet);
    progress.log_every(options.progress_seconds);
    const Stopwatch clock;
    const auto [messages, hashes] =
        fsb::collide(bits, seed, static_cast<unsigned>(options.threads.value_or(available_cpus())),
                     [&](uint64_t some) { progress.advance(some); });
    progress.erase();

    const Bytes a = fsb::Hasher(48).update(messages[0]).digest();
    const Bytes b = fsb::Hasher(48).update(messages[1]).digest();
    const auto head = [&](const Bytes& digest) {
        return __builtin_bswap64(load_at_most<uint64_t>(digest.data(), digest.size())) >> (64 - bits);
    };
    if (messages[0] == messages[1] || head(a) != head(b)) {
        fail(Fault::system, "the collision that was found does not verify");
    }
    const std::string hex[] = {io::to_hex(messages[0]), io::to_hex(a), io::to_hex(messages[1]),
                               io::to_hex(b)};
    out.write(as_bytes(
        options.json ? fmt::format(R"({{"format":"lanewise-fsb48-collision/1","messages":["{0}","{2}"],)"
                                   R"("digests":["{1}","{3}"],"hashes":{4},"seconds":{5:.3f}}})"
                                   "\n",
                                   hex[0], hex[1], hex[2], hex[3], hashes, clock.seconds())
                     : fmt::format("{} {}\n{} {}\n", hex[0], hex[1], hex[2], hex[3])));
    out.commit();
}

}  // namespace lanewise::cli
