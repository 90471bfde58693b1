// The transfer of chosen messages (Chou's thesis, section 7.1).
//
// A message is padded behind its length, cut into pieces, and sealed by ChaCha20-Poly1305. A tag of Poly1305
// can be right under two keys, so the first piece also has a commitment to its key: the thesis's beta. The
// pieces of all n messages go in turns, so that the receiver can select by masks in the memory of one piece.
#include "base/bits.hpp"
#include "base/ct.hpp"
#include "crypto/aead/aead.hpp"
#include "crypto/ot/labelled.hpp"
#include "crypto/ot/terms.hpp"
#include "io/input_file.hpp"

namespace lanewise::ot {
namespace {

constexpr size_t piece_bytes = size_t{64} << 10;
constexpr size_t length_bytes = 8;

struct Piece {
    uint64_t index;
    uint64_t offset;    ///< Of its data in the padded message.
    size_t data;        ///< Bytes of that message.
    size_t length;      ///< Bytes before them.
    size_t commitment;  ///< Bytes before the ciphertext.

    [[nodiscard]] size_t plain() const { return length + data; }
    [[nodiscard]] size_t sealed() const { return commitment + plain() + aead::tag_bytes; }

    /// How many of its bytes a message of that size fills.
    [[nodiscard]] size_t filled_by(uint64_t size) const { return lesser(data, size - lesser(size, offset)); }

    [[nodiscard]] aead::Nonce nonce() const {
        aead::Nonce nonce{};
        store(nonce.data(), index);
        return nonce;
    }
};

template <class Body>
void each_piece(const Terms& terms, Body body) {
    check_terms(terms, Mode::chosen);
    Piece piece = {0, 0, lesser(terms.length, piece_bytes - length_bytes), length_bytes, sizeof(Digest)};
    do {
        body(piece);
        const uint64_t next = piece.offset + piece.data;
        piece = {piece.index + 1, next, lesser(terms.length - next, piece_bytes), 0, 0};
    } while (piece.data != 0);
}

aead::Key cipher_key(ByteView key) {
    aead::Key derived;
    hash(derived.span(), "lw-ot-e1", key);
    return derived;
}

Digest commitment_to(ByteView key) {
    Digest commitment;
    hash(commitment, "lw-ot-b1", key);
    return commitment;
}

void read_piece(Source& source, Bytes& sealed, const Piece& piece) {
    sealed.resize(piece.sealed());
    if (io::read_fully(source, sealed) != sealed.size()) {
        fail(Fault::bad_input, "the sealed messages end too early");
    }
}

}  // namespace

void seal_messages(Sink& to_receiver, const Terms& terms, ByteView keys, std::span<const Message> messages) {
    check_size("messages", messages.size(), terms.options);
    check_size("keys", keys.size(), key_bytes * terms.options);
    if (std::ranges::any_of(messages, [&](const Message& message) { return message.size > terms.length; })) {
        fail(Fault::bad_input, "a message is longer than the {} bytes of the terms", terms.length);
    }
    SecretBytes plain;
    Bytes sealed;
    each_piece(terms, [&](const Piece& piece) {
        plain.resize(piece.plain());
        sealed.resize(piece.sealed());
        for (size_t j = 0; j < messages.size(); ++j) {
            const ByteView key = keys.subspan(key_bytes * j, key_bytes);
            if (piece.index == 0) {
                store(sealed.data(), commitment_to(key));
                store(plain.data(), messages[j].size);
            }
            const ByteSpan data = ByteSpan(plain).subspan(piece.length);
            const size_t filled = piece.filled_by(messages[j].size);
            if (filled != 0) {
                messages[j].read(piece.offset, data.first(filled));
            }
            std::ranges::fill(data.subspan(filled), 0);
            aead::seal(ByteSpan(sealed).subspan(piece.commitment), cipher_key(key), piece.nonce(), plain);
            ct::declassify(sealed.data(), sealed.size());  // It is sent.
            to_receiver.write(sealed);
        }
    });
}

void select_message(Sink& sealed, Source& from_sender, const Terms& terms, uint32_t choice) {
    Bytes offered;
    SecretBytes kept;
    each_piece(terms, [&](const Piece& piece) {
        kept.resize(piece.sealed());
        for (size_t j = 0; j < terms.options; ++j) {
            read_piece(from_sender, offered, piece);
            ct::copy_if(ct::equal_mask(j, choice), kept.data(), offered.data(), kept.size());
        }
        sealed.write(kept);
    });
}

void open_message(Sink& message, Source& sealed, const Terms& terms, KeyView key) {
    const aead::Key derived = cipher_key(key);
    Bytes bytes;
    SecretBytes plain;
    uint64_t size = 0;
    each_piece(terms, [&](const Piece& piece) {
        read_piece(sealed, bytes, piece);
        // The sender sees neither this verdict nor the length, as the header asks.
        if (piece.index == 0 &&
            ct::declassified(ct::equal_mask(commitment_to(key).data(), bytes.data(), sizeof(Digest))) == 0) {
            fail(Fault::rejected,
                 "the message is not sealed under our key; the sender cheats, or has another context");
        }
        plain.resize(piece.plain());
        if (!aead::open(plain, derived, piece.nonce(), ByteView(bytes).subspan(piece.commitment))) {
            fail(Fault::rejected, "the message is damaged");
        }
        size = piece.index == 0 ? ct::declassified(load<uint64_t>(plain.data())) : size;
        if (size > terms.length) {
            fail(Fault::rejected, "the message claims to be longer than the sender's terms allow");
        }
        message.write(ByteView(plain).subspan(piece.length, piece.filled_by(size)));
    });
}

}  // namespace lanewise::ot
