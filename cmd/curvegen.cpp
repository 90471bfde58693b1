// Fresh elliptic curves, and key exchange on them.
#include "base/append.hpp"
#include "base/fail.hpp"
#include "ecc/curve_tool.hpp"
#include "io/hex.hpp"
#include "io/text.hpp"

namespace lanewise::cli {
namespace {

constexpr size_t max_seed_bytes = 1024;

std::optional<Bytes> parse_seed(std::string_view text) {
    if (text.empty()) {
        return std::nullopt;
    }
    const std::optional<SecretBytes> bytes = io::from_hex(io::without_hex_prefix(text));
    if (!bytes || bytes->empty() || bytes->size() > max_seed_bytes) {
        fail(Fault::bad_input, "--seed takes from 1 to {} bytes, as two hex digits each", max_seed_bytes);
    }
    return concatenate<Bytes>({*bytes});
}

struct Curvegen {
    CurveTool common;
    KindFlags kind;
    Generation generation;
    Agreement agreement;
    KeyVerbs keys;
    std::string seed;
    std::string hint;
    std::optional<uint64_t> count;

    Command add_verb(Command tool, const std::string& name, const std::string& summary,
                     const std::string& example, std::function<void()> action) {
        Command verb = tool.verb(name, summary);
        common.declare_common(verb);
        verb.examples(example);
        verb.action(std::move(action));
        return verb;
    }

    void declare_agreement(Command tool) {
        Command commit = add_verb(tool, "commit", "Draw a share of a seed, and write the commitment to it",
                                  "  curvegen commit --role a --twist-secure --state a.state -o a.commit",
                                  [this] { agreement.commit(common, kind.options()); });
        commit.text("--role", "a|b", agreement.role, "One party is a, and the other b")
            .offers({"a", "b"})
            .required();
        commit.text("--state", "FILE", agreement.state, "Keep the share in FILE").required();
        kind.declare(commit);

        Command reveal =
            add_verb(tool, "reveal", "Take the peer's commitment, and write the opening of yours",
                     "  curvegen reveal --state a.state --peer b.commit -o a.open",
                     [this] { agreement.reveal(common); });
        reveal.text("--peer", "FILE", agreement.peer, "The peer's commitment").required();

        Command combine = add_verb(tool, "combine", "Check the peer's opening, and write the agreed curve",
                                   "  curvegen combine --state a.state --peer b.open -o curve",
                                   [this] { agreement.combine(common, generation); });
        combine.text("--peer", "FILE", agreement.peer, "The peer's opening").required();
        generation.declare(combine);
        for (Command verb : {reveal, combine}) {
            verb.text("--state", "FILE", agreement.state, "The file that commit wrote").required();
        }
    }

    void declare_keys(Command tool) {
        Command keygen = add_verb(tool, "keygen", "Make a private key, in PEM",
                                  "  curvegen keygen --curve curve -o key", [this] { keys.keygen(common); });
        const Option file = keygen.text("--curve", "FILE", keys.curve,
                                        "The curve, in JSON, PEM or DER; by default standard input");
        keygen.text("--name", "CURVE", keys.name, "A standard curve instead")
            .offers_from(standard_curve_names)
            .excludes({file});

        add_verb(tool, "pubkey", "Write the public key of a private one", "  curvegen pubkey key > key.pub",
                 [this] { keys.pubkey(common); })
            .text("KEY", "FILE", keys.key, "The private key; standard input if absent or -");

        Command derive = add_verb(tool, "derive", "Write the secret that a key shares with a peer's",
                                  "  curvegen derive --key key --peer peer.pub -o secret",
                                  [this] { keys.derive(common); });
        derive.text("--key", "FILE", keys.key, "Your private key").required();
        derive.text("--peer", "FILE", keys.peer, "The peer's public key").required();
        derive.flag("--hex", keys.hex, "Write hex, and not the bare bytes");
    }

    void declare(Command tool) {
        kind.declare(tool);
        const Option seed_flag =
            tool.text("--seed", "HEX", seed, "Derive the curve from this public seed, and not a fresh one");
        const Option count_flag = tool.number("--count", count, 1, uint64_t{1} << 32, "Make N curves");
        tool.text("--hint", "K,I", hint, "Go straight to that candidate")
            .needs(seed_flag)
            .excludes({count_flag});
        generation.declare(tool);
        common.declare_common(tool);
        declare_agreement(tool);
        declare_keys(tool);
        tool.allow_no_verb();
        tool.examples(
            "  curvegen --twist-secure | curve-audit\n"
            "  curvegen --bits 384 --format pem -o curve.pem\n"
            "  curvegen keygen --curve curve.pem -o key");
        tool.action([this] {
            common.check_paths({});
            generation.run(common, kind.options(), parse_seed(seed),
                           hint.empty() ? std::nullopt : std::optional(parse_hint(hint)), count.value_or(1));
        });
    }
};

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::Curvegen job;
    return lanewise::cli::run_tool(argc, argv, "curvegen",
                                   "Make a fresh elliptic curve, and exchange keys on it.",
                                   [&](lanewise::cli::Command tool) { job.declare(tool); });
}
