#include "crypto/age/payload.hpp"

#include "base/bits.hpp"
#include "base/ct.hpp"
#include "crypto/age/primitives.hpp"
#include "io/input_file.hpp"
#include "io/pipeline.hpp"

namespace lanewise::age {
namespace {

using aead::tag_bytes;
using PayloadNonce = std::array<uint8_t, 16>;

constexpr size_t sealed_chunk_bytes = chunk_bytes + tag_bytes;

aead::Nonce chunk_nonce(uint64_t index, bool last) {
    aead::Nonce nonce{};
    store(&nonce[3], __builtin_bswap64(index));
    nonce[11] = last ? 1 : 0;
    return nonce;
}

/// Why the opening of a batch stopped.
enum class Stop { more, end, trailing_data, bad_chunk, cut_short, empty_chunk };

struct Opened {
    size_t size;
    Stop stop;
};

/// A full chunk may or may not be the last one, and is released without waiting to see, so both are tried.
Opened open_batch(const aead::Key& key, const io::Batch& batch) {
    const auto open = [&](size_t i, ByteView sealed, bool last) {
        return aead::open(batch.output.subspan(i * chunk_bytes, sealed.size() - tag_bytes), key,
                          chunk_nonce(batch.first_record + i, last), sealed);
    };
    const size_t size = batch.input.size();
    if (batch.last) {
        if (size < tag_bytes) {
            return {0, Stop::cut_short};
        }
        if (!open(0, batch.input, true)) {
            return {0, Stop::bad_chunk};
        }
        return {size - tag_bytes,
                size == tag_bytes && batch.first_record != 0 ? Stop::empty_chunk : Stop::end};
    }
    const size_t count = size / sealed_chunk_bytes;
    for (size_t i = 0; i < count; ++i) {
        const ByteView sealed = batch.input.subspan(i * sealed_chunk_bytes, sealed_chunk_bytes);
        if (open(i, sealed, false)) {
            continue;
        }
        if (!open(i, sealed, true)) {
            return {i * chunk_bytes, Stop::bad_chunk};
        }
        return {(i + 1) * chunk_bytes, i + 1 == count ? Stop::end : Stop::trailing_data};
    }
    return {count * chunk_bytes, Stop::more};
}

void check_stop(Stop stop, uint64_t released) {
    switch (stop) {
        case Stop::trailing_data:
            fail(Fault::rejected, "there is more data after the end of the encrypted file");
        case Stop::bad_chunk:
            fail(Fault::rejected, "the file is damaged or cut short after {} bytes of plaintext", released);
        case Stop::cut_short:
            fail(Fault::rejected, "the file is cut short after {} bytes of plaintext", released);
        case Stop::empty_chunk:
            fail(Fault::bad_input, "the file ends with an empty chunk, which the format forbids");
        default:
            break;
    }
}

}  // namespace

Summary seal_payload(Sink& out, Source& in, const FileKey& file_key, const Options& options) {
    PayloadNonce nonce{};
    options.random(nonce);
    ct::declassify(nonce.data(), nonce.size());  // It goes into the file.
    out.write(nonce);
    const aead::Key key = hkdf(file_key, nonce, "payload");

    uint64_t total = 0;
    const auto transform = [&](const io::Batch& batch) {
        const size_t size = batch.input.size();
        const size_t count = batch.last ? 1 : size / chunk_bytes;
        for (size_t i = 0; i < count; ++i) {
            const ByteView chunk = batch.input.subspan(i * chunk_bytes, std::min(size, chunk_bytes));
            aead::seal(batch.output.subspan(i * sealed_chunk_bytes, chunk.size() + tag_bytes), key,
                       chunk_nonce(batch.first_record + i, batch.last), chunk);
        }
        return [&, size, sealed = batch.output.first(size + count * tag_bytes)] {
            out.write(sealed);
            total += size;
        };
    };
    const unsigned threads =
        io::run_pipeline({chunk_bytes, sealed_chunk_bytes, true, transform}, in, options.threads);
    return {total, threads, aead::backend()};
}

Summary open_payload(Sink& out, Source& in, const FileKey& file_key, const Options& options) {
    PayloadNonce nonce{};
    if (io::read_fully(in, nonce) != nonce.size()) {
        fail(Fault::rejected, "the file is cut short right after its header");
    }
    const aead::Key key = hkdf(file_key, nonce, "payload");

    uint64_t total = 0;
    bool ended = false;
    const auto transform = [&](const io::Batch& batch) {
        return [&, batch, opened = open_batch(key, batch)] {
            if (ended) {
                check_stop(batch.input.empty() ? Stop::end : Stop::trailing_data, total);
                return;
            }
            out.write(batch.output.first(opened.size));
            total += opened.size;
            check_stop(opened.stop, total);
            ended = opened.stop == Stop::end;
        };
    };
    const unsigned threads =
        io::run_pipeline({sealed_chunk_bytes, chunk_bytes, false, transform}, in, options.threads);
    return {total, threads, aead::backend()};
}

std::optional<uint64_t> plaintext_size(uint64_t payload_bytes) {
    if (payload_bytes < sizeof(PayloadNonce) + tag_bytes) {
        return std::nullopt;
    }
    const uint64_t sealed = payload_bytes - sizeof(PayloadNonce);
    const uint64_t chunks = ceil_div(sealed, sealed_chunk_bytes);
    if (chunks > 1 && sealed - (chunks - 1) * sealed_chunk_bytes <= tag_bytes) {
        return std::nullopt;
    }
    return sealed - chunks * tag_bytes;
}

}  // namespace lanewise::age
