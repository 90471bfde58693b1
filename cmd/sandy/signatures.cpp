// The verbs that sign and verify one message, of any length.
#include "io/hex.hpp"
#include "sandy/options.hpp"
#include "support/metered_source.hpp"
#include "support/output.hpp"
#include "support/private_spool.hpp"

namespace lanewise::sandy {

using curve25519::KeyHalf;
using curve25519::KeyType;

namespace {

/// A file is read twice, and anything else is kept meanwhile.
ed25519::Signature sign_twice_read(const ed25519::SecretKey& key, io::InputFile& in, bool quiet) {
    std::optional<cli::MeteredSource> metered;
    if (in.size().value_or(0) != 0) {
        return key.sign([&]() -> Source& {
            in.seek(0);
            return metered.emplace(in, quiet);
        });
    }
    cli::PrivateSpool copy;
    copy.write_all(metered.emplace(in, quiet));
    return key.sign([&]() -> Source& {
        copy.rewind();
        return copy;
    });
}

}  // namespace

void run_sign(const Options& options) {
    options.check_paths({options.key, options.input});
    const ed25519::SecretKey key(
        read_key_file(options.key, {KeyType::ed25519, KeyHalf::private_key}).bytes.span());
    io::InputFile in(options.input);
    options.write_result(false, [&] {
        const ed25519::Signature signature = located(in.name(), [&] {
            cli::MeteredSource metered(in, options.quiet);
            return options.prehash ? key.sign_prehashed(metered) : sign_twice_read(key, in, options.quiet);
        });
        return SecretBytes(signature.begin(), signature.end());
    });
}

void run_verify(const Options& options) {
    cli::refuse_sharing_stdin(std::array{options.peer, options.signature, options.input});
    const curve25519::Key key = read_key_file(options.peer, {KeyType::ed25519, KeyHalf::public_key});
    io::InputFile file(options.signature);
    const SecretBytes text = file.read_all(size_t{1} << 16, "a signature");
    const SecretBytes signature =
        located(file.name() + ": no signature", [&] { return io::parse_key_material(text, 64); });
    io::InputFile in(options.input);
    cli::MeteredSource metered(in, options.quiet);
    const ed25519::Verdict verdict =
        ed25519::verify(key.bytes.span(), ByteView(signature).first<64>(), metered,
                        options.prehash ? ed25519::Scheme::prehashed : ed25519::Scheme::pure, options.rule());
    if (verdict != ed25519::Verdict::valid) {
        fail(Fault::rejected, "{}: {}", in.name(), to_string(verdict));
    }
}

}  // namespace lanewise::sandy
