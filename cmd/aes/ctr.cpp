// Counter mode, bare or in the files of `openssl enc`.
#include "aes/options.hpp"
#include "base/scratch.hpp"
#include "crypto/aes/openssl_enc.hpp"
#include "lanewise/random.hpp"
#include "support/metered_source.hpp"
#include "support/output.hpp"
#include "support/symmetric_key.hpp"

namespace lanewise::cli {
namespace {

using namespace aes::openssl_enc;

KeyAndIv from_flags(const AesOptions& options) {
    if (options.key_file.empty() || options.iv.empty()) {
        fail(Fault::bad_input, "ctr needs --key-file and --iv, or -p; see ct-aes ctr --help");
    }
    KeyAndIv given{};
    std::ranges::copy(parse_hex_flag("--iv", options.iv, aes::block_bytes), given.iv.begin());
    given.key = options.read_key();
    return given;
}

KeyAndIv from_passphrase(const AesOptions& options, ByteView passphrase, ByteView salt) {
    if (passphrase.empty()) {
        fail(Fault::bad_input, "the passphrase is empty");
    }
    return derive(passphrase, salt, options.iterations.value_or(default_iterations), options.key_bytes());
}

KeyAndIv read_header(const AesOptions& options, io::InputFile& in) {
    std::array<uint8_t, magic.size() + salt_bytes> header{};
    const size_t size = io::read_fully(in, header);
    if (as_text(header).starts_with("U2FsdGVkX1")) {
        fail(Fault::bad_input, "{}: it is in base64; pipe it through base64 -d", in.name());
    }
    if (size < header.size() || !as_text(header).starts_with(magic)) {
        fail(Fault::bad_input, "{}: it is no file of openssl enc, which begins with {} and a salt", in.name(),
             magic);
    }
    return from_passphrase(options, options.passphrases.existing(in.name()),
                           std::span(header).last(salt_bytes));
}

KeyAndIv write_header(const AesOptions& options, const io::InputFile& in, Sink& out) {
    if (std::array<uint8_t, magic.size()> start{}; !options.force && in.size().value_or(0) >= start.size()) {
        in.read_at(0, start);
        if (as_text(start) == magic) {
            fail(Fault::bad_input,
                 "{}: it is already encrypted; decrypt it with -d, or encrypt it again with --force",
                 in.name());
        }
    }
    const SecretBytes passphrase = options.passphrases.fresh();

    std::array<uint8_t, salt_bytes> salt{};
    system_random(salt);
    KeyAndIv derived = from_passphrase(options, passphrase, salt);
    out.write(as_bytes(magic));
    out.write(salt);
    return derived;
}

void copy_through(Sink& out, Source&& in, const aes::Ctr& cipher, const KeyAndIv& secrets) {
    const Scratch buffer(aes_piece_bytes);
    uint64_t offset = 0;
    while (const size_t size = in.read(buffer.span())) {
        const ByteSpan piece = buffer.span().first(size);
        cipher.apply(piece, secrets.iv, piece, std::exchange(offset, offset + size));
        out.write(piece);
    }
}

}  // namespace

void run_ctr(AesOptions& options) {
    const aes::Implementation implementation = options.implementation();
    const bool salted = options.with_passphrase || options.passphrases.scripted();
    options.check_paths();
    options.passphrases.prepare(options.output);
    KeyAndIv secrets = salted ? KeyAndIv() : from_flags(options);
    io::InputFile in(options.input);
    io::OutputFile out(options.output);
    if (!options.decrypt) {
        refuse_terminal(out, "use -o FILE, or -d if it is to decrypt text");
    }
    if (salted) {
        secrets = options.decrypt ? read_header(options, in) : write_header(options, in, out);
    }
    TextOnly text(out);
    copy_through(out.is_terminal() ? static_cast<Sink&>(text) : out,
                 MeteredSource(in, options.quiet || out.is_terminal()), aes::Ctr(secrets.key, implementation),
                 secrets);
    out.commit();
    options.warn(salted && options.decrypt
                     ? "ctr does not authenticate, so a changed file, a wrong passphrase, --bits or --iter, "
                       "or a file that was made without -pbkdf2 gives garbage unnoticed"
                     : "ctr does not authenticate, so a change to the data goes unnoticed; gcm-seal does");
    options.warn_if_leaky();
}

}  // namespace lanewise::cli
