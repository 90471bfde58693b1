#include <filesystem>

#include "files/keys.hpp"
#include "files/tools.hpp"
#include "files/transfer.hpp"

namespace lanewise::cli {
namespace {

struct Encrypt {
    std::vector<std::string> recipients;
    std::vector<std::string> recipient_files;
    std::vector<std::string> key_files;
    bool with_passphrase = false;
    bool armor = false;
    Passphrases passphrases;
    Transfer transfer;

    [[nodiscard]] std::vector<age::RecipientPtr> gather_recipients() const {
        if (with_passphrase) {
            return {age::passphrase_recipient(passphrases.fresh())};
        }
        std::vector<age::RecipientPtr> all;
        for (const std::string& text : recipients) {
            if (std::error_code ignored;
                !text.starts_with("age1") && std::filesystem::exists(text, ignored)) {
                fail(Fault::bad_input, "{}: -r takes a recipient itself; for a file of them use -R", text);
            }
            all.push_back(located(fmt::format("recipient {}", all.size() + 1),
                                  [&] { return age::parse_recipient(text); }));
        }
        for (const std::string& path : recipient_files) {
            std::ranges::move(read_recipients(path), std::back_inserter(all));
        }
        for (const std::string& path : key_files) {
            std::ranges::move(derive_recipients(path, passphrases), std::back_inserter(all));
        }
        return all;
    }

    void run() {
        std::vector<std::string> files = recipient_files;
        files.insert(files.end(), key_files.begin(), key_files.end());
        if (files.empty() && recipients.empty() && !with_passphrase) {
            fail(Fault::bad_input, "no recipient; give -R FILE.pub, -r RECIPIENT, or -p for a passphrase");
        }
        if (passphrases.scripted() && !with_passphrase && key_files.empty()) {
            fail(Fault::bad_input, "--passphrase-fd has no use without -p or -i");
        }
        transfer.check_paths(files);
        passphrases.prepare(transfer.output);
        io::InputFile in(transfer.input);
        io::OutputFile out(transfer.output);
        if (!armor) {
            refuse_terminal(out, "use -o FILE, or -a for text");
        }
        const std::vector<age::RecipientPtr> all = gather_recipients();
        transfer.run(out, in, [&](Sink& sink, Source& source, age::Options options) {
            options.armor = armor;
            return age::encrypt(sink, source, all, options);
        });
    }
};

}  // namespace

int encrypt_main(int argc, char** argv, const FileTools& tools) {
    Encrypt job;
    return run_tool(
        argc, argv, tools.family + "-encrypt", "Encrypt a file in the age format.", [&](Command tool) {
            const Option one =
                tool.list("-r,--recipient", "RECIPIENT", job.recipients, "Encrypt to this public key");
            const Option many = tool.list("-R,--recipients-file", "FILE", job.recipient_files,
                                          "Encrypt to every key in FILE");
            const Option own = tool.list("-i,--identity", "KEY", job.key_files,
                                         "Encrypt to the owner of this secret key file");
            tool.flag("-p,--passphrase", job.with_passphrase, "Encrypt with a passphrase instead")
                .excludes({one, many, own});
            job.passphrases.declare(tool);
            tool.flag("-a,--armor", job.armor, "Write text, not binary");
            job.transfer.declare(tool);
            tool.examples(
                fmt::format("  {0}-encrypt -R key.pub -o notes.age notes.txt\n"
                            "  tar c photos | {0}-encrypt -R alice.pub -R bob.pub > photos.tar.age\n"
                            "  {0}-encrypt -p -a notes.txt",
                            tools.family));
            tool.action([&] { job.run(); });
        });
}

}  // namespace lanewise::cli
