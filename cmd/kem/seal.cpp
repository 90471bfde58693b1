// seal and open: the McBits paper's encryption. Its one tag comes first, so a message is held in memory.
#include "kem/kem_tool.hpp"
#include "lanewise/mcbits_paper.hpp"

namespace lanewise::cli {
namespace {

constexpr size_t max_message_bytes = size_t{1} << 30;

}  // namespace

void KemTool::seal() const {
    const mceliece::ParameterSet& set = paper_set();
    check_paths({output}, {public_key, input});
    io::InputFile key_file(public_key);
    const SecretBytes pk = read_key(key_file, KeySizes(set), &KeySizes::public_key);
    located(key_file.name(), [&] { mceliece::check_public_key(set, pk); });
    io::InputFile in(input);
    io::OutputFile out(output);
    refuse_terminal(out, "use -o FILE");

    const size_t overhead = mcbits_paper::overhead_bytes(set);
    SecretBytes sealed = in.read_all(max_message_bytes, "one sealed message", overhead);
    mcbits_paper::seal(set, sealed, ByteView(sealed).subspan(overhead), pk);
    out.write(sealed);
    out.commit();
    warn_research_only();
}

void KemTool::open() const {
    const mceliece::ParameterSet& set = paper_set();
    check_paths({output}, {secret_key, input});
    io::InputFile key_file(secret_key);
    const SecretBytes sk = read_key(key_file, KeySizes(set), &KeySizes::secret_key);
    io::InputFile in(input);
    io::OutputFile out(output);

    const size_t overhead = mcbits_paper::overhead_bytes(set);
    SecretBytes sealed = in.read_all(overhead + max_message_bytes, "one sealed message");
    if (sealed.size() < overhead) {
        fail(Fault::bad_input, "{}: it has {} bytes, but a sealed message of {} has at least {}", in.name(),
             sealed.size(), set.name, overhead);
    }
    const ByteSpan message = ByteSpan(sealed).subspan(overhead);
    located(in.name(), [&] { mcbits_paper::open(set, message, sealed, sk); });
    TextOnly text(out);
    (out.is_terminal() ? static_cast<Sink&>(text) : out).write(message);
    out.commit();
    warn_research_only();
}

}  // namespace lanewise::cli
