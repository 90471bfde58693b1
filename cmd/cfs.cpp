// Parallel-CFS signatures on files of bare bytes.
#include "lanewise/cfs.hpp"

#include "io/mapped_file.hpp"
#include "raw/raw_tool.hpp"

namespace lanewise::cli {
namespace {

struct CfsTool : RawTool {
    std::string signature;

    void keygen() const {
        const cfs::ParameterSet& set = cfs::parameter_set(set_name);
        write_key_pair(KeySizes(set), [&](ByteSpan pk, ByteSpan sk, ByteView seed) {
            cfs::derive_keys(set, pk, sk, seed.first<cfs::seed_bytes>());
        });
        warn_research_only();
    }

    [[nodiscard]] cfs::Signer load_signer(const cfs::ParameterSet& set) const {
        io::InputFile file(secret_key);
        const SecretBytes key = file.read_all(max_raw_key_bytes, "a key");
        located(file.name(), [&] { cfs::check_format(key); });
        check_key_size(file, key.size(), KeySizes(set), &KeySizes::secret_key);
        return located(file.name(), [&] { return cfs::Signer(set, key); });
    }

    void sign() const {
        const cfs::ParameterSet& set = cfs::parameter_set(set_name);
        check_paths({output}, {secret_key, input});
        const cfs::Signer signer = load_signer(set);
        io::InputFile in(input);
        io::OutputFile out(output);
        refuse_terminal(out, "use -o FILE");
        out.write(signer.sign(cfs::Digest(in)));
        out.commit();
        warn_research_only();
    }

    [[nodiscard]] SecretBytes read_signature(const cfs::ParameterSet& set) const {
        io::InputFile file(signature);
        SecretBytes bytes = file.read_all(max_raw_key_bytes, "a signature");
        if (bytes.size() != set.signature_bytes()) {
            const auto sets = cfs::parameter_sets();
            const auto fit = std::ranges::find(sets, bytes.size(), &cfs::ParameterSet::signature_bytes);
            fail(Fault::bad_input, "{}: it has {} bytes, but a signature of {} has {}{}", file.name(),
                 bytes.size(), set.name, set.signature_bytes(),
                 fit == sets.end() ? "" : fmt::format("; that is the size for {}", fit->name));
        }
        return bytes;
    }

    void verify() const {
        const cfs::ParameterSet& set = cfs::parameter_set(set_name);
        check_paths({}, {public_key, signature, input});
        const SecretBytes claimed = read_signature(set);
        io::InputFile key_file(public_key);
        const io::MappedFile key(key_file, max_raw_key_bytes, "a key");
        check_key_size(key_file, key.bytes().size(), KeySizes(set), &KeySizes::public_key);
        io::InputFile in(input);
        if (!cfs::verify(set, cfs::Digest(in), claimed, key.bytes())) {
            fail(Fault::rejected, "{}: the signature is not valid for this message and key", in.name());
        }
        warn_research_only();
    }
};

void declare(Command tool, CfsTool& job) {
    const std::string keygen_example = "  cfs keygen --set cfs-20-8 --pk pk --sk sk";
    const std::string sign_example = "  cfs sign --set cfs-20-8 --sk sk -o message.sig message";
    const std::string verify_example = "  cfs verify --set cfs-20-8 --pk pk --sig message.sig message";
    job.set_help = "cfs-20-8, or the toy cfs-12-6";
    job.set_names = names_of(cfs::parameter_sets());
    job.declare_common(tool);
    tool.examples(keygen_example + '\n' + sign_example + '\n' + verify_example);

    job.declare_keygen(tool, keygen_example).action([&job] { job.keygen(); });

    Command sign = job.declare_verb(tool, "sign", "Sign a message", sign_example);
    sign.text("--sk", "FILE", job.secret_key, "Read the secret key").required();
    sign.text("-o,--output", "FILE", job.output, "Write the signature to FILE");
    sign.action([&job] { job.sign(); });

    Command verify = job.declare_verb(tool, "verify", "Check a signature, and exit with 1 if it is not valid",
                                      verify_example);
    verify.text("--pk", "FILE", job.public_key, "Read the public key").required();
    verify.text("--sig", "FILE", job.signature, "Read the signature").required();
    verify.action([&job] { job.verify(); });

    for (Command verb : {sign, verify}) {
        verb.text("IN", "FILE", job.input, "The message; standard input if absent or -");
    }
}

}  // namespace
}  // namespace lanewise::cli

int main(int argc, char** argv) {
    lanewise::cli::CfsTool job;
    return lanewise::cli::run_tool(
        argc, argv, "cfs", "Parallel-CFS signatures, for research only: assume that they can be forged.",
        [&](lanewise::cli::Command tool) { declare(tool, job); });
}
