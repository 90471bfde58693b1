#include "sandy/options.hpp"
#include "support/command.hpp"

namespace lanewise::sandy {
namespace {

using cli::Command;

class Verbs {
public:
    explicit Verbs(Options& options) : o_(options) {}

    void declare_common(Command command, bool writes = true) const {
        if (writes) {
            command.text("-o,--output", "FILE", o_.output, "Write to FILE");
            command.flag("--force", o_.force, "Replace an existing key or shared secret");
        }
        command.flag("-q,--quiet", o_.quiet, "Show no progress");
        command.backend_flag();
    }

    Command add(Command parent, const std::string& name, const std::string& summary,
                const std::string& example, void (*run)(const Options&)) {
        Command verb = parent.verb(name, summary);
        declare_common(verb, run != run_verify);
        verb.examples("  sandy2x " + example);
        verb.action([run, &options = o_] { run(options); });
        examples += (examples.empty() ? "  sandy2x " : "\n  sandy2x ") + example;
        return verb;
    }

    std::string examples;

private:
    Options& o_;
};

void declare_keys(Command tool, Verbs& verbs, Options& o) {
    Command keygen =
        verbs.add(tool, "keygen", "Make a private key", "keygen --type ed25519 -o key.pem", run_keygen);
    keygen.text("--type", "NAME", o.type, "x25519 to agree on secrets, or ed25519 to sign")
        .offers({"x25519", "ed25519"})
        .required();
    Command pubkey = verbs.add(tool, "pubkey", "Write a private key's public one",
                               "pubkey -o pub.pem key.pem", run_pubkey);
    Command convert = verbs.add(tool, "convert", "Write a key in another format, or an Ed25519 key as X25519",
                                "convert --format hex pub.pem", run_convert);
    convert.text("--to", "NAME", o.target_type, "x25519: the key with the same point").offers({"x25519"});
    convert.flag("--public", o.is_public, "The key is a public one; a bare key does not say")
        .excludes({convert.flag("--private", o.is_private, "The key is a private one")});
    for (Command verb : {pubkey, convert}) {
        verb.text("KEY", "FILE", o.input, "The key; standard input if absent or -");
        verb.text("--type", "NAME", o.type, "x25519 or ed25519; a bare key does not say")
            .offers({"x25519", "ed25519"});
    }
    for (Command verb : {keygen, pubkey, convert}) {
        verb.text("--format", "NAME", o.format, "Write pem, as by default, or der, raw, hex or base64")
            .offers({"pem", "der", "raw", "hex", "base64"});
    }
}

void declare(Command tool, Options& o) {
    Verbs verbs(o);
    verbs.declare_common(tool);
    tool.threads_flag(o.threads);
    declare_keys(tool, verbs, o);

    Command derive = verbs.add(tool, "derive", "Agree on a secret",
                               "derive --key mine.pem --peer theirs.pem -o secret", run_derive);
    derive.text("--peer", "PUB", o.peer, "The other party's public key").required();
    Command sign =
        verbs.add(tool, "sign", "Sign a file", "sign --key key.pem -o notes.sig notes.txt", run_sign);
    for (Command verb : {derive, sign}) {
        verb.text("--key", "KEY", o.key, "Your private key").required();
        verb.flag("--hex", o.hex, "Write hex, and not raw bytes");
    }
    Command verify = verbs.add(tool, "verify", "Check a signature",
                               "verify --pub pub.pem --sig notes.sig notes.txt", run_verify);
    verify.text("--pub", "PUB", o.peer, "The signer's public key").required();
    verify.text("--sig", "FILE", o.signature, "The signature, raw or in hex").required();
    for (Command verb : {sign, verify}) {
        verb.text("IN", "FILE", o.input, "The message; standard input if absent or -");
        verb.flag("--prehash", o.prehash, "Use Ed25519ph, which signs a pipe without keeping a copy");
    }

    Command batch = tool.verb("batch", "Answer JSON Lines, one line for each");
    verbs.declare_common(batch);
    batch.threads_flag(o.threads);
    Command multiply_lines = verbs.add(batch, "x25519", R"({"scalar", "u"} gives {"out"} or {"error"})",
                                       "batch x25519 pairs.jsonl", run_x25519_batch);
    Command verify_lines = verbs.add(batch, "verify", R"({"pk", "msg", "sig"} gives {"valid"} or {"error"})",
                                     "batch verify signed.jsonl", run_verify_batch);
    for (Command verb : {multiply_lines, verify_lines}) {
        verb.text("IN", "FILE", o.input, "The lines; standard input if absent or -");
        verb.threads_flag(o.threads);
    }
    for (Command verb : {verify, verify_lines}) {
        verb.flag("--cofactored", o.cofactored,
                  "Verify by the laxer rule of ZIP 215, which is faster in batches");
    }
    batch.examples(verbs.examples.substr(verbs.examples.find("  sandy2x batch")));
    tool.examples(verbs.examples);
}

}  // namespace
}  // namespace lanewise::sandy

int main(int argc, char** argv) {
    lanewise::sandy::Options options;
    return lanewise::cli::run_tool(
        argc, argv, "sandy2x", "X25519 key agreement and Ed25519 signatures.",
        [&](lanewise::cli::Command tool) { lanewise::sandy::declare(tool, options); });
}
