#include "ot/options.hpp"
#include "support/command.hpp"

namespace lanewise::transfer {
namespace {

using cli::Command;
using cli::Option;

struct Shared {
    Option stdio, random, choices, confirm;
};

void declare_common(Command command, Options& o) {
    command.flag("--force", o.force, "Replace an existing file of keys");
    command.flag("-q,--quiet", o.quiet, "Show no progress and no warning");
    command.backend_flag();
}

Shared declare_shared(Command verb, Options& o) {
    declare_common(verb, o);
    const Option stdio = verb.flag("--stdio", o.stdio, "Talk over standard input and output");
    verb.text("--timeout", "SECONDS", o.timeout,
              "Give up on a peer that stalls; by default 30, and 0 is never");
    verb.text("--context", "TEXT", o.context, "Bind the keys to a public text, which both parties must give");
    Option random = verb.flag("--random", o.random, "Transfer random keys, and not a file");
    random.needs(verb.text("--keys", "FILE", o.keys, "Write those keys to FILE, as JSON").needs(random));
    verb.number("-m,--transfers", o.transfers, 1, UINT32_MAX, "How many transfers; by default 128")
        .needs(random);
    const Option choices = verb.number("-n,--options", o.choices, 2, ot::most_options,
                                       "How many to choose from; by default 2 keys, or any number of files");
    verb.flag("--uniform", o.uniform, "Keep the receiver from biasing its keys").needs(random);
    return {stdio, random, choices,
            verb.flag("--confirm", o.confirm, "Have the receiver show that it has its keys").needs(random)};
}

void require_channel(bool stdio, const std::string& address, std::string_view flag) {
    if (!stdio && address.empty()) {
        fail(Fault::bad_input, "give {} HOST:PORT or --stdio", flag);
    }
}

void declare(Command tool, Options& o) {
    const std::string send_examples =
        "  simplest-ot send --listen 7000 a.txt b.txt c.txt\n"
        "  simplest-ot send --listen 7000 --random -m 128 --keys sender.json";
    const std::string receive_examples =
        "  simplest-ot receive --connect 7000 --choice-file choice -o got.txt\n"
        "  simplest-ot receive --connect 7000 --random -m 128 --keys receiver.json";
    declare_common(tool, o);
    tool.examples(send_examples + '\n' + receive_examples);

    Command send = tool.verb("send", "Offer files, of which one receiver gets one");
    send.examples(send_examples);
    Shared flags = declare_shared(send, o);
    flags.choices.needs(flags.random);
    send.text("--listen", "HOST:PORT", o.listen,
              "Wait there for a receiver; a port alone is one of 127.0.0.1")
        .excludes({flags.stdio});
    send.list("FILE", "FILE", o.files, "The files, numbered from 0").excludes({flags.random});
    send.action([&] {
        require_channel(o.stdio, o.listen, "--listen");
        o.random ? send_random(o) : send_files(o);
    });

    Command receive = tool.verb("receive", "Get one of them, and keep to yourself which");
    receive.examples(receive_examples);
    flags = declare_shared(receive, o);
    receive.text("--connect", "HOST:PORT", o.connect, "Reach the sender there").excludes({flags.stdio});
    receive.text("--choice-file", "FILE", o.choice_file, "Your choice for each transfer, counting from 0")
        .excludes({flags.confirm});
    receive.text("-o,--output", "FILE", o.output, "Write the file to FILE").excludes({flags.random});
    receive.text("--max-size", "SIZE", o.max_size, "Refuse files that come to more in all; by default 4G")
        .excludes({flags.random});
    receive.action([&] {
        require_channel(o.stdio, o.connect, "--connect");
        o.random ? receive_random(o) : receive_file(o);
    });
}

}  // namespace
}  // namespace lanewise::transfer

int main(int argc, char** argv) {
    lanewise::transfer::Options options;
    return lanewise::cli::run_tool(
        argc, argv, "simplest-ot",
        "Oblivious transfer: get one of several, without the sender learning which.",
        [&](lanewise::cli::Command tool) { lanewise::transfer::declare(tool, options); });
}
