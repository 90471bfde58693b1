#include "mac/tagger.hpp"

#include <mutex>

#include "io/text.hpp"
#include "support/metered_source.hpp"
#include "support/symmetric_key.hpp"

namespace lanewise::cli {
namespace {

using auth256::Mac;

/// A shorter file is not worth threads, and may be one of the kernel's, whose size is made up.
constexpr uint64_t long_file_bytes = uint64_t{1} << 20;

void check_flags(const MacOptions& o) {
    if (o.mode != "file" && o.mode != "wc" && o.mode != "raw") {
        fail(Fault::bad_input, "--mode takes file, wc or raw, not '{}'", o.mode);
    }
    if (o.mode != "raw" && (o.layout || !o.pad_file.empty())) {
        fail(Fault::bad_input, "--layout and --pad-file need --mode raw");
    }
    if (o.mode == "raw" && !o.nonce.empty()) {
        fail(Fault::bad_input, "--mode raw has no nonce; its pad comes from --pad-file");
    }
    if (o.mode == "wc" && o.nonce.empty()) {
        fail(Fault::bad_input, "--mode wc needs --nonce, and a new one for each message");
    }
}

}  // namespace

Tagger::Tagger(const MacOptions& options) : options_(options) {
    check_flags(options);
    if (!options.nonce.empty()) {
        std::ranges::copy(parse_hex_flag("--nonce", options.nonce, nonce_.size()), nonce_.begin());
    }
    if (options.mode == "raw") {
        raw_key_.emplace(raw_file_.emplace(options.key_file));
        if (const std::string_view start = raw_key_->peek(64).substr(0, 64);
            !start.empty() && io::is_ascii_text(as_bytes(start))) {
            fail(Fault::bad_input,
                 "{}: it is text; --mode raw needs raw random bytes, more than the message has",
                 raw_file_->name());
        }
        secret_ = options.pad_file.empty() ? SecretBytes()
                                           : read_symmetric_key(options.pad_file, {auth256::tag_bytes});
        return;
    }
    secret_ = read_symmetric_key(options.key_file, {auth256::key_bytes});
    if (options.mode == "file") {
        file_key_.emplace(auth256::KeyView(secret_));
    }
}

Mac Tagger::begin() {
    return raw_key_    ? Mac::raw(*raw_key_, options_.layout.value_or(256), secret_)
           : file_key_ ? Mac::file(*file_key_, nonce_)
                       : Mac::wegman_carter(auth256::KeyView(secret_), nonce_);
}

Mac Tagger::read(const std::string& path) {
    io::InputFile file(path);
    MeteredSource source(file, options_.quiet);
    Mac mac = begin();
    if (const uint64_t size = file.size().value_or(0); size >= long_file_bytes) {
        std::mutex mutex;
        const auto read_at = [&](uint64_t offset, ByteSpan buffer) {
            file.read_at(offset, buffer);
            const std::scoped_lock lock(mutex);
            source.count(buffer.size());
        };
        mac.update(size, read_at, static_cast<unsigned>(options_.threads.value_or(0)));
        file.seek(size);
    }
    mac.update(source);
    return mac;
}

}  // namespace lanewise::cli
