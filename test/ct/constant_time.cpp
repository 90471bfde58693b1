// Runs every operation on secrets under Valgrind, with the secrets poisoned, so that memcheck reports any
// branch or address that depends on one. All that system_random gives is poisoned, and so is all that follows
// from it until the library declassifies it.
#include <fmt/core.h>
#include <valgrind/memcheck.h>

#include "base/append.hpp"
#include "base/ct.hpp"
#include "crypto/aes/openssl_enc.hpp"
#include "crypto/age/hybrid.hpp"
#include "crypto/age/native_keys.hpp"
#include "crypto/cfs/profile.hpp"
#include "crypto/curve25519/designs.hpp"
#include "crypto/curve25519/key_files.hpp"
#include "crypto/curve25519/operations.hpp"
#include "crypto/ecdh/key_files.hpp"
#include "crypto/pairing/evaluate.hpp"
#include "ct/single_step.hpp"
#include "ct/timing.hpp"
#include "curves/standard.hpp"
#include "io/base64.hpp"
#include "io/bech32.hpp"
#include "io/hex.hpp"
#include "io/pem.hpp"
#include "lanewise/auth256.hpp"
#include "lanewise/bike.hpp"
#include "lanewise/cfs.hpp"
#include "lanewise/error.hpp"
#include "lanewise/mcbits_paper.hpp"
#include "lanewise/mlkem.hpp"
#include "lanewise/ot.hpp"
#include "lanewise/qcbits.hpp"
#include "support/engines.hpp"

namespace lanewise {
namespace {

/// The results must be right, and must still be poisoned: otherwise nothing has been checked.
void expect_secrets(ByteView a, ByteView b, bool equal) {
    Bytes undefined(a.size());
    (void)VALGRIND_GET_VBITS(a.data(), undefined.data(), a.size());
    if (std::ranges::count(undefined, 0) == std::ssize(a)) {
        throw std::logic_error("a secret has lost its poison");
    }
    if (a.size() != b.size() ||
        (ct::declassified(ct::equal_mask(a.data(), b.data(), a.size())) != 0) != equal) {
        throw std::logic_error("a result is wrong");
    }
}

SecretBytes secret_bytes(size_t size) {
    SecretBytes bytes(size);
    system_random(bytes);
    return bytes;
}

struct McelieceKeys {
    Bytes public_key;
    SecretBytes secret_key;

    explicit McelieceKeys(const mceliece::ParameterSet& set)
        : public_key(set.public_key_bytes()), secret_key(set.secret_key_bytes()) {
        mceliece::generate_keys(set, public_key, secret_key);
        ct::poison(secret_key.data(), secret_key.size());
    }
};

/// The first ciphertext is damaged. 100 of them go through the lanes, and 3 one at a time.
void run_batch(const mceliece::PreparedKey& key, const McelieceKeys& keys, size_t count) {
    const mceliece::ParameterSet& set = key.set();
    SecretBytes sent(32 * count);
    Bytes ciphertexts(set.ciphertext_bytes() * count);
    mceliece::encapsulate_batch(set, sent, ciphertexts, keys.public_key);
    ciphertexts[0] ^= 1;
    const mceliece::PreparedKey other(set, keys.secret_key);
    for (const mceliece::PreparedKey* const last : {&key, &other}) {
        std::vector<const mceliece::PreparedKey*> lanes(count, &key);
        lanes.back() = last;
        SecretBytes received(sent.size());
        (void)mceliece::decapsulate_batch(received, ciphertexts, lanes);
        expect_secrets(ByteView(received).first(32), ByteView(sent).first(32), false);
        expect_secrets(ByteView(received).subspan(32), ByteView(sent).subspan(32), true);
    }
}

void run_mceliece(const mceliece::ParameterSet& set) {
    const McelieceKeys keys(set);
    const mceliece::PreparedKey prepared(set, keys.secret_key);
    Bytes ciphertext(set.ciphertext_bytes());
    const mceliece::SharedSecret sent = mceliece::encapsulate(set, ciphertext, keys.public_key);
    for (const bool whole : {true, false}) {
        expect_secrets(mceliece::decapsulate(set, ciphertext, keys.secret_key), sent, whole);
        expect_secrets(mceliece::decapsulate(ciphertext, prepared), sent, whole);
        ciphertext[0] ^= 1;
    }
    run_batch(prepared, keys, 3);
    if (set.plaintext_confirmation) {
        run_batch(prepared, keys, 100);
    }
}

template <class Action>
void expect_rejection(Action action) {
    try {
        action();
    } catch (const Error& error) {
        if (error.fault() == Fault::rejected) {
            return;
        }
    }
    throw std::logic_error("damaged data was not rejected");
}

void run_paper(const mceliece::ParameterSet& set) {
    const McelieceKeys keys(set);
    const SecretBytes message = secret_bytes(1000);
    Bytes sealed(mcbits_paper::overhead_bytes(set) + message.size());
    SecretBytes opened(message.size());
    mcbits_paper::seal(set, sealed, message, keys.public_key);
    mcbits_paper::open(set, opened, sealed, keys.secret_key);
    expect_secrets(opened, message, true);
    sealed[16] ^= 1;
    expect_rejection([&] { mcbits_paper::open(set, opened, sealed, keys.secret_key); });
    run_batch(mceliece::PreparedKey(set, keys.secret_key), keys, 100);
}

void run_cfs(const cfs::ParameterSet& set) {
    Bytes public_key(set.public_key_bytes());
    SecretBytes secret_key(set.secret_key_bytes());
    cfs::generate_keys(set, public_key, secret_key);
    const ByteView secret = ByteView(secret_key).subspan(cfs::SecretKeyLayout(set.code).seed);
    expect_secrets(secret, secret, true);
    ct::poison(secret.data(), secret.size());
    const cfs::Digest digest(as_bytes(set.name));
    if (!cfs::verify(set, digest, cfs::Signer(set, secret_key).sign(digest), public_key)) {
        throw std::logic_error("a signature is wrong");
    }
}

void run_bike(const bike::ParameterSet& set) {
    Bytes public_key(set.public_key_bytes());
    SecretBytes secret_key(set.secret_key_bytes());
    Bytes ciphertext(set.ciphertext_bytes());
    bike::generate_keys(set, public_key, secret_key);
    ct::poison(secret_key.data(), secret_key.size());
    const bike::SharedSecret sent = bike::encapsulate(set, ciphertext, public_key);
    expect_secrets(bike::decapsulate(set, ciphertext, secret_key), sent, true);
    ciphertext[0] ^= 1;
    expect_secrets(bike::decapsulate(set, ciphertext, secret_key), sent, false);

    SecretBytes all_sent(2 * bike::shared_secret_bytes);
    SecretBytes received(all_sent.size());
    Bytes ciphertexts(2 * ciphertext.size());
    bike::encapsulate_batch(set, all_sent, ciphertexts, public_key);
    (void)bike::decapsulate_batch(received, ciphertexts, bike::PreparedKey(set, secret_key));
    expect_secrets(received, all_sent, true);
}

void run_qcbits() {
    Bytes public_key(qcbits80::public_key_bytes);
    SecretBytes secret_key(qcbits80::secret_key_bytes);
    qcbits80::generate_keys(public_key, secret_key);
    ct::poison(secret_key.data(), secret_key.size());
    const SecretBytes message = secret_bytes(1000);
    Bytes sealed(qcbits80::overhead_bytes + message.size());
    SecretBytes opened(message.size());
    qcbits80::seal(sealed, message, public_key);
    qcbits80::open(opened, sealed, secret_key);
    expect_secrets(opened, message, true);
    sealed[0] ^= 1;
    expect_rejection([&] { qcbits80::open(opened, sealed, secret_key); });
}

void run_mlkem() {
    const SecretBytes seed = secret_bytes(mlkem768::seed_bytes);
    const mlkem768::SecretKey key(ByteView(seed).first<mlkem768::seed_bytes>());
    std::array<uint8_t, mlkem768::ciphertext_bytes> ciphertext{};
    const mlkem768::SharedSecret sent = mlkem768::encapsulate(ciphertext, key.public_key());
    expect_secrets(key.decapsulate(ciphertext), sent, true);
    ciphertext[0] ^= 1;
    expect_secrets(key.decapsulate(ciphertext), sent, false);
}

void run_file(const age::IdentityPtr& identity) {
    const SecretBytes plaintext = secret_bytes(65536 + 3333);
    MemorySource source(plaintext);
    MemorySink file;
    age::encrypt(file, source, std::array{identity->recipient()}, {.armor = true});
    MemorySource sealed(file.bytes());
    MemorySink opened;
    age::decrypt(opened, sealed, std::array{identity});
    expect_secrets(opened.bytes(), plaintext, true);

    SecretBytes damaged = file.bytes();
    uint8_t& symbol = damaged[damaged.size() / 65 * 65 - 200];
    symbol = symbol == 'A' ? 'B' : 'A';
    MemorySource forged(damaged);
    expect_rejection([&] { age::decrypt(opened, forged, std::array{identity}); });
}

/// Finding the line of a key file is not covered: it branches on which characters are line ends.
age::IdentityPtr hybrid_key(const age::Family& family, std::string_view set) {
    const age::KeyPair pair = age::generate_key(set);
    const size_t comments = fmt::format("# type: {}\n# recipient: {}\n", age::suite_named(set).stanza_type(),
                                        pair.recipient->name())
                                .size();
    const std::string_view line =
        as_text(pair.secret_file).substr(comments, pair.secret_file.size() - comments - 1);
    return age::hybrid_identity(family, io::from_bech32(family.identity_prefix, line));
}

void run_encodings() {
    const SecretBytes secret = secret_bytes(32);
    const SecretBytes base64 = io::to_base64(secret, io::Padding::none);
    expect_secrets(io::from_base64(as_text(base64), io::Padding::none).value_or(SecretBytes(1)), secret,
                   true);
    expect_secrets(io::from_hex(io::to_hex(secret)).value_or(SecretBytes(1)), secret, true);
    expect_secrets(io::from_bech32("KEY-1", as_text(io::to_bech32("KEY-1", secret))), secret, true);
}

/// Each length of number is used, and one curve has a cofactor.
void run_ecdh() {
    for (const char* const name : {"secp112r2", "P-384", "P-521"}) {
        const ecdh::Domain domain(curves::trusted_group(curves::standard_curve(name)));
        const SecretBytes a = domain.generate_scalar();
        const SecretBytes b = domain.generate_scalar();
        const Bytes a_point = domain.public_point(a);
        expect_secrets(domain.derive(a, domain.public_point(b)), domain.derive(b, a_point), true);

        // Base64 mixes the scalar with the lengths beside it, so the key is read back as DER.
        const SecretBytes text = ecdh::write_private_key({domain, a, a_point});
        ct::declassify(text.data(), text.size());
        const SecretBytes der = io::read_pem(text, "key").at(0).der;
        ct::poison(&der[der[1] == 0x82 ? 9 : 8], a.size());
        expect_secrets(ecdh::read_private_key(der, "key").scalar, a, true);
    }
    for (const size_t bits : {607U, 1279U}) {
        const curves::Equation large = {arith::power_of_two(bits) - 1, 0, 3};
        SecretBytes product(2 * ceil_div(bits, 8));
        large.multiply_secret(product, secret_bytes(2), {1, 2});
        expect_secrets(product, product, true);
    }
    (void)ecdh::commitment(ecdh::Role::a, {}, ecdh::Share(secret_bytes(ecdh::share_bytes)));
}

/// The sizes reach the tails, the fused loops and counter caching. The longer nonce makes the counter secret.
void run_aes(const aes::Engine& engine, size_t key_bytes) {
    const SecretBytes key = secret_bytes(key_bytes);
    const aes::Ctr ctr(key, engine);
    const aes::Gcm gcm(key, engine, 16);
    for (const size_t size : {37, 9999}) {
        const SecretBytes text = secret_bytes(size);
        SecretBytes copy = text;
        ctr.apply(copy, std::array<uint8_t, 16>{}, copy, 5);
        expect_secrets(copy, text, false);
        for (const Bytes& nonce : {Bytes(12), Bytes(17)}) {
            Bytes sealed(size + 16);
            gcm.seal(sealed, nonce, text, text);
            const bool opened = gcm.open(copy, nonce, text, sealed);
            expect_secrets(copy, text, true);
            sealed.back() ^= 1;
            if (!opened || gcm.open(copy, nonce, text, sealed)) {
                throw std::logic_error("a verdict of GCM is wrong");
            }
        }
    }
}

void run_aes() {
    std::vector<const aes::Engine*> engines = test::all_engines();
    std::erase(engines, &aes::Engine::table);
    for (const aes::Engine* engine : engines) {
        for (const size_t key_bytes : {16, 24, 32}) {
            run_aes(*engine, key_bytes);
        }
    }
    const auto derive = [passphrase = secret_bytes(9)] {
        return aes::openssl_enc::derive(passphrase, Bytes(8), 3, 32).key;
    };
    expect_secrets(derive(), derive(), true);
}

void run_auth256() {
    using auth256::Mac;
    const SecretBytes message = secret_bytes(300'000);
    const SecretBytes key = secret_bytes(65536);
    const auth256::KeyView short_key(key.data(), auth256::key_bytes);
    const auto check = [](const std::function<Mac()>& begin, ByteView text) {
        const auth256::Tag tag = begin().update(text).finish();
        if (!begin().update(text).verify(tag) || begin().update(text.subspan(1)).verify(tag)) {
            throw std::logic_error("a verdict of Auth256 is wrong");
        }
    };
    check([&] { return Mac::file(auth256::FileKey(short_key)); }, message);
    check([&] { return Mac::wegman_carter(short_key, {}); }, message);
    for (const size_t layout : {1, 3, 8, 256, 300}) {
        std::optional<MemorySource> source;
        check([&] { return Mac::raw(source.emplace(key), layout, short_key); },
              ByteView(message).first(20'000));
    }
}

/// Valgrind runs the instructions of ADX, but hides them from CPUID.
std::vector<const curve25519::Design*> designs_to_check() {
    std::vector<const curve25519::Design*> designs = curve25519::available_designs();
#ifdef __x86_64__
    if (active_backend() == Backend::avx2) {
        designs.back() = &curve25519::Design::avx2_mulx;  // In the place of the portable one.
    }
#endif
    if (curve25519::lane_kernels().backend != active_backend()) {
        throw std::logic_error("the lanes of Curve25519 are not the back end's");
    }
    return designs;
}

void run_curve25519() {
    const SecretBytes secrets = secret_bytes(64);
    const auto a = ByteView(secrets).first<32>();
    const auto b = ByteView(secrets).last<32>();
    Bytes points(64);
    x25519::public_key_batch(points, secrets);
    std::rotate(points.begin(), points.begin() + 32, points.end());
    SecretBytes shared(64);
    (void)x25519::multiply_batch(shared, secrets, points);
    for (const curve25519::Design* const design : designs_to_check()) {
        Secret<32> alone;
        (void)x25519::multiply(*design, alone.span(), a, x25519::public_key(*design, b));
        expect_secrets(alone, ByteView(shared).last(32), true);
    }

    ed25519::public_key_batch(points, secrets);
    const ed25519::SecretKey signer(a);
    const SecretBytes message = secret_bytes(300);
    std::optional<MemorySource> source;
    if (signer.sign(message) != signer.sign([&]() -> Source& { return source.emplace(message); }) ||
        signer.sign(message) == signer.sign_prehashed(source.emplace(message))) {
        throw std::logic_error("a signature is wrong");
    }
    using curve25519::KeyFormat;
    const curve25519::Key key = {curve25519::KeyType::x25519, curve25519::KeyHalf::private_key,
                                 signer.to_x25519()};
    expect_secrets(curve25519::read_key(write_key(key, KeyFormat::der), "key", {}).bytes, key.bytes, true);
    expect_secrets(write_key(key, KeyFormat::pem), write_key(key, KeyFormat::pem), true);
    expect_secrets(write_key(key, KeyFormat::hex), write_key(key, KeyFormat::hex), true);
}

void run_ot() {
    const ot::Terms terms = {.options = 3, .transfers = 2, .uniform = true, .confirmed = true};
    ot::Sender sender(terms);
    ot::Receiver receiver(sender.hello());
    std::array<uint32_t, 2> choices = {2, 0};
    ct::poison(choices.data(), sizeof choices);
    Bytes points(64);
    SecretBytes chosen(64);
    SecretBytes offered(3 * 64);
    receiver.choose(points, chosen, choices);
    sender.begin(receiver.nonce());
    sender.derive_keys(offered, points);
    ot::mix_in_coin(chosen, sender.coin());
    ot::mix_in_coin(offered, sender.coin());
    const ot::Challenge challenge = ot::make_challenge(terms, offered);
    challenge.check(ot::answer_challenge(terms, challenge.message, chosen, choices));

    const SecretBytes text = secret_bytes(500);
    const ot::Terms for_messages = {ot::Mode::chosen, 3, 1, 600};
    const ot::Message message = {
        text.size(), [&](uint64_t /*offset*/, ByteSpan out) { std::ranges::copy(text, out.begin()); }};
    MemorySink wire;
    ot::seal_messages(wire, for_messages, ByteView(offered).first(96), std::array{message, message, message});
    MemorySource from_sender(wire.bytes());
    MemorySink sealed;
    ot::select_message(sealed, from_sender, for_messages, choices[0]);
    MemorySource kept(sealed.bytes());
    MemorySink opened;
    ot::open_message(opened, kept, for_messages, ByteView(chosen).first<32>());
    expect_secrets(opened.bytes(), text, true);
}

/// The curve is only data to the kernels, and this one has the most of them.
void run_pairing() {
    using namespace pairing;
    const Curve curve = Curve::bn256;
    const SecretBytes secret = secret_bytes(32);
    const ScalarView k(secret.data(), 32);
    const G1 p = multiply(G1::generator(curve), k);
    const G2 q = multiply(G2::generator(curve), k);
    const Gt e = pair(p, q);
    Product product(curve);
    product.add(p + p + -p, PreparedG2(G2(curve, multiply(q + q + -q, k).bytes())));
    expect_secrets((product.value() * inverse(e) * e).bytes(), power(Gt(curve, e.bytes()), k).bytes(), true);

    for (const bn::Engine& engine : bn::available_engines(curve)) {
        const auto expect = [&](Operation operation, ByteView first, ByteView second, ByteView wanted,
                                Exponent exponent) {
            const auto input = concatenate<SecretBytes>({first, second});
            const std::vector<ByteView> inputs(engine.batch->lanes + 1, input);
            for (const Answer& answer : evaluate(engine, operation, inputs, exponent)) {
                expect_secrets(answer.bytes, wanted, exponent == Exponent::exact);
            }
        };
        expect(Operation::pair, p.bytes(), q.bytes(), e.bytes(), Exponent::exact);
        expect(Operation::pair, p.bytes(), q.bytes(), e.bytes(), Exponent::mcl);
        expect(Operation::g1_mul, p.bytes(), k, multiply(p, k).bytes(), Exponent::exact);
        expect(Operation::g2_mul, q.bytes(), k, multiply(q, k).bytes(), Exponent::exact);
    }
}

void run_all() {
    run_curve25519();
    run_ot();
    run_pairing();
    run_aes();
    run_auth256();
    run_ecdh();
    std::ranges::for_each(bike::parameter_sets(), run_bike);
    run_qcbits();
    // Both fields, both kinds of key generation, confirmation, padding, and a support with and without gaps.
    for (const auto* const name :
         {"mceliece348864pc", "mceliece460896f", "mceliece6960119pcf", "mceliece8192128f"}) {
        run_mceliece(mceliece::parameter_set(name));
    }
    // The other two fields.
    run_paper(mcbits_paper::parameter_set("mcbits-11-1744-35"));
    run_paper(mcbits_paper::parameter_set("mcbits-14-16384-15"));
    std::ranges::for_each(cfs::parameter_sets(), run_cfs);
    run_mlkem();
    run_encodings();
    run_file(age::x25519_identity(secret_bytes(32)));
    run_file(age::xwing_identity(secret_bytes(32)));
    run_file(hybrid_key(age::mcbits_family, "mceliece348864"));
    run_file(hybrid_key(age::qcbits_family, "bikel1"));
}

/// The control: a table look-up, a branch on a secret and the table-based AES, each of which must be
/// reported.
bool leaks_are_caught() {
    static std::array<volatile uint8_t, 256> table{};
    const SecretBytes secret = secret_bytes(2);
    table[0] = table[secret[0]];
    const unsigned after_look_up = VALGRIND_COUNT_ERRORS;
    if (secret[1] < 128) {
        table[1] = 1;
    }
    const unsigned after_branch = VALGRIND_COUNT_ERRORS;
    (void)aes::Ctr(secret_bytes(16), aes::Implementation::table);
    return after_look_up == 1 && after_branch == 2 && VALGRIND_COUNT_ERRORS > 2;
}

/// The control of watch_divisions.s: a secret dividend, and a secret divisor.
bool divisions_are_caught() {
    static volatile uint32_t number = 3329;
    [[maybe_unused]] static volatile uint32_t quotient = 0;
    const uint32_t secret = load<uint32_t>(secret_bytes(4).data()) | 1;
    quotient = secret / number;
    quotient = number / secret;
    return VALGRIND_COUNT_ERRORS == 2;
}

int run(std::string_view mode) {
    if (mode == "steps") {
        return test::check_by_single_steps();
    }
    if (mode == "timing") {
        return test::check_by_timing(5);
    }
    if (RUNNING_ON_VALGRIND == 0) {
        throw std::logic_error("this check means nothing outside Valgrind");
    }
    ct::enable_poison();
    if (mode == "control") {
        return leaks_are_caught() ? 0 : 1;
    }
    if (mode == "divisions") {
        return divisions_are_caught() ? 0 : 1;
    }
    const std::vector<Backend> backends = available_backends();
    if (std::ranges::count(backends, mode, to_string) == 0) {
        fmt::print("skipped: this CPU has no {}\n", mode);
        return 77;
    }
    set_backend(parse_backend(mode));
    run_all();
    return VALGRIND_COUNT_ERRORS == 0 ? 0 : 1;
}

}  // namespace
}  // namespace lanewise

int main(int argc, char** argv) {
    try {
        return lanewise::run(argc == 2 ? argv[1] : "control");
    } catch (const std::exception& error) {
        (void)std::puts(error.what());
        return 1;
    }
}
