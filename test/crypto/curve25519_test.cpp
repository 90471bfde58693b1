// X25519 and Ed25519, by every design and back end, against libsodium and the public vectors.
#include <cfenv>

#include "base/append.hpp"
#include "base/dispatch.hpp"
#include "base/sodium.hpp"
#include "crypto/curve25519/challenge.hpp"
#include "crypto/curve25519/designs.hpp"
#include "crypto/curve25519/operations.hpp"
#include "crypto/curve25519/sum.hpp"
#include "io/text.hpp"
#include "support/testing.hpp"

namespace lanewise::curve25519::curve25519_test {
namespace {

using ed25519::Rule;
using ed25519::Verdict;
using test::copy_of;
using test::field;
using test::unhex;

x25519::KeyView key(ByteView bytes, size_t index = 0) {
    return bytes.subspan(32 * index).first<32>();
}

/// A result of zeros must be refused.
void check_x25519(const Bytes& scalars, const Bytes& points, const Bytes& wanted) {
    std::vector<size_t> refused;
    for (size_t i = 0; i < scalars.size() / 32; ++i) {
        if (copy_of(key(wanted, i)) == Bytes(32)) {
            refused.push_back(i);
        }
        for (const Design* const design : available_designs()) {
            CAPTURE(design->name, i);
            std::array<uint8_t, 32> out = {1};
            REQUIRE(x25519::multiply(*design, out, key(scalars, i), key(points, i)) ==
                    (std::ranges::count(refused, i) == 0));
            REQUIRE(std::ranges::equal(out, key(wanted, i)));
        }
    }
    test::on_each_backend([&] {
        Bytes out(wanted.size(), 1);
        REQUIRE(x25519::multiply_batch(out, scalars, points) == refused);
        REQUIRE(out == wanted);
    });
}

struct Signed {
    Bytes key, signature, message;
    bool exact, cofactored;

    [[nodiscard]] ed25519::SignedMessage view() const {
        return {ByteView(key).first<32>(), ByteView(signature).first<64>(), message};
    }
};

/// Returns the verdicts by libsodium's rule.
std::vector<Verdict> check_verdicts(const std::vector<Signed>& cases) {
    std::vector<ed25519::SignedMessage> items;
    std::ranges::transform(cases, std::back_inserter(items), &Signed::view);
    std::vector<Verdict> verdicts;
    for (const Rule rule : {Rule::cofactored, Rule::libsodium}) {
        verdicts.clear();
        for (const Signed& c : cases) {
            MemorySource message(c.message);
            verdicts.push_back(ed25519::verify(c.view().public_key, c.view().signature, message,
                                               ed25519::Scheme::pure, rule));
            CAPTURE(verdicts.size(), rule);
            REQUIRE((verdicts.back() == Verdict::valid) ==
                    (rule == Rule::libsodium ? c.exact : c.cofactored));
            for (const Design* const design : available_designs()) {
                CAPTURE(design->name);
                REQUIRE(ed25519::verify(*design, c.view(), rule) == verdicts.back());
            }
        }
        test::on_each_backend(
            [&] { REQUIRE(ed25519::verify_many(items, rule, test::Rng(1).source()) == verdicts); });
    }
    return verdicts;
}

Signed sodium_signed(ByteView seed, Bytes message) {
    require_sodium();
    Signed c = {Bytes(32), Bytes(64), std::move(message), true, true};
    std::array<uint8_t, 64> secret{};
    crypto_sign_seed_keypair(c.key.data(), secret.data(), seed.data());
    crypto_sign_detached(c.signature.data(), nullptr, c.message.data(), c.message.size(), secret.data());
    return c;
}

TEST_CASE("the known answers of RFC 7748 and RFC 8032", "[curve25519][smoke]") {
    check_x25519(unhex("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4"),
                 unhex("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c"),
                 unhex("c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552"));
    const ed25519::SecretKey signer(
        key(unhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60")));
    CHECK(copy_of(signer.public_key()) ==
          unhex("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"));
    const Bytes signature = copy_of(signer.sign(ByteView()));
    CHECK(signature == unhex("e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
                             "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b"));
    check_verdicts(std::vector<Signed>(4, {copy_of(signer.public_key()), signature, {}, true, true}));
}

TEST_CASE("RFC 7748's thousand rounds, in place and through the race of the designs", "[curve25519]") {
    test::on_each_backend([] {
        std::array<uint8_t, 32> k = {9};
        std::array<uint8_t, 32> u = {9};
        for (int round = 0; round < 1000; ++round) {
            REQUIRE(x25519::multiply(u, k, u));
            std::swap(k, u);
        }
        CHECK(copy_of(k) == unhex("684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"));
        CHECK(std::string(fastest_design().name) == "measured");
        if (active_backend() == Backend::avx512) {
            CHECK(fastest_design().base_multiple == available_designs().front()->base_multiple);
        }
        const auto has_won = [](const Design* design) { return design->ladder == fastest_design().ladder; };
        CHECK(std::ranges::any_of(available_designs(), has_won));
        const bool lacks_fma = active_backend() == Backend::avx2 && !has_fma();
        CHECK(lane_kernels().backend == (lacks_fma ? Backend::portable : active_backend()));
    });
}

TEST_CASE("X25519 agrees with libsodium, and a point of low order spoils no other", "[curve25519]") {
    require_sodium();
    constexpr size_t count = 267;
    test::Rng rng(25519);
    Bytes scalars = rng.bytes(32 * count);
    Bytes points = rng.bytes(32 * count);
    std::fill_n(scalars.begin(), 32, 0);
    std::fill_n(scalars.begin() + 32, 32, 0xff);
    const std::string ones(60, 'f');
    const std::string zeros(60, '0');
    const std::array<std::string, 9> special = {
        "00" + zeros + "00",
        "01" + zeros + "80",
        "ec" + ones + "7f",
        "ed" + ones + "7f",
        "ee" + ones + "ff",
        "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
        "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157",
        "ef" + ones + "7f",
        "ff" + ones + "ff"};
    for (size_t i = 0; i < special.size(); ++i) {
        std::ranges::copy(unhex(special.at(i)), &points[32 * (2 + 33 * i)]);
    }
    Bytes shared(scalars.size());
    Bytes public_keys(scalars.size());
    int failures = 0;
    for (size_t at = 0; at < scalars.size(); at += 32) {
        failures -= crypto_scalarmult(&shared[at], &scalars[at], &points[at]);
        crypto_scalarmult_base(&public_keys[at], &scalars[at]);
    }
    REQUIRE(failures == 7);
    check_x25519(scalars, points, shared);
    test::on_each_backend([&] {
        for (const size_t some : {0, 1, 3, 8, 9, 267}) {
            Bytes out(32 * some);
            x25519::public_key_batch(out, ByteView(scalars).first(out.size()));
            REQUIRE(out == copy_of(ByteView(public_keys).first(out.size())));
        }
        for (size_t i = 0; i < 20; ++i) {
            REQUIRE(std::ranges::equal(x25519::public_key(key(scalars, i)), key(public_keys, i)));
        }
    });
    CHECK(test::mentions(test::error_of([&] { (void)x25519::multiply_batch(shared, scalars, Bytes(32)); }),
                         "equal arrays"));
}

TEST_CASE("the program's rounding mode changes nothing, and is kept", "[curve25519]") {
    test::Rng rng(754);
    const Bytes scalars = rng.bytes(32 * 5);
    const Bytes points = rng.bytes(32 * 5);
    Bytes shared(scalars.size());
    REQUIRE(x25519::multiply_batch(shared, scalars, points).empty());
    const std::vector<Signed> signatures(5, sodium_signed(scalars, points));
    for (const int mode : {FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST}) {
        std::fesetround(mode);
        check_x25519(scalars, points, shared);
        check_verdicts(signatures);
        const volatile double tiny = 0x1p-60;
        CHECK((1 + tiny > 1) == (mode == FE_UPWARD));
    }
}

TEST_CASE("Ed25519 signs and converts as libsodium does", "[curve25519]") {
    test::Rng rng(8032);
    const Bytes seeds = rng.bytes(32 * 11);
    test::on_each_backend([&] {
        Bytes public_keys(seeds.size());
        ed25519::public_key_batch(public_keys, seeds);
        for (size_t i = 0; i < seeds.size() / 32; ++i) {
            const Signed wanted = sodium_signed(key(seeds, i), rng.bytes(i == 10 ? 200'000 : 23 * i));
            const ed25519::SecretKey signer(key(seeds, i));
            REQUIRE(
                (copy_of(signer.public_key()) == wanted.key && copy_of(key(public_keys, i)) == wanted.key));
            REQUIRE(copy_of(signer.sign(wanted.message)) == wanted.signature);
            std::optional<MemorySource> source;
            REQUIRE(copy_of(signer.sign([&]() -> Source& { return source.emplace(wanted.message); })) ==
                    wanted.signature);

            const auto secret = concatenate<Bytes>({key(seeds, i), wanted.key});
            ed25519::Signature prehashed{};
            crypto_sign_state state;
            crypto_sign_init(&state);
            crypto_sign_update(&state, wanted.message.data(), wanted.message.size());
            crypto_sign_final_create(&state, prehashed.data(), nullptr, secret.data());
            REQUIRE(signer.sign_prehashed(source.emplace(wanted.message)) == prehashed);
            for (const auto scheme : {ed25519::Scheme::pure, ed25519::Scheme::prehashed}) {
                REQUIRE(
                    ed25519::verify(signer.public_key(), prehashed, source.emplace(wanted.message), scheme) ==
                    (scheme == ed25519::Scheme::pure ? Verdict::mismatch : Verdict::valid));
            }

            Bytes converted(32);
            crypto_sign_ed25519_sk_to_curve25519(converted.data(), secret.data());
            REQUIRE(copy_of(signer.to_x25519()) == converted);
            REQUIRE(crypto_sign_ed25519_pk_to_curve25519(converted.data(), wanted.key.data()) == 0);
            REQUIRE(copy_of(ed25519::to_x25519(signer.public_key())) == converted);
        }
    });
}

TEST_CASE("a message that changes between its readings is not signed", "[curve25519]") {
    const ed25519::SecretKey signer(key(Bytes(32)));
    for (const bool grows : {false, true}) {
        Bytes message(100'000);
        std::optional<MemorySource> source;
        const auto from_start = [&]() -> Source& {
            grows ? message.push_back(0) : (void)++message[70'000];
            return source.emplace(message);
        };
        CHECK(test::mentions(test::error_of([&] { (void)signer.sign(from_start); }), "changed"));
    }
}

TEST_CASE("operations on secrets keep to their stack, and leave nothing on it", "[curve25519]") {
    // A scalar or seed, and then whatever secret comes out.
    Bytes secrets = test::Rng(64).bytes(64);
    const auto in = ByteView(secrets).first<32>();
    const auto out = ByteSpan(secrets).last<32>();
    x25519::PublicKey point = {9};
    const ed25519::SecretKey signer(in);
    Secret<32> converted;
    test::on_each_backend([&] {
        std::vector<std::function<void()>> operations = {
            [&] { (void)x25519::multiply_batch(out, in, point); },
            [&] { x25519::public_key_batch(point, in); },
            [&] { ed25519::public_key_batch(point, in); },
            [&] { (void)ed25519::SecretKey(in).sign(point); },
        };
        for (const Design* const design : available_designs()) {
            operations.emplace_back([&, design] { (void)x25519::multiply(*design, out, in, point); });
            operations.emplace_back([&, design] { point = x25519::public_key(*design, in); });
        }
        for (size_t i = 0; i < operations.size(); ++i) {
            CAPTURE(i);
            CHECK(test::footprint_of(operations[i]).stack < 64 << 10);
            CHECK(test::leaves_stack_clean(operations[i]));
            CHECK(!test::leaves_on_stack(operations[i], secrets));
        }
        CHECK(!test::leaves_on_stack([&] { converted = signer.to_x25519(); }, converted));
    });
}

/// Signs with the key aB + iT and the nonce point rB + jT, for a T of order 8.
Signed with_torsion(const Number& a, uint64_t i, const Number& r, uint64_t j, Bytes message) {
    const Point torsion =
        decode_vartime(unhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05").data())
            .point;
    const auto point = [&](const Number& scalar, uint64_t times) {
        Sum sum(1);
        sum.add_base(scalar);
        sum.add(torsion, {{times}}, false);
        return copy_of(encode(sum.total_vartime(Design::portable)));
    };
    Signed c = {point(a, i), point(r, j), std::move(message), false, true};
    const Number k = ed25519::ScalarHash(ed25519::Scheme::pure, {c.signature, c.key, c.message}).scalar();
    append(c.signature, std::bit_cast<Encoding>(multiply_add(k, a, r)));
    return c;
}

TEST_CASE("verdicts are libsodium's, on points of every order and on damaged signatures", "[curve25519]") {
    test::Rng rng(215);
    const auto scalar = [&] { return reduce(ByteView(rng.bytes(64)).first<64>()); };
    std::vector<Signed> cases;
    cases.reserve(256);
    for (uint64_t n = 0; n < 64 * 4; ++n) {
        cases.push_back(with_torsion(n / 64 == 2 ? Number() : scalar(), n % 8,
                                     n / 64 == 3 ? Number() : scalar(), n / 8 % 8, rng.bytes(n % 5)));
    }
    const Bytes seed = rng.bytes(32);
    for (size_t n = 0; n < 60; ++n) {
        Signed& c = cases.emplace_back(sodium_signed(seed, rng.bytes(1 + n)));
        Bytes& part = n % 4 == 1 ? c.key : n % 4 == 2 ? c.signature : c.message;
        part[rng.below(part.size())] ^= static_cast<uint8_t>(n % 4 == 0 ? 0 : pow2(rng.below(8)));
        c.cofactored = n % 4 == 0;
    }
    Signed& unreduced = cases.emplace_back(sodium_signed(seed, {}));
    sodium_add(&unreduced.signature[32], std::bit_cast<Encoding>(group_order).data(), 32);
    unreduced.cofactored = false;
    // The identity as p + 1, and with the sign of its x = 0 set.
    for (const std::string& identity :
         {"ee" + std::string(60, 'f') + "7f", "01" + std::string(60, '0') + "80"}) {
        cases.push_back({unhex(identity), unhex("01" + std::string(126, '0')), {}, false, true});
        Signed& c = cases.emplace_back(with_torsion({{5}}, 0, {}, 0, {}));
        const Number k = ed25519::ScalarHash(ed25519::Scheme::pure, {unhex(identity), c.key}).scalar();
        c.signature =
            concatenate<Bytes>({unhex(identity), std::bit_cast<Encoding>(multiply_add(k, {{5}}, {}))});
    }
    for (Signed& c : cases) {
        c.exact = crypto_sign_verify_detached(c.signature.data(), c.message.data(), c.message.size(),
                                              c.key.data()) == 0;
    }
    const std::vector<Verdict> verdicts = check_verdicts(cases);
    CHECK(std::count(verdicts.begin() + 1, verdicts.begin() + 128, Verdict::valid) >= 8);
    CHECK((verdicts[128] == Verdict::key_low_order && verdicts[192] == Verdict::r_low_order));
    CHECK(std::vector(verdicts.end() - 5, verdicts.end()) ==
          std::vector{Verdict::s_not_reduced, Verdict::key_not_canonical, Verdict::r_not_canonical,
                      Verdict::key_not_canonical, Verdict::r_not_canonical});
    CHECK((std::ranges::count(verdicts, Verdict::key_off_curve) > 0 &&
           std::ranges::count(verdicts, Verdict::r_off_curve) > 0));
    CHECK(test::mentions(test::error_of([&] { (void)ed25519::to_x25519(key(cases[1].key)); }),
                         "not a multiple"));
    CHECK(
        test::mentions(test::error_of([&] { (void)ed25519::to_x25519(key(cases[129].key)); }), "low order"));
}

TEST_CASE("errors that cancel in a plain sum do not pass the random one", "[curve25519]") {
    test::Rng rng(128);
    std::vector<Signed> cases;
    cases.reserve(8);
    for (size_t i = 0; i < 8; ++i) {
        cases.push_back(sodium_signed(rng.bytes(32), {}));
    }
    const Encoding one = {1};
    sodium_add(&cases[2].signature[32], one.data(), 32);
    sodium_sub(&cases[5].signature[32], one.data(), 32);
    cases[2].exact = cases[2].cofactored = cases[5].exact = cases[5].cofactored = false;
    check_verdicts(cases);

    // With equal weights they do pass. That shows that the sum is what decides.
    std::vector<ed25519::SignedMessage> items;
    std::ranges::transform(cases, std::back_inserter(items), &Signed::view);
    CHECK(ed25519::verify_many(items, Rule::cofactored, [](ByteSpan out) { std::ranges::fill(out, 0xa7); }) ==
          std::vector(8, Verdict::valid));
}

TEST_CASE("the public vectors of X25519", "[vectors]") {
    Bytes scalars;
    Bytes points;
    Bytes shared;
    for (const test::Json& list :
         {test::vectors("curve25519/x25519.json"), test::vectors("curve25519/rfc7748.json")["function"]}) {
        for (const test::Json& c : list) {
            append(scalars, field(c, "scalar"));
            append(points, field(c, "u"));
            append(shared, field(c, "out"));
        }
    }
    REQUIRE(shared.size() == 32 * 204);
    check_x25519(scalars, points, shared);
}

TEST_CASE("the public vectors of Ed25519", "[vectors]") {
    std::vector<Signed> cases;
    for (const test::Json& c : test::vectors("curve25519/ed25519-verify-rules.json")) {
        cases.push_back({field(c, "pk"), field(c, "sig"), field(c, "msg"), c["libsodium"], c["cofactored"]});
    }
    const Bytes file = test::read_file(test::vector_path("curve25519/sign.input"));
    for (io::Lines lines(file); lines.next();) {
        const std::string_view line = lines.text();
        const size_t end = line.find(':', 194);
        const Signed& c =
            cases.emplace_back(Signed{unhex(line.substr(129, 64)), unhex(line.substr(end + 1, 128)),
                                      unhex(line.substr(194, end - 194)), true, true});
        REQUIRE(copy_of(ed25519::SecretKey(key(unhex(line.substr(0, 64)))).sign(c.message)) == c.signature);
    }
    REQUIRE(cases.size() == 40 + 188);
    check_verdicts(cases);

    for (const test::Json& c : test::vectors("curve25519/rfc8032.json")) {
        const ed25519::SecretKey signer(key(field(c, "seed")));
        const Bytes message = field(c, "msg");
        MemorySource source(message);
        CHECK(copy_of(c["scheme"] == "Ed25519" ? signer.sign(message) : signer.sign_prehashed(source)) ==
              field(c, "sig"));
    }
    for (const test::Json& c : test::vectors("curve25519/ed25519ph-and-conversion.json")) {
        const ed25519::SecretKey signer(key(field(c, "seed")));
        const Bytes message = field(c, "msg");
        MemorySource source(message);
        CHECK(copy_of(signer.sign_prehashed(source)) == field(c, "sig_ph"));
        CHECK(copy_of(signer.to_x25519()) == field(c, "x25519_sk"));
        CHECK(copy_of(ed25519::to_x25519(signer.public_key())) == field(c, "x25519_pk"));
    }
}

}  // namespace
}  // namespace lanewise::curve25519::curve25519_test
