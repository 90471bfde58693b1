// The secret half of CFS: making a key, loading it, and signing.
#include <algorithm>

#include "base/ct.hpp"
#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "base/scratch.hpp"
#include "base/sodium.hpp"
#include "crypto/cfs/kernels.hpp"
#include "crypto/cfs/sets.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::cfs {
namespace {

/// A sound key needs 79 on average, and more than this with probability 2^-149.
constexpr size_t max_attempts = 8192;

/// Against accidents: a damaged support would give wrong signatures that pass the signer's own check.
Secret<crypto_onetimeauth_poly1305_BYTES> checksum(const SecretKeyLayout& layout, ByteView key) {
    require_sodium();
    Secret<crypto_onetimeauth_poly1305_KEYBYTES> mac_key;
    sha3::shake256(mac_key, {{&tag_checksum, 1}, key.subspan(layout.seed, seed_bytes)});
    Secret<crypto_onetimeauth_poly1305_BYTES> sum;
    crypto_onetimeauth_poly1305(sum.data(), key.data(), layout.checksum, mac_key.data());
    return sum;
}

/// The positions for one hash. `stream` gives the guesses.
void sign_part(const Code& code, uint32_t* positions, ByteView key, ByteView syndrome, sha3::Sponge& stream,
               void* state) {
    const auto& kernels = dispatch<Kernels>();
    const SecretKeyLayout layout(code);
    SecretBytes guess(sliced_bytes(code, chunk_size));
    stream.squeeze(guess);
    Attempt result = Attempt::failed;
    with_stack_wiped(deep_stack_bytes, [&] {
        kernels.start(code, state, &key[layout.goppa], &key[layout.support], syndrome.data(), guess.data());
        for (size_t i = 0; i < max_attempts && result == Attempt::failed; ++i) {
            stream.squeeze(ByteSpan(guess).first(4));
            result = kernels.attempt(code, state, positions, load<uint32_t>(guess.data()));
        }
    });
    if (result != Attempt::found) {
        fail(Fault::bad_input, "no valid signature came out, so the secret key or this machine is at fault");
    }
}

}  // namespace

void derive_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                 std::span<const uint8_t, seed_bytes> seed) {
    const Code& code = known(set).code;
    check_size(set.name, "public key", public_key.size(), set.public_key_bytes());
    check_size(set.name, "secret key", secret_key.size(), set.secret_key_bytes());
    const auto& kernels = dispatch<Kernels>();
    const SecretKeyLayout layout(code);
    const Scratch scratch(kernels.scratch_bytes(code));
    const Scratch stream(8 * code.n + 4 * code.t + seed_bytes);

    Secret<seed_bytes> attempt(seed);
    std::ranges::fill(secret_key.first(layout.support), 0);
    with_stack_wiped(deep_stack_bytes, [&] {
        for (;; attempt = Secret<seed_bytes>(stream.span().last<seed_bytes>())) {
            sha3::shake256(stream.span(), {{&tag_expand, 1}, attempt});
            if (kernels.make_key(code, public_key.data(), &secret_key[layout.goppa],
                                 &secret_key[layout.support], stream.data(), scratch.data())) {
                break;
            }
        }
    });
    ct::declassify(public_key.data(), public_key.size());  // It is the public key.
    std::ranges::copy(SecretKeyLayout::header, secret_key.begin());
    std::ranges::copy(attempt, &secret_key[layout.seed]);
    std::ranges::copy(checksum(layout, secret_key), &secret_key[layout.checksum]);
}

void generate_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                   const RandomSource& random) {
    Secret<seed_bytes> seed;
    random(seed);
    derive_keys(set, public_key, secret_key, seed.span());
}

void check_format(ByteView secret_key) {
    // The magic ends where the version begins.
    const std::string_view magic = SecretKeyLayout::magic;
    const std::string_view text = as_text(secret_key).substr(0, SecretKeyLayout::header_bytes);
    if (!text.starts_with(magic) || text.starts_with(SecretKeyLayout::header)) {
        return;
    }
    const size_t end = text.find_first_not_of("0123456789", magic.size());
    const bool later =
        end > magic.size() && end < text.size() && text[end] == '\n' && text[magic.size()] != '0';
    fail(Fault::bad_input, "{}",
         later ? "the key has a later format; use a newer lanewise"
               : "the secret key is damaged: its first line has no version");
}

Signer::Signer(const ParameterSet& set, ByteView secret_key) : set_(&known(set)) {
    check_format(secret_key);
    check_size(set.name, "secret key", secret_key.size(), set.secret_key_bytes());
    if (!as_text(secret_key).starts_with(SecretKeyLayout::header)) {
        fail(Fault::bad_input, "this is no secret key of {}", set.name);
    }
    const SecretKeyLayout layout(set.code);
    const auto sum = checksum(layout, secret_key);
    // Whether a key is whole says nothing about what it holds.
    if (ct::declassified(ct::equal_mask(sum.data(), &secret_key[layout.checksum], sum.span().size())) == 0) {
        fail(Fault::bad_input, "the secret key is damaged: its checksum is wrong");
    }
    key_.assign(secret_key.begin(), secret_key.end());
}

Bytes Signer::sign(const Digest& digest) const {
    const Code& code = set_->code;
    check_size(set_->name, "secret key", key_.size(), set_->secret_key_bytes());
    const size_t size = mcbits::syndrome_bytes(code);
    const ByteView hashes = digest.bytes().first(parts * size);
    const ByteView seed = ByteView(key_).subspan(SecretKeyLayout(code).seed, seed_bytes);
    const Scratch state(dispatch<Kernels>().state_bytes(code));

    Bytes signature(set_->signature_bytes());
    size_t bit = 0;
    for (uint8_t part = 0; part < parts; ++part) {
        // Two answers for one syndrome would add up to a light codeword, so the guesses are never fresh.
        auto stream = sha3::Sponge::shake256();
        stream.absorb({&tag_guess, 1}).absorb(seed).absorb(hashes).absorb({&part, 1});
        std::array<uint32_t, max_weight> positions{};
        sign_part(code, positions.data(), key_, hashes.subspan(part * size, size), stream, state.data());
        for (const uint32_t position : std::span(positions).first(code.t + guesses)) {
            for (size_t b = 0; b < code.m; ++b, ++bit) {
                signature[bit / 8] |= static_cast<uint8_t>((position >> b & 1) << bit % 8);
            }
        }
    }
    return signature;
}

}  // namespace lanewise::cfs
