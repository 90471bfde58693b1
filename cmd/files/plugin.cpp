#include "crypto/age/plugin.hpp"

#include "files/tools.hpp"
#include "io/input_file.hpp"
#include "io/output_file.hpp"
#include "support/command.hpp"

namespace lanewise::cli {
namespace {

void serve(std::string_view protocol, const FileTools& tools) {
    if (protocol.empty()) {
        fail(Fault::bad_input, "age runs this program by itself; to make a key, use {}-keygen", tools.family);
    }
    if (protocol != "recipient-v1" && protocol != "identity-v1") {
        fail(Fault::bad_input, "unknown protocol '{}'; it speaks recipient-v1 and identity-v1", protocol);
    }
    io::InputFile in("-");
    io::OutputFile out("-");
    (protocol == "recipient-v1" ? age::serve_recipient_v1 : age::serve_identity_v1)(out, in);
}

}  // namespace

int plugin_main(int argc, char** argv, const FileTools& tools) {
    std::string protocol;
    const std::string summary = fmt::format("Let age and rage use the keys of {}-keygen.", tools.family);
    return run_tool(argc, argv, "age-plugin-" + tools.family, summary, [&](Command tool) {
        tool.text("--age-plugin", "PROTOCOL", protocol, "Given by the client: recipient-v1 or identity-v1");
        tool.examples(
            fmt::format("  {}-keygen --import key.pub\n"
                        "  age -R key.pub -o notes.age notes.txt\n"
                        "  age -d -i key notes.age",
                        tools.family));
        tool.action([&] { serve(protocol, tools); });
    });
}

}  // namespace lanewise::cli
