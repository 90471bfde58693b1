// cli/test_cfs.py has a model of key generation and verification that shares no code with these.
#include "lanewise/cfs.hpp"

#include "base/dispatch.hpp"
#include "base/scratch.hpp"
#include "crypto/cfs/kernels.hpp"
#include "support/testing.hpp"

namespace lanewise::test::cfs_test {
namespace {

using cfs::Attempt;
using Positions = std::vector<uint32_t>;

struct Keys {
    const cfs::ParameterSet& set;
    cfs::SecretKeyLayout layout{set.code};
    Bytes public_key = Bytes(set.public_key_bytes());
    Bytes secret_key = Bytes(set.secret_key_bytes(), 0xff);

    Keys(std::string_view name, const RandomSource& random) : set(cfs::parameter_set(name)) {
        cfs::generate_keys(set, public_key, secret_key, random);
    }

    [[nodiscard]] uint32_t point(size_t position) const {
        uint32_t value = 0;
        for (size_t b = 0; b < set.code.m; ++b) {
            value |=
                (secret_key[layout.support + cfs::plane_offset(set.code.m, position, b)] >> position % 8 & 1U)
                << b;
        }
        return value;
    }

    [[nodiscard]] uint32_t position_of_zero() const {
        for (size_t first = 0;; first += 8) {
            unsigned any = 0;
            for (size_t b = 0; b < set.code.m; ++b) {
                any |= secret_key[layout.support + cfs::plane_offset(set.code.m, first, b)];
            }
            if (any != 0xff) {
                return static_cast<uint32_t>(first + trailing_zeros(~any));
            }
        }
    }

    [[nodiscard]] Bytes syndrome(const Positions& positions) const {
        const size_t r = set.code.m * set.code.t;
        const size_t width = public_key.size() / r;
        Bytes sum(r / 8);
        for (const size_t j : positions) {
            for (size_t i = 0; i < r; ++i) {
                const bool bit =
                    j < r ? i == j : (public_key[i * width + (j - r) / 8] >> (j - r) % 8 & 1) != 0;
                sum[i / 8] ^= static_cast<uint8_t>(bit ? 1 << i % 8 : 0);
            }
        }
        return sum;
    }

    /// One attempt, with the same two guesses in every lane.
    Attempt decode(Positions& found, ByteView sum, uint32_t first, uint32_t second) const {
        const auto& kernels = dispatch<cfs::Kernels>();
        Bytes guesses(cfs::sliced_bytes(set.code, cfs::chunk_size));
        for (size_t i = 0; i < guesses.size(); ++i) {
            guesses[i] = (first >> (8 * i / cfs::chunk_size) & 1) != 0 ? 0xff : 0;
        }
        const Scratch state(kernels.state_bytes(set.code));
        kernels.start(set.code, state.data(), &secret_key[layout.goppa], &secret_key[layout.support],
                      sum.data(), guesses.data());
        found.resize(set.code.t + 2);
        return kernels.attempt(set.code, state.data(), found.data(), second);
    }

    /// The first two errors are the guesses.
    void check_finds(Positions errors) const {
        Positions found;
        REQUIRE(decode(found, syndrome(errors), point(errors[0]), point(errors[1])) == Attempt::found);
        std::ranges::sort(errors);
        CHECK(found == errors);
    }

    [[nodiscard]] bool verifies(ByteView message, ByteView signature) const {
        return cfs::verify(set, cfs::Digest(message), signature, public_key);
    }
};

Positions random_errors(const cfs::ParameterSet& set, Rng& rng) {
    Positions errors(set.code.t + 2);
    std::ranges::generate(errors, [&] { return static_cast<uint32_t>(rng.below(set.code.n)); });
    return errors;
}

Positions numbers(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<uint32_t>(stream), {}};
}

}  // namespace

TEST_CASE("every back end, and every release, makes the same CFS keys and signatures", "[cfs]") {
    // A second signature of a message would reveal a light codeword, so these hashes must never change. The
    // toy's many signatures reach each of the rare reasons to pass over a guess.
    const auto check = [](std::string_view name, size_t messages, const std::string& frozen) {
        on_each_backend([&] {
            const Keys keys(name, replay(Bytes(32)));
            const cfs::Signer signer(keys.set, keys.secret_key);
            std::string transcript = sha256_hex(keys.public_key) + sha256_hex(keys.secret_key);
            for (size_t size = 0; size < messages; ++size) {
                const Bytes signature = signer.sign(cfs::Digest(Bytes(size)));
                REQUIRE(keys.verifies(Bytes(size), signature));
                transcript += as_text(signature);
            }
            CHECK(sha256_hex(as_bytes(transcript)) == frozen);
        });
    };
    check("cfs-12-6", 1500, "24c3ebe072b1c0bafe09073d616ebb1055cdc943f2a03a4dfc455c0cf44578ce");
    check("cfs-20-8", 2, "dd7da2de8f6d84c408e3fc8461eba643287c6b2fd34a1b8af76846721eec1bd1");
}

TEST_CASE("making a key and signing leave nothing on the stack", "[cfs]") {
    Rng rng(6);
    const Keys keys("cfs-20-8", rng.source());
    const cfs::Signer signer(keys.set, keys.secret_key);
    on_each_backend([&] { CHECK(leaves_stack_clean([&] { (void)signer.sign(cfs::Digest(Bytes())); })); });
    on_each_backend([&] { CHECK(leaves_stack_clean([&] { (void)Keys("cfs-12-6", rng.source()); })); });
}

TEST_CASE("the element 0 serves as either guess and as a root, and bad guesses are discarded",
          "[cfs][emulated]") {
    Rng rng(2);
    for (const auto* const name : {"cfs-12-6", "cfs-20-8"}) {
        Keys keys(name, rng.source());
        Positions errors = random_errors(keys.set, rng);
        errors[2] = keys.position_of_zero();
        errors[3] = 0;
        errors[4] = static_cast<uint32_t>(keys.set.code.n - 1);
        on_each_backend([&] {
            for (const size_t role : {0U, 1U, 2U}) {
                Positions turned = errors;
                std::swap(turned[2], turned[role]);
                keys.check_finds(turned);
            }
            // Each of these words would need a position twice, or has too few.
            Positions found;
            const Positions rest(errors.begin() + 2, errors.end());
            const auto attempt = [&](const Positions& word, size_t first, size_t second) {
                return keys.decode(found, keys.syndrome(word), keys.point(errors[first]),
                                   keys.point(errors[second]));
            };
            CHECK(attempt(rest, 0, 0) == Attempt::failed);
            CHECK(attempt({errors.begin() + 1, errors.end() - 1}, errors.size() - 1, 1) == Attempt::failed);
            CHECK(attempt({errors.begin() + 1, errors.end() - 1}, 1, errors.size() - 1) == Attempt::failed);
            CHECK(attempt({errors.begin(), errors.end() - 1}, 0, 1) == Attempt::failed);
        });
        Positions found;
        keys.secret_key[keys.layout.support + cfs::plane_offset(keys.set.code.m, errors[4], 0)] ^= 0x80;
        CHECK(keys.decode(found, keys.syndrome(errors), keys.point(errors[0]), keys.point(errors[1])) ==
              Attempt::faulty);
    }
}

TEST_CASE("both verifiers refuse any change", "[cfs]") {
    Rng rng(3);
    const Keys keys("cfs-12-6", rng.source());
    const cfs::Signer signer(keys.set, keys.secret_key);
    const cfs::Verifier verifier(keys.set, keys.public_key);
    const auto verdict = [&](ByteView message, ByteView signature) {
        const bool valid = verifier.verify(cfs::Digest(message), signature);
        REQUIRE(valid == keys.verifies(message, signature));
        return valid;
    };
    // One signature in three has a position in the identity matrix.
    for (size_t i = 0; i < 40; ++i) {
        const Bytes message = rng.bytes(i);
        CHECK(verdict(message, signer.sign(cfs::Digest(message))));
    }
    const Bytes message = rng.bytes(200000);
    MemorySource source(message);
    Bytes signature = signer.sign(cfs::Digest(source));
    CHECK(verdict(message, signature));
    CHECK(!verdict(ByteView(message).subspan(1), signature));
    CHECK(!verdict(message, ByteView(signature).first(35)));
    CHECK(!verdict(message, {}));
    signature = signer.sign(cfs::Digest(Bytes()));
    for (size_t bit = 0; bit < 8 * signature.size(); ++bit) {
        signature[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
        CHECK(!verdict({}, signature));
        signature[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
    }
    // Three bytes are two positions, so the sum is unchanged.
    std::rotate(signature.begin(), signature.begin() + 3, signature.begin() + 6);
    CHECK(!verdict({}, signature));
}

TEST_CASE("a damaged, later or foreign CFS key is refused", "[cfs]") {
    Rng rng(4);
    Keys keys("cfs-12-6", rng.source());
    const auto load = [&] { (void)cfs::Signer(keys.set, keys.secret_key); };
    for (size_t i = 0; i < keys.secret_key.size(); i += i < 200 ? 1 : 37) {
        keys.secret_key[i] ^= 2;
        CHECK(mentions(error_of(load), i < 24 ? "no secret key" : i == 24 ? "later format" : "damaged"));
        keys.secret_key[i] ^= 2;
    }
    const cfs::ParameterSet& large = cfs::parameter_set("cfs-20-8");
    CHECK(mentions(error_of([&] { (void)cfs::Signer(large, keys.secret_key); }), "2621584 bytes, not 6288"));
    CHECK(mentions(error_of([&] { (void)cfs::Verifier(large, keys.public_key); }),
                   "20968320 bytes, not 36216"));
    cfs::ParameterSet changed = keys.set;
    changed.code.t = 8;
    CHECK(mentions(error_of([&] { (void)cfs::Verifier(changed, keys.public_key); }), "no kernels"));
}

TEST_CASE("CFS: all known answers", "[vectors]") {
    Rng rng(5);
    for (const Json& group : vectors("mceliece/cfs.json")) {
        const Keys keys(group["set"].get<std::string>(), replay(field(group, "delta")));
        CHECK(sha256_hex(keys.public_key) == group["pk_sha256"].get<std::string>());
        CHECK(copy_of(ByteView(keys.secret_key).subspan(keys.layout.seed, 32)) ==
              field(group, "final_delta"));
        const cfs::Verifier verifier(keys.set, keys.public_key);
        for (const Json& record : group["signatures"]) {
            INFO(record["case"]);
            const Bytes message = field(record, "message");
            CHECK(keys.verifies(message, field(record, "signature")) == record["valid"].get<bool>());
            CHECK(verifier.verify(cfs::Digest(message), field(record, "signature")) ==
                  record["valid"].get<bool>());
        }
        // Two more errors, which are then guessed, leave the same syndrome to be decoded.
        for (const Json& record : group["decode"]) {
            Positions errors = random_errors(keys.set, rng);
            errors.resize(2);
            Bytes sum = keys.syndrome(errors);
            std::ranges::transform(sum, field(record, "syndrome"), sum.begin(), std::bit_xor());
            Positions found;
            const Attempt result = keys.decode(found, sum, keys.point(errors[0]), keys.point(errors[1]));
            REQUIRE(result == (record["positions"].is_null() ? Attempt::failed : Attempt::found));
            if (result == Attempt::found) {
                std::erase_if(found,
                              [&](uint32_t position) { return std::ranges::count(errors, position) != 0; });
                CHECK(found == numbers(record["positions"]));
            }
        }
    }
}

}  // namespace lanewise::test::cfs_test
