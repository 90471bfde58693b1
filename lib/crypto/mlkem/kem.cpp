// ML-KEM-768 (FIPS 203, sections 5 and 6).
#include <algorithm>

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "crypto/mlkem/polynomial.hpp"
#include "lanewise/mlkem.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::mlkem768 {
namespace {

constexpr size_t rank = 3;
constexpr size_t key_bits = 12;
constexpr size_t u_bits = 10;
constexpr size_t v_bits = 4;

/// Polynomial `index` of an encoded vector, and all that follows it.
template <class Span>
Span part(Span encoded, size_t index, size_t bits) {
    return encoded.subspan(index * 32 * bits);
}

/// Algorithms 17 and 14: the ciphertext and the secret that belong to a message.
SharedSecret encrypt(ByteSpan ciphertext, ByteView public_key, ByteView message) {
    std::array<uint8_t, 32> key_hash{};
    sha3::sha3_256(key_hash, {public_key});
    Secret<64> derived;
    sha3::sha3_512(derived.span(), {message, key_hash});
    const ByteView coins = derived.span().last<32>();
    const ByteView rho = public_key.last(32);

    std::array<Polynomial, rank> y;
    Polynomial v;
    for (size_t i = 0; i < rank; ++i) {
        y[i] = Polynomial::noise(coins, i).ntt();
        v.add_product(Polynomial::decode(part(public_key, i, key_bits), key_bits), y[i]);
    }
    for (size_t i = 0; i < rank; ++i) {
        Polynomial u;
        for (size_t j = 0; j < rank; ++j) {
            u.add_product(Polynomial::uniform_vartime(rho, j, i), y[j]);
        }
        u.inverse_ntt() += Polynomial::noise(coins, rank + i);
        u.encode(part(ciphertext, i, u_bits), u_bits);
    }
    v.inverse_ntt() += Polynomial::noise(coins, 2 * rank);
    v += Polynomial::decode(message, 1);
    v.encode(part(ciphertext, rank, u_bits), v_bits);
    return SharedSecret(derived.span().first<32>());
}

}  // namespace

void check_public_key(PublicKeyView public_key) {
    std::array<uint8_t, 32 * key_bits> canonical{};
    for (size_t i = 0; i < rank; ++i) {
        const ByteView given = part<ByteView>(public_key, i, key_bits).first(canonical.size());
        Polynomial::decode(given, key_bits).encode(canonical, key_bits);
        if (!std::ranges::equal(canonical, given)) {
            fail(Fault::bad_input, "the ML-KEM key has a coefficient that is not below {}", q);
        }
    }
}

SharedSecret encapsulate(std::span<uint8_t, ciphertext_bytes> ciphertext, PublicKeyView public_key,
                         const RandomSource& random) {
    check_public_key(public_key);
    Secret<32> message;
    random(message);
    SharedSecret secret = encrypt(ciphertext, public_key, message);
    ct::declassify(ciphertext.data(), ciphertext.size());  // It is sent in the clear.
    return secret;
}

// Algorithms 16 and 13.
SecretKey::SecretKey(std::span<const uint8_t, seed_bytes> seed) : rejection_seed_(seed.last<32>()) {
    Secret<64> derived;
    sha3::sha3_512(derived.span(), {seed.first<32>(), std::array{uint8_t{rank}}});
    const ByteView rho = derived.span().first<32>();
    const ByteView sigma = derived.span().last<32>();
    ct::declassify(rho.data(), rho.size());  // It is part of the public key.

    std::array<Polynomial, rank> s;
    for (size_t i = 0; i < rank; ++i) {
        s[i] = Polynomial::noise(sigma, i).ntt();
        s[i].encode(part<ByteSpan>(vector_, i, key_bits), key_bits);
    }
    for (size_t i = 0; i < rank; ++i) {
        Polynomial t = Polynomial::noise(sigma, rank + i).ntt();
        for (size_t j = 0; j < rank; ++j) {
            t.add_product(Polynomial::uniform_vartime(rho, i, j), s[j]);
        }
        t.encode(part<ByteSpan>(public_key_, i, key_bits), key_bits);
    }
    std::ranges::copy(rho, public_key_.end() - 32);
    ct::declassify(public_key_.data(), public_key_.size());  // It is the public key.
}

// Algorithms 18 and 15.
SharedSecret SecretKey::decapsulate(std::span<const uint8_t, ciphertext_bytes> ciphertext) const {
    Polynomial product;
    for (size_t i = 0; i < rank; ++i) {
        product.add_product(Polynomial::decode(part<ByteView>(vector_, i, key_bits), key_bits),
                            Polynomial::decode(part<ByteView>(ciphertext, i, u_bits), u_bits).ntt());
    }
    Polynomial w = Polynomial::decode(part<ByteView>(ciphertext, rank, u_bits), v_bits);
    w -= product.inverse_ntt();
    Secret<32> message;
    w.encode(message, 1);

    Secret<ciphertext_bytes> expected;
    const SharedSecret accepted = encrypt(expected, public_key_, message);
    SharedSecret secret;
    sha3::shake256(secret, {rejection_seed_, ciphertext});
    ct::copy_if(ct::equal_mask(expected.data(), ciphertext.data(), ciphertext_bytes), secret.data(),
                accepted.data(), SharedSecret::size());
    return secret;
}

}  // namespace lanewise::mlkem768
