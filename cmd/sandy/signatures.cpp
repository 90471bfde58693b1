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

/// Shows the progress of both readings as one.
class TwoReadings : public Source {
public:
    TwoReadings(Source& source, uint64_t size, bool quiet)
        : source_(source), progress_(cli::Progress::bytes, 2 * size, quiet) {}

    size_t read(ByteSpan out) override {
        const size_t size = source_.read(out);
        progress_.advance(size, "(it is read twice)");
        return size;
    }

private:
    Source& source_;
    cli::Progress progress_;
};

/// Anything but a file is copied first.
ed25519::Signature sign_twice_read(const ed25519::SecretKey& key, io::InputFile& in, bool quiet) {
    const bool is_file = in.size().value_or(0) != 0;
    cli::PrivateSpool copy;
    if (!is_file) {
        cli::MeteredSource metered(in, quiet);
        copy.write_all(metered);
    }
    TwoReadings readings(is_file ? static_cast<Source&>(in) : copy, is_file ? *in.size() : copy.size(),
                         quiet);
    return key.sign([&]() -> Source& {
        is_file ? in.seek(0) : copy.rewind();
        return readings;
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
    if (options.output != "-") {
        fail(Fault::bad_input, "verify writes nothing, and so takes no -o; its answer is the exit status");
    }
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
