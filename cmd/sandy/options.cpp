#include "sandy/options.hpp"

#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"

namespace lanewise::sandy {

void Options::check_paths(const std::vector<std::string>& inputs) const {
    cli::refuse_sharing_stdin(inputs);
    cli::refuse_overwriting(output, inputs, "an input");
    cli::refuse_replacing_secret_key(output, force, cli::BareKeys::suspected);
}

void Options::write_result(bool secret, const std::function<SecretBytes()>& work) const {
    io::OutputFile out(output, {.secret = secret, .replace = force || !secret});
    if (hex) {
        SecretBytes text;
        io::append_hex(text, work());
        text.push_back('\n');
        out.write(text);
    } else {
        cli::refuse_terminal(out, "use -o FILE or --hex");
        out.write(work());
    }
    out.commit();
}

curve25519::Key read_key_file(const std::string& path, curve25519::WantedKey wanted) {
    io::InputFile file(path);
    return curve25519::read_key(file.read_all(size_t{1} << 20, "a key"), file.name(), wanted);
}

}  // namespace lanewise::sandy
