#include "ot/options.hpp"

#include "ot/network.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "support/values.hpp"

namespace lanewise::transfer {
namespace {

constexpr double default_timeout = 30;

}  // namespace

void Options::check_paths(const std::vector<std::string>& inputs, const std::string& written) const {
    if (stdio && std::ranges::any_of(inputs, cli::is_stdin)) {
        fail(Fault::bad_input, "with --stdio, standard input is the channel; name a file");
    }
    cli::refuse_sharing_stdin(inputs);
    if (written.empty()) {
        return;
    }
    if (stdio && (written == "-" || written == "/dev/stdout" || written.ends_with("/fd/1"))) {
        fail(Fault::bad_input, "with --stdio, standard output is the channel; name a file with {}",
             random ? "--keys" : "-o");
    }
    cli::refuse_overwriting(written, inputs, "an input");
    cli::refuse_replacing_secret_key(written, force, cli::BareKeys::suspected);
}

std::unique_ptr<Channel> Options::open_channel(bool sending) const {
    const double seconds = timeout.empty() ? default_timeout : cli::parse_seconds(timeout, "--timeout");
    const std::string_view peer = sending ? "the receiver" : "the sender";
    if (stdio) {
        if (isatty(STDIN_FILENO) != 0 || isatty(STDOUT_FILENO) != 0) {
            fail(Fault::bad_input, "--stdio needs pipes or a socket to {}, and not a terminal", peer);
        }
        auto [in, out] = Channel::take_standard_streams();
        return std::make_unique<Channel>(std::move(in), std::move(out), peer, seconds);
    }
    io::Descriptor socket =
        sending ? accept_one(listen, timeout.empty() ? 0 : seconds, quiet) : connect_to(connect, seconds);
    io::Descriptor copy(dup(socket.get()));
    return std::make_unique<Channel>(std::move(socket), std::move(copy), peer, seconds);
}

std::string describe(const ot::Terms& terms) {
    if (terms.mode == ot::Mode::chosen) {
        return fmt::format("{} of {} files", terms.transfers, terms.options);
    }
    return fmt::format("--random -m {} -n {}{}{}", terms.transfers, terms.options,
                       terms.uniform ? " --uniform" : "", terms.confirmed ? " --confirm" : "");
}

}  // namespace lanewise::transfer
