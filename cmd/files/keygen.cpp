#include "crypto/age/suite.hpp"
#include "files/keys.hpp"
#include "files/tools.hpp"
#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"

namespace lanewise::cli {
namespace {

struct Keygen {
    std::string set;
    std::string output = "-";
    std::string key_file;
    std::string import_file;
    bool with_passphrase = false;
    bool to_public = false;
    bool short_form = false;
    bool force = false;
    bool quiet = false;
    Passphrases passphrases;

    void write_secret(Sink& out, ByteView key) const {
        if (!with_passphrase) {
            out.write(key);
            return;
        }
        MemorySource source(key);
        age::encrypt(out, source, std::array{age::passphrase_recipient(passphrases.fresh())},
                     {.armor = true});
    }

    void generate() const {
        if (passphrases.scripted() && !with_passphrase) {
            fail(Fault::bad_input, "--passphrase-fd has no use without -p or -y");
        }
        io::OutputFile secret(output, {.secret = true, .replace = force});
        const age::KeyPair pair = age::generate_key(set, short_form);
        if (secret.is_terminal() && pair.secret_file.size() > 1024) {
            fail(Fault::bad_input, "the key would fill the screen; write it to a file with -o KEY");
        }
        if (!io::is_replaced_whole(output)) {
            write_secret(secret, pair.secret_file);
            if (!quiet) {
                report(fmt::format("recipient {}; -y makes its public key file", pair.recipient->name()));
            }
            return;
        }
        refuse_overwriting(output + ".pub", {&output, 1}, "the secret key file");
        io::OutputFile published(output + ".pub", {.replace = force});
        write_secret(secret, pair.secret_file);
        published.write(as_bytes(pair.recipient->file()));
        commit_together({&secret, &published});
        if (!quiet) {
            print(pair.recipient->name() + '\n');
        }
    }

    void print_public() const {
        const std::string path = key_file.empty() ? "-" : key_file;
        refuse_overwriting(output, {&path, 1}, "the secret key file");
        refuse_replacing_secret_key(output, force);
        io::OutputFile out(output);
        for (const age::RecipientPtr& recipient : derive_recipients(path, passphrases)) {
            const std::string text = short_form ? recipient->name() + '\n' : recipient->file();
            if (out.is_terminal() && text.size() > 16384) {
                fail(Fault::bad_input,
                     "the public key would fill the screen; use -o FILE, or --short for its name");
            }
            out.write(as_bytes(text));
        }
        out.commit();
    }

    void import() const {
        bool any = false;
        for (const age::RecipientPtr& recipient : read_recipients(import_file)) {
            const std::optional<std::string> path = age::store_recipient(*recipient);
            if (path && !quiet) {
                print(recipient->name() + '\n');
                report(fmt::format("stored in {}", *path));
            }
            any = any || path;
        }
        if (!any) {
            fail(Fault::bad_input, "{}: its recipients hold their whole keys, and need no store",
                 import_file);
        }
    }

    void run() {
        passphrases.prepare(output);
        if (to_public) {
            print_public();
        } else if (!key_file.empty()) {
            fail(Fault::bad_input, "{}: write a new key with -o KEY, or read one with -y KEY", key_file);
        } else if (!import_file.empty()) {
            import();
        } else {
            generate();
        }
    }
};

Names sets_of(std::string_view family) {
    Names names;
    for (const age::Suite* const suite : age::suites()) {
        if (suite->family().name == family) {
            names.push_back(suite->name());
        }
    }
    return names;
}

}  // namespace

int keygen_main(int argc, char** argv, const FileTools& tools) {
    Keygen job;
    job.set = tools.default_set;
    return run_tool(
        argc, argv, tools.family + "-keygen", "Make a post-quantum key for files.", [&](Command tool) {
            tool.text("KEY", "FILE", job.key_file, "With -y: the secret key file; standard input if absent");
            const Option output =
                tool.text("-o,--output", "FILE", job.output, "Write the secret key to FILE, and FILE.pub");
            const Option set = tool.text("--set", "NAME", job.set, "The parameter set; by default " + job.set)
                                   .offers(sets_of(tools.family));
            const Option protect =
                tool.flag("-p,--passphrase", job.with_passphrase, "Protect the key with a passphrase");
            const Option passphrase = job.passphrases.declare(tool);
            const Option short_form = tool.flag(
                "--short", job.short_form, "Write a McEliece key as its seed; with -y, the short recipient");
            const Option to_public =
                tool.flag("-y", job.to_public, "Write the public key file of KEY").excludes({set, protect});
            tool.text("--import", "FILE", job.import_file, "Put a public key file into the key store")
                .excludes({output, set, protect, passphrase, short_form, to_public});
            tool.flag("--force", job.force, "Replace existing key files");
            tool.backend_flag();
            tool.flag("-q,--quiet", job.quiet, "Do not show the recipient");
            tool.examples(
                fmt::format("  {0}-keygen -o key\n"
                            "  {0}-keygen -y key > key.pub\n"
                            "  {0}-keygen --import alice.pub",
                            tools.family));
            tool.action([&] { job.run(); });
        });
}

}  // namespace lanewise::cli
