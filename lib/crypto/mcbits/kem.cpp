// Classic McEliece (the round-4 specification, sections 4 to 6) on the McBits engine.
#include <algorithm>

#include "base/ct.hpp"
#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "base/scratch.hpp"
#include "crypto/mcbits/kernels.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::mceliece {
namespace {

using mcbits::Kernels;
using mcbits::max_m;
using mcbits::max_t;
using mcbits::Word;

// The first byte of each hashed string.
constexpr uint8_t tag_reject = 0;
constexpr uint8_t tag_accept = 1;
constexpr uint8_t tag_confirm = 2;
constexpr uint8_t tag_expand = 64;

/// Anyone can fill in a ParameterSet, and the kernels' arrays have fixed sizes.
const Kernels& kernels_for(const ParameterSet& set) {
    const Code& code = set.code;
    const bool exponents_fit = std::ranges::all_of(code.exponents, [&](size_t e) { return e <= code.t / 2; });
    if (code.m < 12 || code.m > max_m || code.t < 3 || code.t > max_t || code.n > pow2(code.m) ||
        code.n < pow2(code.m - 1) || code.n < mcbits::redundancy(code) + 512 || !exponents_fit) {
        fail(Fault::bad_input, "no kernels for a code with m = {}, n = {} and t = {}", code.m, code.n,
             code.t);
    }
    return dispatch<Kernels>();
}

void check_size(const ParameterSet& set, std::string_view what, size_t size, size_t wanted) {
    if (size != wanted) {
        fail(Fault::bad_input, "a {} of {} has {} bytes, not {}", what, set.name, wanted, size);
    }
}

[[noreturn]] void fail_padding(const ParameterSet& set, std::string_view what) {
    fail(Fault::bad_input, "padding bits are set, so this is no {} of {}", what, set.name);
}

/// FixedWeight: a uniformly random word of weight t.
void draw_error(const Kernels& kernels, const Code& code, Word& error, const RandomSource& random) {
    const size_t q = pow2(code.m);
    const size_t draws = code.n == q ? code.t : 2 * code.t;
    std::array<uint16_t, 2 * max_t> values{};
    std::array<uint8_t, 2 * max_t> in_range{};
    size_t count = 0;
    do {
        random({reinterpret_cast<uint8_t*>(values.data()), 2 * draws});
        for (size_t i = 0; i < draws; ++i) {
            values[i] &= static_cast<uint16_t>(q - 1);
            in_range[i] = static_cast<uint8_t>(static_cast<uint32_t>(values[i] - code.n) >> 31);
        }
        // Which values are skipped says nothing about the ones that are kept.
        ct::declassify(in_range.data(), draws);
        count = 0;
        for (size_t i = 0; i < draws; ++i) {
            values[count] = values[i];
            count += in_range[i];
        }
    } while (count < code.t || !kernels.place_errors(code, error, values.data()));
    wipe_objects(values);
}

}  // namespace

void derive_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                 std::span<const uint8_t, seed_bytes> seed) {
    const Kernels& kernels = kernels_for(set);
    check_size(set, "public key", public_key.size(), set.public_key_bytes());
    check_size(set, "secret key", secret_key.size(), set.secret_key_bytes());
    const Code& code = set.code;
    const size_t q = pow2(code.m);

    const Scratch scratch(kernels.scratch_bytes(code));
    const Scratch stream(mcbits::word_bytes(code) + 4 * q + 2 * code.t + seed_bytes);
    const ByteView rejection = stream.span().first(mcbits::word_bytes(code));
    const uint8_t* const ordering = stream.data() + rejection.size();
    const uint8_t* const beta = ordering + 4 * q;

    std::vector<uint16_t, WipingAllocator<uint16_t>> pi(q);
    std::vector<uint16_t, WipingAllocator<uint16_t>> g(code.t);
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

    const mcbits::SecretKeyLayout layout(code);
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
    check_size(set, "public key", public_key.size(), set.public_key_bytes());
    const size_t row_bytes = mcbits::row_bytes(set.code);
    const uint8_t padding = mcbits::padding_mask(mcbits::dimension(set.code));
    for (size_t end = row_bytes; padding != 0 && end <= public_key.size(); end += row_bytes) {
        if ((public_key[end - 1] & padding) != 0) {
            fail_padding(set, "public key");
        }
    }
}

void check_ciphertext(const ParameterSet& set, ByteView ciphertext) {
    check_size(set, "ciphertext", ciphertext.size(), set.ciphertext_bytes());
    const size_t r = mcbits::redundancy(set.code);
    if (r % 8 != 0 && (ciphertext[r / 8] & mcbits::padding_mask(r)) != 0) {
        fail_padding(set, "ciphertext");
    }
}

SharedSecret encapsulate(const ParameterSet& set, ByteSpan ciphertext, ByteView public_key,
                         const RandomSource& random) {
    const Kernels& kernels = kernels_for(set);
    check_size(set, "public key", public_key.size(), set.public_key_bytes());
    check_size(set, "ciphertext", ciphertext.size(), set.ciphertext_bytes());

    Word error;
    const ByteView e(error.bytes, mcbits::word_bytes(set.code));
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
    check_size(set, "secret key", secret_key.size(), set.secret_key_bytes());
    check_ciphertext(set, ciphertext);

    const mcbits::SecretKeyLayout layout(set.code);
    Word error;
    const ByteSpan e(error.bytes, mcbits::word_bytes(set.code));
    uint64_t accepted = kernels.decode(set.code, error, ciphertext.data(), &secret_key[layout.goppa],
                                       &secret_key[layout.control]);
    SharedSecret secret;
    if (set.plaintext_confirmation) {
        sha3::shake256(secret, {{&tag_confirm, 1}, e});
        accepted &=
            ct::equal_mask(secret.data(), ciphertext.last(shared_secret_bytes).data(), shared_secret_bytes);
    }
    ct::copy_if(~accepted, e.data(), &secret_key[layout.rejection], e.size());
    const auto tag = static_cast<uint8_t>(ct::select(accepted, tag_accept, tag_reject));
    sha3::shake256(secret, {{&tag, 1}, e, ciphertext});
    wipe_objects(error);
    return secret;
}

}  // namespace lanewise::mceliece
