// The two optional rounds after random transfers. The challenge is that of Canetti, Sarkar and Wang ("Blazing
// fast OT for three-round UC OT extension", 2020), widened from two options to n. It does not bring their
// proof.
#include "base/append.hpp"
#include "base/ct.hpp"
#include "crypto/ot/labelled.hpp"
#include "crypto/ot/terms.hpp"

namespace lanewise::ot {
namespace {

Secret<32> witness_of(ByteView keys, size_t index) {
    Secret<32> witness;
    hash(witness.span(), "lw-ot-w1", keys.subspan(key_bytes * index, key_bytes));
    return witness;
}

/// Of the witnesses of every transfer's first key.
Secret<32> answer_from(ByteView witnesses) {
    Secret<32> answer;
    hash(answer.span(), "lw-ot-a1", witnesses);
    return answer;
}

Digest check_of(ByteView answer) {
    Digest check;
    hash(check, "lw-ot-k1", answer);
    return check;
}

/// Either party ends the session in plain sight if they differ.
bool are_equal(ByteView a, ByteView b) {
    return ct::declassified(ct::equal_mask(a.data(), b.data(), a.size())) != 0;
}

}  // namespace

void mix_in_coin(ByteSpan keys, const Digest& coin) {
    check_size("keys", keys.size(), keys.size() - keys.size() % key_bytes);
    for (; !keys.empty(); keys = keys.subspan(key_bytes)) {
        hash(keys.first<key_bytes>(), "lw-ot-u1", coin, keys.first<key_bytes>());
    }
}

size_t challenge_bytes(const Terms& terms) {
    check_terms(terms, Mode::random);
    return sizeof(Digest) * (size_t{terms.transfers} * (terms.options - 1) + 1);
}

Challenge make_challenge(const Terms& terms, ByteView keys) {
    check_size("keys", keys.size(), key_bytes * terms.transfers * terms.options);
    Challenge challenge;
    challenge.message.reserve(challenge_bytes(terms));
    SecretBytes witnesses;
    for (size_t i = 0; i < terms.transfers; ++i) {
        const Secret<32> first = witness_of(keys, i * terms.options);
        append(witnesses, first);
        for (size_t j = 1; j < terms.options; ++j) {
            const Secret<32> other = witness_of(keys, i * terms.options + j);
            std::ranges::transform(first, other, std::back_inserter(challenge.message),
                                   std::bit_xor<uint8_t>());
        }
    }
    challenge.answer = answer_from(witnesses);
    append(challenge.message, check_of(challenge.answer));
    ct::declassify(challenge.message.data(), challenge.message.size());  // It is sent.
    return challenge;
}

void Challenge::check(const Digest& from_receiver) const {
    if (message.empty() || !are_equal(answer, from_receiver)) {
        fail(Fault::rejected, "the receiver has not shown that it has its keys");
    }
}

Digest answer_challenge(const Terms& terms, ByteView challenge, ByteView keys,
                        std::span<const uint32_t> choices) {
    check_size("challenges", challenge.size(), challenge_bytes(terms));
    check_size("keys", keys.size(), key_bytes * terms.transfers);
    check_size("choices", choices.size(), terms.transfers);
    check_choices(terms, choices);
    SecretBytes witnesses;
    for (size_t i = 0; i < terms.transfers; ++i) {
        Secret<32> difference;
        for (size_t j = 1; j < terms.options; ++j, challenge = challenge.subspan(sizeof(Digest))) {
            ct::copy_if(ct::equal_mask(choices[i], j), difference.data(), challenge.data(), sizeof(Digest));
        }
        std::ranges::transform(witness_of(keys, i), difference, std::back_inserter(witnesses),
                               std::bit_xor<uint8_t>());
    }
    const Secret<32> answer = answer_from(witnesses);
    if (!are_equal(check_of(answer), challenge)) {
        fail(Fault::rejected,
             "the sender's challenge does not fit our keys; it cheats, or has another context");
    }
    Digest sent;
    std::ranges::copy(answer, sent.begin());
    return ct::declassified(sent);  // It is sent, and is the same whatever the choices.
}

}  // namespace lanewise::ot
