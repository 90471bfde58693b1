#include "lanewise/fsb.hpp"
#include "sums/run.hpp"
#include "support/command.hpp"
#include "support/metered_source.hpp"
#include "support/output.hpp"

namespace lanewise::cli {
namespace {

struct Options : SumOptions {
    std::optional<uint64_t> size;
};

class Digests final : public Summer {
public:
    explicit Digests(const Options& options) : fresh_(options.size.value_or(256)), quiet_(options.quiet) {}

    Bytes sum(const std::string& path) override { return digest(fresh_, path); }

    bool matches(const ListEntry& entry) override {
        return digest(fsb::Hasher(8 * entry.sum.size()), entry.name) == entry.sum;
    }

private:
    [[nodiscard]] Bytes digest(fsb::Hasher hasher, const std::string& path) const {
        io::InputFile file(path);
        MeteredSource source(file, quiet_);
        io::drain(source, [&](ByteView piece) { hasher.update(piece); });
        return hasher.digest();
    }

    fsb::Hasher fresh_;
    bool quiet_;
};

void run(Options& o) {
    if (o.operands.empty()) {
        o.operands = {"-"};
    }
    refuse_sharing_stdin(o.operands);
    Digests digests(o);
    ListFormat format = {"fsb", "digest", {}};
    for (const size_t size : fsb::sizes) {
        if (o.size.value_or(size) == size) {
            format.digits.push_back(size / 4);
        }
    }
    run_sums(o, {}, format, digests);
}

void declare(Command tool, Options& o) {
    tool.list("FILE", "FILE", o.operands, "The inputs; standard input if absent or -");
    tool.number("--size", o.size, 1, 9999,
                "48, 160, 224, 256, 384 or 512 bits; by default 256, or that of each listed digest");
    tool.flag("-c,--check", o.check, "The inputs are lists of digests: verify the files that they name");
    tool.flag("--json", o.json, "Write JSON Lines");
    tool.output_flags(o.output, o.force);
    tool.flag("-q,--quiet", o.quiet, "Show no progress, and no line for a file that is OK");
    tool.backend_flag();
    tool.examples(
        "  fsb-hash --size 384 *.tar > sums\n"
        "  fsb-hash --check sums");
    tool.action([&] { run(o); });
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::Options options;
    return lanewise::cli::run_tool(
        argc, argv, "fsb-hash", "Writes and checks FSB digests of files. It is for research.",
        [&](lanewise::cli::Command tool) { lanewise::cli::declare(tool, options); });
}
