#include "kem/seal.hpp"

namespace lanewise::cli {
namespace {

constexpr size_t max_message_bytes = size_t{1} << 30;

void seal_file(const RawTool& job, const Sealer& set) {
    job.check_paths({job.output}, {job.public_key, job.input});
    io::InputFile key_file(job.public_key);
    const SecretBytes pk = read_key(key_file, set.keys, &KeySizes::public_key);
    located(key_file.name(), [&] { set.check_public_key(pk); });
    io::InputFile in(job.input);
    io::OutputFile out(job.output);
    refuse_terminal(out, "use -o FILE");

    SecretBytes sealed = in.read_all(max_message_bytes, "one sealed message", set.overhead);
    set.seal(sealed, ByteView(sealed).subspan(set.overhead), pk);
    out.write(sealed);
    out.commit();
    job.warn_research_only(set.weakness);
}

void open_file(const RawTool& job, const Sealer& set) {
    job.check_paths({job.output}, {job.secret_key, job.input});
    io::InputFile key_file(job.secret_key);
    const SecretBytes sk = read_key(key_file, set.keys, &KeySizes::secret_key);
    located(key_file.name(), [&] { set.check_secret_key(sk); });
    io::InputFile in(job.input);
    io::OutputFile out(job.output);

    SecretBytes sealed = in.read_all(set.overhead + max_message_bytes, "one sealed message");
    if (sealed.size() < set.overhead) {
        fail(Fault::bad_input, "{}: it has {} bytes, but a sealed message of {} has at least {}", in.name(),
             sealed.size(), set.keys.set, set.overhead);
    }
    const ByteSpan message = ByteSpan(sealed).subspan(set.overhead);
    located(in.name(), [&] { set.open(message, sealed, sk); });
    TextOnly text(out);
    (out.is_terminal() ? static_cast<Sink&>(text) : out).write(message);
    out.commit();
    job.warn_research_only(set.weakness);
}

}  // namespace

void declare_sealing(Command tool, RawTool& job, const std::string& tool_name, const std::string& example_set,
                     const std::function<Sealer()>& sealer) {
    Command seal =
        job.declare_verb(tool, "seal", "Encrypt a message; for research only",
                         fmt::format("  {} seal --set {} --pk pk -o sealed message", tool_name, example_set));
    seal.text("--pk", "FILE", job.public_key, "Read the public key").required();
    seal.action([&job, sealer] { seal_file(job, sealer()); });

    Command open =
        job.declare_verb(tool, "open", "Decrypt what seal wrote; for research only",
                         fmt::format("  {} open --set {} --sk sk -o message sealed", tool_name, example_set));
    open.text("--sk", "FILE", job.secret_key, "Read the secret key").required();
    open.action([&job, sealer] { open_file(job, sealer()); });

    for (Command verb : {seal, open}) {
        verb.text("IN", "FILE", job.input, "The input; standard input if absent or -");
        verb.text("-o,--output", "FILE", job.output, "Write to FILE, which changes only if all goes well");
    }
}

}  // namespace lanewise::cli
