#include "support/passphrase.hpp"

#include <fcntl.h>

#include <climits>

#include "io/descriptor.hpp"
#include "io/text.hpp"
#include "support/console.hpp"
#include "support/output.hpp"
#include "support/process.hpp"

namespace lanewise::cli {
namespace {

constexpr size_t max_passphrase_bytes = 4096;

/// Byte by byte, so that what follows the line stays unread. Spaces are part of a passphrase.
SecretBytes read_line(int fd, std::string_view name) {
    SecretBytes line;
    for (Secret<1> byte;;) {
        const ssize_t size = io::retry([&] { return read(fd, byte.data(), 1); });
        if (size < 0) {
            io::fail_system(name, "read the passphrase");
        }
        if (size == 0 || *byte.data() == '\n') {
            break;
        }
        if (line.size() == max_passphrase_bytes) {
            fail(Fault::bad_input, "{}: the passphrase is longer than {} bytes", name, max_passphrase_bytes);
        }
        line.push_back(*byte.data());
    }
    std::string_view text = as_text(line);
    if (text.find('\0') != std::string_view::npos) {
        fail(Fault::bad_input, "{}: the passphrase is binary or UTF-16; save it as UTF-8", name);
    }
    text.remove_prefix(text.starts_with(io::utf8_bom) ? io::utf8_bom.size() : 0);
    text.remove_suffix(text.ends_with('\r') ? 1 : 0);
    return {text.begin(), text.end()};
}

SecretBytes ask(const std::string& prompt) {
    const io::Descriptor terminal(open("/dev/tty", O_RDWR | O_CLOEXEC));
    if (!terminal) {
        fail(Fault::bad_input,
             "there is no terminal to ask for the passphrase; give it with --passphrase-fd");
    }
    const EchoOff echo_off(terminal.get());
    if (write(terminal.get(), prompt.data(), prompt.size()) < 0) {
        io::fail_system("terminal", "write");
    }
    return read_line(terminal.get(), "terminal");
}

}  // namespace

Option Passphrases::declare(Command command) {
    return command.number("--passphrase-fd", fd_, 0, INT_MAX,
                          "Read the passphrase from the first line of descriptor N");
}

void Passphrases::prepare(const std::string& output) {
    if (fd_) {
        refuse_overwriting(output, std::array{fmt::format("/dev/fd/{}", *fd_)}, "the passphrase's file");
        given_ = read_line(static_cast<int>(*fd_), fmt::format("descriptor {}", *fd_));
    }
}

SecretBytes Passphrases::existing(std::string_view what) const {
    return scripted() ? given_ : ask(fmt::format("Passphrase for {}: ", printable(what)));
}

SecretBytes Passphrases::fresh() const {
    SecretBytes passphrase = scripted() ? given_ : ask("New passphrase: ");
    if (!scripted() && !passphrase.empty() && ask("The same again: ") != passphrase) {
        fail(Fault::bad_input, "the two passphrases differ");
    }
    return passphrase;
}

}  // namespace lanewise::cli
