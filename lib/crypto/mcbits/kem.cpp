// Classic McEliece (the round-4 specification, sections 4 to 6) on the McBits engine.
#include <algorithm>

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "crypto/mcbits/prepared_key.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::mceliece {
namespace {

using namespace mcbits;

/// The end of decapsulation, from the decoder's verdict and error. It wipes the latter.
SharedSecret conclude(const ParameterSet& set, uint64_t accepted, Word& error, ByteView ciphertext,
                      const uint8_t* rejection) {
    const ByteSpan e(error.bytes, word_bytes(set.code));
    SharedSecret secret;
    if (set.plaintext_confirmation) {
        sha3::shake256(secret, {{&tag_confirm, 1}, e});
        accepted &=
            ct::equal_mask(secret.data(), ciphertext.last(shared_secret_bytes).data(), shared_secret_bytes);
    }
    ct::copy_if(~accepted, e.data(), rejection, e.size());
    const auto tag = static_cast<uint8_t>(ct::select(accepted, tag_accept, tag_reject));
    sha3::shake256(secret, {{&tag, 1}, e, ciphertext});
    wipe_objects(error);
    return secret;
}

}  // namespace

void derive_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                 std::span<const uint8_t, seed_bytes> seed) {
    const Kernels& kernels = kernels_for(set);
    check_size(set.name, "public key", public_key.size(), set.public_key_bytes());
    check_size(set.name, "secret key", secret_key.size(), set.secret_key_bytes());
    const Code& code = set.code;
    const size_t q = pow2(code.m);

    const Scratch scratch(kernels.scratch_bytes(code));
    const Scratch stream(word_bytes(code) + 4 * q + 2 * code.t + seed_bytes);
    const ByteView rejection = stream.span().first(word_bytes(code));
    const uint8_t* const ordering = stream.data() + rejection.size();
    const uint8_t* const beta = ordering + 4 * q;

    SecretVector<uint16_t> pi(q);
    SecretVector<uint16_t> g(code.t);
    uint64_t pivots = 0xffffffff;
    Secret<seed_bytes> attempt(seed);
    for (;; attempt = Secret<seed_bytes>(stream.span().last<seed_bytes>())) {
        sha3::shake256(stream.span(), {{&tag_expand, 1}, attempt});
        const uint64_t usable = kernels.irreducible(code, g.data(), beta) &
                                kernels.field_ordering(code, pi.data(), ordering, scratch.data());
        // A failed attempt is discarded whole, so the number of attempts says nothing about the key.
        if (ct::declassified(usable) != 0 &&
            kernels.public_matrix(code, public_key.data(), pi.data(), set.semi_systematic ? &pivots : nullptr,
                                  g.data(), scratch.data())) {
            break;
        }
    }
    ct::declassify(public_key.data(), public_key.size());  // It is the public key.

    const SecretKeyLayout layout(code);
    std::ranges::copy(attempt, secret_key.begin());
    store(&secret_key[layout.pivots], pivots);
    std::copy_n(reinterpret_cast<const uint8_t*>(g.data()), 2 * code.t, &secret_key[layout.goppa]);
    kernels.control_bits(code, &secret_key[layout.control], pi.data(), scratch.data());
    std::ranges::copy(rejection, &secret_key[layout.rejection]);
}

void generate_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                   const RandomSource& random) {
    Secret<seed_bytes> seed;
    random(seed);
    derive_keys(set, public_key, secret_key, seed.span());
}

void check_public_key(const ParameterSet& set, ByteView public_key) {
    check_size(set.name, "public key", public_key.size(), set.public_key_bytes());
    const size_t width = row_bytes(set.code);
    const uint8_t padding = padding_mask(dimension(set.code));
    for (size_t end = width; padding != 0 && end <= public_key.size(); end += width) {
        if ((public_key[end - 1] & padding) != 0) {
            fail_padding(set, "public key");
        }
    }
}

void check_ciphertext(const ParameterSet& set, ByteView ciphertext) {
    check_size(set.name, "ciphertext", ciphertext.size(), set.ciphertext_bytes());
    if (redundancy(set.code) % 8 != 0 && has_padding(set.code, ciphertext.data())) {
        fail_padding(set, "ciphertext");
    }
}

SharedSecret encapsulate(const ParameterSet& set, ByteSpan ciphertext, ByteView public_key,
                         const RandomSource& random) {
    const Kernels& kernels = kernels_for(set);
    check_size(set.name, "public key", public_key.size(), set.public_key_bytes());
    check_size(set.name, "ciphertext", ciphertext.size(), set.ciphertext_bytes());

    Word error;
    const ByteView e(error.bytes, word_bytes(set.code));
    draw_error(kernels, set.code, error, random);
    const bool well_formed = kernels.encode(set.code, ciphertext.data(), public_key.data(), error);
    if (set.plaintext_confirmation) {
        sha3::shake256(ciphertext.last(shared_secret_bytes), {{&tag_confirm, 1}, e});
    }
    ct::declassify(ciphertext.data(), ciphertext.size());  // It is sent in the clear.
    SharedSecret secret;
    sha3::shake256(secret, {{&tag_accept, 1}, e, ciphertext});
    wipe_objects(error);
    if (!well_formed) {
        std::ranges::fill(ciphertext, 0);
        fail_padding(set, "public key");
    }
    return secret;
}

SharedSecret decapsulate(const ParameterSet& set, ByteView ciphertext, ByteView secret_key) {
    const Kernels& kernels = kernels_for(set);
    check_size(set.name, "secret key", secret_key.size(), set.secret_key_bytes());
    check_ciphertext(set, ciphertext);

    const SecretKeyLayout layout(set.code);
    Word error;
    const uint64_t decoded = kernels.decode(set.code, error, ciphertext.data(), &secret_key[layout.goppa],
                                            &secret_key[layout.control]);
    return conclude(set, decoded, error, ciphertext, &secret_key[layout.rejection]);
}

KeyState::KeyState(const ParameterSet& of, ByteView secret_key)
    : DecodingKey{},
      name(of.name),
      set(of),
      memory(scaling_bytes(of.code) + control_bytes(of.code) + word_bytes(of.code)) {
    const SecretKeyLayout layout(set.code);
    set.name = name;
    scaling = memory.data();
    control = scaling + scaling_bytes(set.code);
    rejection = control + control_bytes(set.code);
    kernels_for(set).scaling(set.code, memory.data(), &secret_key[layout.goppa]);
    std::ranges::copy(secret_key.subspan(layout.control), memory.data() + scaling_bytes(set.code));
}

PreparedKey::PreparedKey(const ParameterSet& set, ByteView secret_key) {
    (void)kernels_for(set);
    check_size(set.name, "secret key", secret_key.size(), set.secret_key_bytes());
    state_ = std::make_shared<const KeyState>(set, secret_key);
}

const ParameterSet& PreparedKey::set() const {
    return state_->set;
}

SharedSecret decapsulate(ByteView ciphertext, const PreparedKey& key) {
    const ParameterSet& set = key.set();
    check_ciphertext(set, ciphertext);
    Word error;
    const uint64_t decoded =
        kernels_for(set).decode_prepared(set.code, error, ciphertext.data(), key.state());
    return conclude(set, decoded, error, ciphertext, key.state().rejection);
}

}  // namespace lanewise::mceliece
