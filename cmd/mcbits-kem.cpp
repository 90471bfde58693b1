// Classic McEliece on files of bare bytes, as other implementations exchange them.
#include <nlohmann/json.hpp>

#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "lanewise/mceliece.hpp"
#include "support/command.hpp"
#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {
namespace {

using mceliece::ParameterSet;
using Size = size_t (ParameterSet::*)() const;

constexpr size_t max_key_bytes = size_t{16} << 20;
constexpr std::string_view use_a_file = "name a file";

/// Raw bytes do not name their set, so a size that belongs to another one is the likely mistake.
std::string hint_for_size(size_t size, Size size_in) {
    for (const ParameterSet& set : mceliece::parameter_sets()) {
        if ((set.*size_in)() == size) {
            return fmt::format("; that is the size for {}", set.name);
        }
    }
    return "";
}

SecretBytes read_key(io::InputFile& file, const ParameterSet& set, std::string_view what, Size size_in) {
    SecretBytes key = file.read_all(max_key_bytes, "a key");
    if (key.size() != (set.*size_in)()) {
        fail(Fault::bad_input, "{}: it has {} bytes, but a {} of {} has {}{}", file.name(), key.size(), what,
             set.name, (set.*size_in)(), hint_for_size(key.size(), size_in));
    }
    return key;
}

struct Kem {
    std::string set_name;
    std::string public_key;
    std::string secret_key;
    std::string ciphertexts;
    std::string secrets;
    std::string seed_file;
    std::optional<uint64_t> count;
    bool json = false;
    bool force = false;
    bool quiet = false;

    void check_paths(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) const {
        refuse_sharing_stdin(inputs);
        for (const std::string& output : outputs) {
            refuse_overwriting(output, inputs, "an input");
            refuse_replacing_secret_key(output, force);
        }
        const auto to_stdout = std::ranges::count(outputs, "-");
        if (to_stdout > 1) {
            fail(Fault::bad_input, "standard output can serve for one file only; name the other");
        }
        if (to_stdout == 0) {
            refuse_overwriting(outputs.front(), std::span(outputs).subspan(1), "the other output");
        }
    }

    void list_sets() const {
        std::string text =
            json ? "" : "set                  m     n    t  public key  secret key  ciphertext\n";
        for (const ParameterSet& set : mceliece::parameter_sets()) {
            const nlohmann::ordered_json object = {
                {"format", "lanewise-kem-set/1"},
                {"name", set.name},
                {"m", set.code.m},
                {"n", set.code.n},
                {"t", set.code.t},
                {"public_key_bytes", set.public_key_bytes()},
                {"secret_key_bytes", set.secret_key_bytes()},
                {"ciphertext_bytes", set.ciphertext_bytes()},
                {"shared_secret_bytes", mceliece::shared_secret_bytes},
            };
            text += json ? object.dump() + '\n'
                         : fmt::format("{:19} {:2} {:5} {:4} {:11} {:11} {:11}\n", set.name, set.code.m,
                                       set.code.n, set.code.t, set.public_key_bytes(), set.secret_key_bytes(),
                                       set.ciphertext_bytes());
        }
        print(text);
    }

    void keygen() const {
        const ParameterSet& set = mceliece::parameter_set(set_name);
        check_paths({public_key, secret_key},
                    seed_file.empty() ? std::vector<std::string>() : std::vector{seed_file});
        SecretBytes seed(mceliece::seed_bytes);
        if (seed_file.empty()) {
            system_random(seed);
        } else {
            io::InputFile file(seed_file);
            const SecretBytes text = file.read_all(max_key_bytes, "a seed");
            seed = located(file.name(), [&] { return io::parse_key_material(text, mceliece::seed_bytes); });
        }
        io::OutputFile secret_out(secret_key, {.secret = true, .replace = force});
        io::OutputFile public_out(public_key);
        refuse_terminal(secret_out, use_a_file);
        refuse_terminal(public_out, use_a_file);

        Bytes pk(set.public_key_bytes());
        SecretBytes sk(set.secret_key_bytes());
        mceliece::derive_keys(set, pk, sk, ByteView(seed).first<mceliece::seed_bytes>());
        secret_out.write(sk);
        public_out.write(pk);
        commit_together({&secret_out, &public_out});
    }

    void encap() const {
        const ParameterSet& set = mceliece::parameter_set(set_name);
        check_paths({ciphertexts, secrets}, {public_key});
        io::InputFile key_file(public_key);
        const SecretBytes pk = read_key(key_file, set, "public key", &ParameterSet::public_key_bytes);
        located(key_file.name(), [&] { mceliece::check_public_key(set, pk); });
        io::OutputFile secret_out(secrets, {.secret = true, .replace = force});
        io::OutputFile ciphertext_out(ciphertexts);
        refuse_terminal(secret_out, use_a_file);
        refuse_terminal(ciphertext_out, use_a_file);

        Bytes ciphertext(set.ciphertext_bytes());
        Progress progress(Progress::Unit::items, count, quiet);
        for (uint64_t i = 0; i < count.value_or(1); ++i) {
            secret_out.write(mceliece::encapsulate(set, ciphertext, pk));
            ciphertext_out.write(ciphertext);
            progress.advance(1);
        }
        commit_together({&secret_out, &ciphertext_out});
    }

    void decap() const {
        const ParameterSet& set = mceliece::parameter_set(set_name);
        check_paths({secrets}, {secret_key, ciphertexts});
        io::InputFile key_file(secret_key);
        const SecretBytes sk = read_key(key_file, set, "secret key", &ParameterSet::secret_key_bytes);
        io::InputFile in(ciphertexts);
        io::OutputFile out(secrets, {.secret = true, .replace = force});
        refuse_terminal(out, use_a_file);

        Bytes ciphertext(set.ciphertext_bytes());
        const auto check_total = [&](uint64_t size) {
            if (size == 0 || size % ciphertext.size() != 0) {
                fail(Fault::bad_input, "{}: it has {} bytes, but each ciphertext of {} has {}{}", in.name(),
                     size, set.name, ciphertext.size(), hint_for_size(size, &ParameterSet::ciphertext_bytes));
            }
        };
        std::optional<uint64_t> total = in.size();
        if (total) {
            check_total(*total);
            *total /= ciphertext.size();
        }
        Progress progress(Progress::Unit::items, total, quiet);
        for (uint64_t index = 0;; ++index) {
            if (const size_t size = io::read_fully(in, ciphertext); size < ciphertext.size()) {
                check_total(index * ciphertext.size() + size);
                break;
            }
            out.write(located(fmt::format("{}: ciphertext {}", in.name(), index),
                              [&] { return mceliece::decapsulate(set, ciphertext, sk); }));
            progress.advance(1);
        }
        out.commit();
    }
};

void declare(Command tool, Kem& job) {
    const auto common_flags = [&](Command command) {
        command.flag("--force", job.force, "Replace an existing secret key or shared secret");
        command.flag("-q,--quiet", job.quiet, "Show no progress");
        command.backend_flag();
    };
    const auto verb = [&](const std::string& name, const std::string& summary, const std::string& arguments) {
        Command command = tool.verb(name, summary);
        command.text("--set", "NAME", job.set_name, "The parameter set").required();
        command.examples(fmt::format("  mcbits-kem {} --set mceliece6960119f {}", name, arguments));
        return command;
    };
    common_flags(tool);
    tool.flag("--json", job.json, "With sets: write JSON Lines");
    tool.examples(
        "  mcbits-kem keygen --set mceliece6960119f --pk pk --sk sk\n"
        "  mcbits-kem encap --set mceliece6960119f --pk pk --ct ct --ss sent\n"
        "  mcbits-kem decap --set mceliece6960119f --sk sk --ct ct --ss received");

    Command sets = tool.verb("sets", "List the parameter sets and their sizes in bytes");
    sets.flag("--json", job.json, "Write JSON Lines");
    sets.examples("  mcbits-kem sets --json");
    sets.action([&job] { job.list_sets(); });

    Command keygen = verb("keygen", "Make a key pair", "--pk pk --sk sk");
    keygen.text("--pk", "FILE", job.public_key, "Write the public key").required();
    keygen.text("--sk", "FILE", job.secret_key, "Write the secret key").required();
    keygen.text("--seed-file", "FILE", job.seed_file, "Derive them from 32 secret bytes, in hex or raw");
    common_flags(keygen);
    keygen.action([&job] { job.keygen(); });

    Command encap = verb("encap", "Make a shared secret and its ciphertext", "--pk pk --ct ct --ss sent");
    encap.text("--pk", "FILE", job.public_key, "Read the public key").required();
    encap.text("--ct", "FILE", job.ciphertexts, "Write the ciphertext").required();
    encap.text("--ss", "FILE", job.secrets, "Write the shared secret").required();
    encap.number("--count", job.count, 1, uint64_t{1} << 40, "Make N of each, back to back");
    common_flags(encap);
    encap.action([&job] { job.encap(); });

    Command decap =
        verb("decap", "Recover the shared secret of each ciphertext", "--sk sk --ct ct --ss received");
    decap.text("--sk", "FILE", job.secret_key, "Read the secret key").required();
    decap.text("--ct", "FILE", job.ciphertexts, "Read one or more ciphertexts, back to back").required();
    decap.text("--ss", "FILE", job.secrets, "Write a shared secret for each").required();
    common_flags(decap);
    decap.action([&job] { job.decap(); });
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::Kem job;
    return lanewise::cli::run_tool(argc, argv, "mcbits-kem", "The Classic McEliece KEM on raw files.",
                                   [&](lanewise::cli::Command tool) { declare(tool, job); });
}
