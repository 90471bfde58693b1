// One message of GCM, of any size, in bounded memory.
#include <cstring>
#include <deque>

#include "aes/options.hpp"
#include "base/ct.hpp"
#include "base/scratch.hpp"
#include "io/spool.hpp"
#include "lanewise/random.hpp"
#include "support/metered_source.hpp"
#include "support/output.hpp"
#include "support/symmetric_key.hpp"

namespace lanewise::cli {
namespace {

constexpr size_t fresh_nonce_bytes = 12;

class GcmRun {
public:
    explicit GcmRun(const AesOptions& options)
        : options_(options),
          nonce_(options.iv.empty() ? Bytes(fresh_nonce_bytes) : parse_hex_flag("--iv", options.iv, 0)),
          gcm_(options.read_key(), options.implementation(), options.tag_bytes.value_or(aes::block_bytes)),
          in_(options.input),
          out_(options.output) {}

    void seal() {
        refuse_terminal(out_, "use -o FILE");
        check_size(0);
        if (options_.iv.empty()) {
            system_random(nonce_);
        }
        aes::GcmMessage message = begin();
        out_.write(ByteView(nonce_).first(nonce_in_file()));
        MeteredSource source(in_, options_.quiet);
        while (const size_t size = source.read(buffer_.span())) {
            const ByteSpan piece = buffer_.span().first(size);
            located(in_.name(), [&] { message.encrypt(piece, piece); });
            out_.write(piece);
        }
        out_.write(message.tag().span().first(gcm_.tag_bytes()));
        out_.commit();
    }

    void open() {
        check_size(nonce_in_file() + gcm_.tag_bytes());
        if (io::read_fully(in_, ByteSpan(nonce_).first(nonce_in_file())) < nonce_in_file()) {
            fail_short();
        }
        aes::GcmMessage message = begin();
        if (out_.is_anonymous()) {
            verify(message, [&](ByteSpan piece) {
                message.decrypt_unverified(piece, piece);
                out_.write(piece);
            });
        } else {
            open_in_two_passes(message);
        }
        out_.commit();
    }

private:
    [[nodiscard]] size_t nonce_in_file() const { return options_.iv.empty() ? fresh_nonce_bytes : 0; }

    void check_size(size_t overhead) const {
        if (in_.size().value_or(0) > aes::Gcm::max_message_bytes + overhead) {
            fail(Fault::bad_input,
                 "{}: it is too long for one message of GCM, which ends at {} bytes; mcbits-encrypt has no "
                 "limit",
                 in_.name(), aes::Gcm::max_message_bytes);
        }
    }

    [[noreturn]] void fail_short() const {
        fail(Fault::bad_input, "{}: it is too short to hold {}a tag of {} bytes", in_.name(),
             options_.iv.empty() ? "a nonce and " : "", gcm_.tag_bytes());
    }

    aes::GcmMessage begin() {
        aes::GcmMessage message(gcm_, nonce_);
        if (!options_.aad_file.empty()) {
            io::InputFile file(options_.aad_file);
            while (const size_t size = file.read(buffer_.span())) {
                message.associate(buffer_.span().first(size));
            }
        }
        return message;
    }

    /// Hands the ciphertext to `take`, in whole pieces but for the last, and then throws unless the message
    /// has the tag that follows it.
    void verify(const aes::GcmMessage& message, const std::function<void(ByteSpan)>& take) {
        MeteredSource source(in_, options_.quiet);
        const size_t tag_bytes = gcm_.tag_bytes();
        const ByteSpan buffer = buffer_.span().first(aes_piece_bytes + tag_bytes);
        if (io::read_fully(source, buffer.first(tag_bytes)) < tag_bytes) {
            fail_short();
        }
        for (size_t size = aes_piece_bytes; size == aes_piece_bytes;) {
            size = io::read_fully(source, buffer.subspan(tag_bytes));
            located(in_.name(), [&] { take(buffer.first(size)); });
            std::memmove(buffer.data(), &buffer[size], tag_bytes);
        }
        if (!message.verify(buffer.first(tag_bytes))) {
            fail(Fault::rejected,
                 "{}: the tag is wrong; the data was changed, or the key, nonce, associated data or size of "
                 "the tag is another",
                 in_.name());
        }
    }

    /// A file may change between the passes. So the first notes the tag of the message up to the end of each
    /// piece, and the second releases a piece only if it comes to the same. Those tags stay secret.
    void open_in_two_passes(aes::GcmMessage& first) {
        aes::GcmMessage second = first;
        std::deque<Secret<aes::block_bytes>> tags;
        io::Spool spool;
        uint64_t size = 0;
        verify(first, [&](ByteSpan piece) {
            first.authenticate(piece);
            tags.push_back(first.tag());
            size += piece.size();
            spool.write(in_.size() ? ByteView() : piece);
        });

        TextOnly text(out_);
        Progress progress(Progress::bytes, size, options_.quiet || out_.is_terminal());
        for (uint64_t offset = 0; offset < size; offset += aes_piece_bytes, tags.pop_front()) {
            const ByteSpan piece = buffer_.span().first(std::min<uint64_t>(size - offset, aes_piece_bytes));
            in_.size() ? in_.read_at(nonce_in_file() + offset, piece) : spool.read_at(offset, piece);
            second.decrypt_unverified(piece, piece);
            if (ct::equal_mask(second.tag().data(), tags.front().data(), aes::block_bytes) == 0) {
                fail(Fault::rejected, "{}: it changed while it was read", in_.name());
            }
            out_.is_terminal() ? text.write(piece) : out_.write(piece);
            progress.advance(piece.size());
        }
    }

    const AesOptions& options_;
    Bytes nonce_;
    aes::Gcm gcm_;
    io::InputFile in_;
    io::OutputFile out_;
    Scratch buffer_{aes_piece_bytes + 64};
};

}  // namespace

void run_gcm_seal(const AesOptions& options) {
    options.check_paths();
    GcmRun(options).seal();
    options.warn_if_leaky();
}

void run_gcm_open(const AesOptions& options) {
    options.check_paths();
    GcmRun(options).open();
    options.warn_if_leaky();
}

}  // namespace lanewise::cli
