// A whole age file: optional armor around a header and a payload.
#include "crypto/age/armor.hpp"
#include "crypto/age/header.hpp"
#include "crypto/age/native_keys.hpp"
#include "crypto/age/payload.hpp"
#include "crypto/age/suite.hpp"

namespace lanewise::age {
namespace {

/// The binary file, whether or not it comes in armor.
class Unarmored {
public:
    explicit Unarmored(Source& in) : raw_(in) {
        if (ArmorReader::detect(raw_)) {
            decoded_.emplace(armor_.emplace(raw_));
        }
    }

    io::BufferedReader& reader() { return decoded_ ? *decoded_ : raw_; }
    [[nodiscard]] bool armored() const { return armor_.has_value(); }

private:
    io::BufferedReader raw_;
    std::optional<ArmorReader> armor_;
    std::optional<io::BufferedReader> decoded_;
};

bool is_post_quantum(const Stanza& stanza) {
    return stanza.type == xwing_type || std::ranges::count(suites(), stanza.type, &Suite::stanza_type) != 0;
}

uint64_t count_bytes(Source& in) {
    Bytes buffer(chunk_bytes);
    uint64_t total = 0;
    while (const size_t size = in.read(buffer)) {
        total += size;
    }
    return total;
}

}  // namespace

Summary encrypt(Sink& out, Source& in, std::span<const RecipientPtr> recipients, const Options& options) {
    FileKey key;
    options.random(key);
    ArmorWriter armor(out);
    Sink& sink = options.armor ? armor : out;
    sink.write(make_header(key, recipients, options.random));
    const Summary summary = seal_payload(sink, in, key, options);
    if (options.armor) {
        armor.finish();
    }
    return summary;
}

Summary decrypt(Sink& out, Source& in, std::span<const IdentityPtr> identities, const Options& options) {
    Unarmored file(in);
    const FileKey key = Header(file.reader()).unlock(identities);
    return open_payload(out, file.reader(), key, options);
}

Description inspect(Source& in, std::optional<uint64_t> size) {
    Unarmored file(in);
    const Header header(file.reader());
    const bool known = size && *size >= header.size() && !file.armored();
    const uint64_t payload_bytes = known ? *size - header.size() : count_bytes(file.reader());
    return {.armored = file.armored(),
            .stanzas = header.stanzas(),
            .header_bytes = header.size(),
            .payload_bytes = payload_bytes,
            .plaintext_bytes = plaintext_size(payload_bytes),
            .post_quantum = std::ranges::all_of(header.stanzas(), is_post_quantum)};
}

}  // namespace lanewise::age
