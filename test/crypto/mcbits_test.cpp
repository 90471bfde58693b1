// The engine on every back end against the reference, on codes small enough for it.
#include "base/dispatch.hpp"
#include "base/scratch.hpp"
#include "crypto/mcbits/kernels.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

namespace lanewise::test::mcbits_test {
namespace {

using mcbits::Kernels;
using mceliece::Code;
using reference::Bits;
using reference::Elements;

// Between them: one panel and several, every alignment of r and n, and a support with and without gaps.
constexpr std::array<Code, 7> small_codes = {{
    {12, 4096, 6, 12, {3, 2}},
    {12, 2048, 21, 11, {3, 1}},
    {12, 2690, 56, 12, {5, 2}},
    {13, 8192, 18, 1, {3}},
    {13, 4099, 29, 1, {2}},
    {11, 1744, 35, 1, {2}},
    {14, 16384, 15, 1, {1}},
}};

Bits word_with(size_t n, std::span<const uint16_t> positions) {
    Bits word(n);
    for (const uint16_t position : positions) {
        word[position] = 1;
    }
    return word;
}

/// Syndromes of words of every weight around t, with and without the position of the field element 0.
std::vector<Bytes> hard_syndromes(const Code& code, const reference::KeyPair& keys, Rng& rng) {
    const auto zero = static_cast<size_t>(std::ranges::find(keys.support(), 0) - keys.support().begin());
    std::vector<Bytes> syndromes;
    for (const size_t weight :
         {size_t{0}, size_t{1}, code.t - 2, code.t - 1, code.t, code.t + 1, code.n / 2}) {
        Elements positions = rng.permutation(code.n);
        syndromes.push_back(keys.encode(word_with(code.n, std::span(positions).first(weight))));
        if (zero < code.n) {
            std::iter_swap(positions.begin(), std::ranges::find(positions, zero));
            syndromes.push_back(keys.encode(word_with(code.n, std::span(positions).first(weight))));
        }
    }
    return syndromes;
}

/// Runs all four decoders, and returns how many of the syndromes decode.
size_t check_decoding(const Code& code, const reference::KeyPair& keys, const std::vector<Bytes>& syndromes) {
    const size_t count = syndromes.size();
    std::vector<std::optional<Bits>> wanted;
    Bytes joined;
    for (const Bytes& syndrome : syndromes) {
        wanted.push_back(keys.decode(syndrome));
        joined.insert(joined.end(), syndrome.begin(), syndrome.end());
    }
    const auto check = [&](size_t i, uint64_t mask, const mcbits::Word& error) {
        REQUIRE(mask == (wanted[i] ? ~uint64_t{0} : 0));
        if (wanted[i]) {
            REQUIRE(copy_of(ByteView(error.bytes, mcbits::word_bytes(code))) == reference::pack(*wanted[i]));
        }
    };
    const mcbits::SecretKeyLayout layout(code);
    const uint8_t* const g = &keys.secret_key()[layout.goppa];
    on_each_backend([&] {
        const auto& kernels = dispatch<Kernels>();
        Bytes scaling(mcbits::scaling_bytes(code));
        kernels.scaling(code, scaling.data(), g);
        const mcbits::DecodingKey key = {scaling.data(), &keys.secret_key()[layout.control]};
        const mcbits::DecodingKey copy = key;
        for (size_t i = 0; i < count; ++i) {
            mcbits::Word error{};
            check(i, kernels.decode(code, error, syndromes[i].data(), g, key.control), error);
            check(i, kernels.decode_prepared(code, error, syndromes[i].data(), key), error);
        }
        for (const mcbits::DecodingKey* const last : {&key, &copy}) {
            std::vector<const mcbits::DecodingKey*> lanes(count, &key);
            lanes.back() = last;
            const Scratch scratch(kernels.batch_scratch_bytes(code));
            std::ranges::fill(scratch.span(), 0xa5);
            std::vector<mcbits::Word> errors(count);
            std::vector<uint64_t> masks(count);
            kernels.decode_batch(code, {reinterpret_cast<uint8_t*>(errors.data()), sizeof errors[0]},
                                 masks.data(), {joined.data(), syndromes[0].size()}, lanes.data(), count,
                                 scratch.data());
            for (size_t i = 0; i < count; ++i) {
                check(i, masks[i], errors[i]);
            }
        }
    });
    return count - static_cast<size_t>(std::ranges::count(wanted, std::optional<Bits>()));
}

}  // namespace

TEST_CASE("keys, syndromes and verdicts agree with the specification", "[mcbits]") {
    Rng rng(1);
    for (const Code& code : small_codes) {
        for (const bool semi_systematic : {false, true}) {
            INFO("t = " << code.t << (semi_systematic ? "f" : ""));
            const mceliece::ParameterSet set = {"small", code, semi_systematic, false};
            const Bytes seed = rng.bytes(32);
            const reference::KeyPair keys(set, seed);
            const Elements positions = rng.permutation(code.n);
            on_each_backend([&] {
                Bytes public_key(set.public_key_bytes(), 0xff);
                Bytes secret_key(set.secret_key_bytes(), 0xff);
                mceliece::derive_keys(set, public_key, secret_key, ByteView(seed).first<32>());
                REQUIRE(secret_key == keys.secret_key());
                REQUIRE(sha256_hex(public_key) == sha256_hex(keys.public_key()));

                mcbits::Word error{};
                Bytes syndrome(set.ciphertext_bytes());
                REQUIRE(dispatch<Kernels>().place_errors(code, error, positions.data()));
                REQUIRE(dispatch<Kernels>().encode(code, syndrome.data(), public_key.data(), error));
                REQUIRE(syndrome == keys.encode(word_with(code.n, std::span(positions).first(code.t))));
            });
            CHECK(check_decoding(code, keys, hard_syndromes(code, keys, rng)) >= 1);
        }
    }
}

TEST_CASE("the short acceptance check equals the full one on random syndromes", "[mcbits]") {
    // With t = 3, one random syndrome in six decodes.
    const mceliece::ParameterSet set = {"tiny", {13, 8192, 3, 1, {1}}, true, false};
    Rng rng(2);
    const reference::KeyPair keys(set, rng.bytes(32));
    size_t accepted = 0;
    for (size_t round = 0; round < 2; ++round) {
        std::vector<Bytes> syndromes(200);
        for (Bytes& syndrome : syndromes) {
            syndrome = rng.bytes(5);
            syndrome.back() &= 0x7f;
        }
        accepted += check_decoding(set.code, keys, syndromes);
    }
    CHECK(accepted > 30);
    CHECK(accepted < 120);
}

TEST_CASE("control bits are the prescribed ones, for short cycles and for the longest", "[mcbits]") {
    Rng rng(3);
    for (const size_t m : {6U, 7U, 10U, 11U, 13U}) {
        Elements identity(pow2(m));
        std::iota(identity.begin(), identity.end(), 0);
        Elements rotation = identity;
        std::ranges::rotate(rotation, rotation.begin() + 1);
        for (const Elements& pi :
             {identity, rotation, Elements(identity.rbegin(), identity.rend()), rng.permutation(pow2(m))}) {
            const Bytes wanted = reference::pack(reference::control_bits(pi));
            on_each_backend([&] {
                const Scratch scratch(dispatch<Kernels>().scratch_bytes(small_codes[3]));
                Bytes control(wanted.size());
                dispatch<Kernels>().control_bits({m, 0, 0, 0, {}}, control.data(), pi.data(), scratch.data());
                REQUIRE(control == wanted);
            });
        }
    }
}

TEST_CASE("an element of a subfield has no minimal polynomial of full degree", "[mcbits]") {
    // Modulo y^18 + y^3 + 1, the powers of y^3 span a subfield of degree 6.
    const Code& code = small_codes[3];
    for (const size_t exponent : {0U, 3U, 1U}) {
        Elements beta(code.t);
        beta[exponent] = 1234;
        CHECK(reference::minimal_polynomial(code, beta).has_value() == (exponent == 1));
        on_each_backend([&] {
            Elements g(code.t);
            const auto* const words = reinterpret_cast<const uint8_t*>(beta.data());
            CHECK((dispatch<Kernels>().irreducible(code, g.data(), words) != 0) == (exponent == 1));
        });
    }
}

TEST_CASE("a repeat is found wherever it is", "[mcbits]") {
    Rng rng(4);
    const Code& code = mceliece::parameter_set("mceliece6960119").code;
    const Elements distinct = rng.permutation(code.n);
    on_each_backend([&] {
        const auto& kernels = dispatch<Kernels>();
        mcbits::Word error{};
        size_t missed = 0;
        for (size_t i = 0; i < code.t; ++i) {
            for (size_t j = 0; j < i; ++j) {
                Elements positions(distinct.begin(), distinct.begin() + 119);
                positions[i] = positions[j];
                missed += kernels.place_errors(code, error, positions.data()) ? 1U : 0U;
            }
        }
        CHECK(missed == 0);

        const Scratch scratch(kernels.scratch_bytes(code));
        Elements pi(pow2(code.m));
        std::vector<uint32_t> words(pi.size());
        std::iota(words.rbegin(), words.rend(), 0xffffffff - words.size() + 1);
        const auto* const bytes = reinterpret_cast<const uint8_t*>(words.data());
        CHECK(kernels.field_ordering(code, pi.data(), bytes, scratch.data()) != 0);
        for (size_t i = 1024; i < words.size(); i += 1024) {
            const uint32_t before = std::exchange(words[i], words[i - 1]);
            CHECK(kernels.field_ordering(code, pi.data(), bytes, scratch.data()) == 0);
            words[i] = before;
        }
    });
}

}  // namespace lanewise::test::mcbits_test
