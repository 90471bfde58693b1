// X25519 and Ed25519 beside their peers, and beside each of our designs: the theses' among them.
#ifdef LANEWISE_HAVE_LIB25519
#include <lib25519.h>
#endif

#include <cstring>

#include "base/sodium.hpp"
#include "bench/harness.hpp"
#include "crypto/curve25519/designs.hpp"
#include "crypto/curve25519/operations.hpp"
#include "crypto/sha2/sha512.hpp"
#include "lanewise/ot.hpp"

namespace lanewise::bench {
namespace {

using curve25519::Design;

constexpr size_t curve25519_batch = 256;
constexpr size_t text_bytes = 64;
constexpr size_t signed_bytes = 64 + text_bytes;

/// Item i has a secret, the public key of either kind, and a signature with its message behind it.
struct Inputs {
    Bytes secrets = Bytes(32 * curve25519_batch);
    Bytes points = Bytes(32 * curve25519_batch);
    Bytes keys = Bytes(32 * curve25519_batch);
    Bytes signatures = Bytes(signed_bytes * curve25519_batch);
    std::vector<ed25519::SignedMessage> items;
    std::array<uint8_t, 64> sodium_key{};  ///< Of item 0.
    Bytes out = Bytes(32 * curve25519_batch);
    size_t turn = 0;

    Inputs() {
        require_sodium();
        system_random(secrets);
        system_random(signatures);
        for (size_t i = curve25519_batch; i-- > 0;) {
            uint8_t* const signature = &signatures[signed_bytes * i];
            crypto_scalarmult_base(&points[32 * (curve25519_batch - 1 - i)], &secrets[32 * i]);
            crypto_sign_seed_keypair(&keys[32 * i], sodium_key.data(), &secrets[32 * i]);
            crypto_sign_detached(signature, nullptr, signature + 64, text_bytes, sodium_key.data());
            items.push_back({ed25519::KeyView(&keys[32 * i], 32),
                             ed25519::SignatureView(signature, 64),
                             {signature + 64, text_bytes}});
        }
    }

    [[nodiscard]] x25519::KeyView secret() const { return ByteView(secrets).first<32>(); }
    [[nodiscard]] x25519::KeyView point() const { return ByteView(points).first<32>(); }
    [[nodiscard]] ByteView message() const { return items.back().message; }

    /// One that the branch predictor has not just seen.
    const ed25519::SignedMessage& next() { return items[turn++ % curve25519_batch]; }

    void put(ByteView result) { std::ranges::copy(result, out.begin()); }
};

/// Collects implementations. Each must leave the same first bytes in `out` as the first one did.
class Field {
public:
    explicit Field(size_t compared) : compared_(compared) {}

    template <class Run>
    void add(std::string name, const Run& run) {
        std::ranges::fill(inputs_->out, 0);
        run(*inputs_);
        const Bytes result(inputs_->out.begin(), inputs_->out.begin() + static_cast<ptrdiff_t>(compared_));
        wanted_ = all.empty() ? result : wanted_;
        require(result == wanted_, name);
        all.push_back({std::move(name), [run, inputs = inputs_] { run(*inputs); }});
    }

    /// Ours as the library dispatches it, and then by each design.
    template <class Run>
    void add_designs(Run run) {
        add(std::string(our_name), [run](Inputs& in) { run(curve25519::fastest_design(), in); });
        for (const Design* const design : curve25519::available_designs()) {
            add(std::string("lanewise/") + design->name, [=](Inputs& in) { run(*design, in); });
        }
    }

    [[nodiscard]] const Inputs& inputs() const { return *inputs_; }

    std::vector<Implementation> all;

private:
    std::shared_ptr<Inputs> inputs_ = std::make_shared<Inputs>();
    size_t compared_;
    Bytes wanted_;
};

void x25519_keygen(Field& f) {
    f.add_designs([](const Design& d, Inputs& in) { in.put(x25519::public_key(d, in.secret())); });
    f.add("libsodium", [](Inputs& in) { crypto_scalarmult_base(in.out.data(), in.secrets.data()); });
#ifdef LANEWISE_HAVE_LIB25519
    // This one does not clamp.
    f.add("lib25519", [](Inputs& in) {
        std::array<uint8_t, 32> scalar{};
        std::ranges::copy(in.secret(), scalar.begin());
        scalar[0] &= 248;
        scalar[31] = (scalar[31] & 63) | 64;
        lib25519_nG_montgomery25519(in.out.data(), scalar.data());
    });
#endif
}

void x25519_shared(Field& f) {
    f.add_designs([](const Design& d, Inputs& in) {
        require(x25519::multiply(d, ByteSpan(in.out).first<32>(), in.secret(), in.point()), d.name);
    });
    f.add("libsodium", [](Inputs& in) {
        require(crypto_scalarmult(in.out.data(), in.secrets.data(), in.points.data()) == 0, "libsodium");
    });
#ifdef LANEWISE_HAVE_LIB25519
    f.add("lib25519", [](Inputs& in) {
        lib25519_nP_montgomery25519(in.out.data(), in.secrets.data(), in.points.data());
    });
#endif
}

void x25519_keygen_batch(Field& f) {
    f.add(std::string(our_name), [](Inputs& in) { x25519::public_key_batch(in.out, in.secrets); });
    f.add("libsodium", [](Inputs& in) {
        for (size_t i = 0; i < curve25519_batch; ++i) {
            crypto_scalarmult_base(&in.out[32 * i], &in.secrets[32 * i]);
        }
    });
}

void x25519_shared_batch(Field& f) {
    f.add(std::string(our_name), [](Inputs& in) {
        require(x25519::multiply_batch(in.out, in.secrets, in.points).empty(), our_name);
    });
#ifdef LANEWISE_HAVE_LIB25519
    f.add("lib25519", [](Inputs& in) {
        lib25519_nPbatch_montgomery25519(in.out.data(), in.secrets.data(), in.points.data(),
                                         curve25519_batch);
    });
#endif
}

/// Each draws its own seed, so the keys differ.
void ed25519_keygen(Field& f) {
    f.add(std::string(our_name), [](Inputs& in) {
        Secret<32> seed;
        system_random(seed);
        in.put(ed25519::SecretKey(seed.span()).public_key());
    });
    f.add("libsodium", [](Inputs& in) { crypto_sign_keypair(in.out.data(), &in.out[32]); });
#ifdef LANEWISE_HAVE_LIB25519
    f.add("lib25519", [](Inputs& in) { lib25519_sign_ed25519_keypair(in.out.data(), &in.out[32]); });
#endif
}

/// The peers hash the seed for every signature, and we keep that hash. So we are charged with one more.
void ed25519_sign(Field& f) {
    f.add(std::string(our_name),
          [key = std::make_shared<ed25519::SecretKey>(f.inputs().secret())](Inputs& in) {
              (void)sha2::Sha512().absorb(key->seed()).finish();
              in.put(key->sign(in.message()));
          });
    f.add("libsodium", [](Inputs& in) {
        crypto_sign_detached(in.out.data(), nullptr, in.message().data(), text_bytes, in.sodium_key.data());
    });
#ifdef LANEWISE_HAVE_LIB25519
    // Its nonces are partly random, so its signature differs from ours.
    f.all.push_back({"lib25519", [key = f.inputs().sodium_key, message = f.inputs().message()] {
                         std::array<uint8_t, signed_bytes> out{};
                         long long size = 0;
                         lib25519_sign_ed25519(out.data(), &size, message.data(), text_bytes, key.data());
                     }});
#endif
}

void ed25519_verify(Field& f) {
    f.add_designs([](const Design& d, Inputs& in) {
        require(ed25519::verify(d, in.next(), ed25519::Rule::libsodium) == ed25519::Verdict::valid, d.name);
    });
    f.add("libsodium", [](Inputs& in) {
        const auto& [key, signature, message] = in.next();
        require(crypto_sign_verify_detached(signature.data(), message.data(), text_bytes, key.data()) == 0,
                "libsodium");
    });
#ifdef LANEWISE_HAVE_LIB25519
    f.add("lib25519", [](Inputs& in) {
        const auto& [key, signature, message] = in.next();
        long long size = 0;
        require(
            lib25519_sign_ed25519_open(in.out.data(), &size, signature.data(), signed_bytes, key.data()) == 0,
            "lib25519");
    });
#endif
}

template <ed25519::Rule Rule>
void ed25519_verify_batch(Field& f) {
    f.add(std::string(our_name), [](Inputs& in) {
        require(std::ranges::count(ed25519::verify_many(in.items, Rule), ed25519::Verdict::valid) ==
                    curve25519_batch,
                our_name);
    });
}

void sha512(Field& f) {
    f.add(std::string(our_name), [](Inputs& in) { in.put(sha2::Sha512().absorb(in.signatures).finish()); });
    f.add("libsodium",
          [](Inputs& in) { crypto_hash_sha512(in.out.data(), in.signatures.data(), in.signatures.size()); });
#ifdef LANEWISE_HAVE_LIB25519
    f.add("lib25519", [](Inputs& in) {
        lib25519_hash_sha512(in.out.data(), in.signatures.data(), signed_bytes * curve25519_batch);
    });
#endif
}

/// Both parties of a session, with all that they set up.
struct Transfers {
    ot::Terms terms;
    std::vector<uint32_t> choices;

    Transfers(uint32_t options, uint32_t transfers) : terms{.options = options, .transfers = transfers} {
        for (uint32_t i = 0; i < transfers; ++i) {
            choices.push_back((i * i + 1) % options);
        }
    }

    void run() {
        ot::Sender sender(terms);
        ot::Receiver receiver(sender.hello());
        Bytes points(ot::point_bytes * terms.transfers);
        SecretBytes chosen(ot::key_bytes * terms.transfers);
        SecretBytes offered(chosen.size() * terms.options);
        receiver.choose(points, chosen, choices);
        sender.begin(receiver.nonce());
        sender.derive_keys(offered, points);
        for (size_t i = 0; i < terms.transfers; ++i) {
            require(std::memcmp(&chosen[32 * i], &offered[32 * (i * terms.options + choices[i])], 32) == 0,
                    our_name);
        }
    }
};

}  // namespace

void add_curve25519_cases(std::vector<Case>& cases) {
    const auto add = [&](std::string name, size_t units, size_t compared, void (*enter)(Field&),
                         std::string unit = "op") {
        cases.push_back({std::move(name), std::move(unit), units, [=] {
                             Field field(compared);
                             enter(field);
                             return field.all;
                         }});
    };
    add("x25519/keygen", 1, 32, x25519_keygen);
    add("x25519/keygen-batch", curve25519_batch, 32 * curve25519_batch, x25519_keygen_batch);
    add("x25519/shared", 1, 32, x25519_shared);
    add("x25519/shared-batch", curve25519_batch, 32 * curve25519_batch, x25519_shared_batch);
    add("ed25519/keygen", 1, 0, ed25519_keygen);
    add("ed25519/sign", 1, 64, ed25519_sign);
    add("ed25519/verify", 1, 0, ed25519_verify);
    add("ed25519/verify-batch", curve25519_batch, 0, ed25519_verify_batch<ed25519::Rule::libsodium>);
    add("ed25519/verify-cofactored", curve25519_batch, 0, ed25519_verify_batch<ed25519::Rule::cofactored>);
    add("sha512/32k", signed_bytes * curve25519_batch, 64, sha512, "byte");
    cases.push_back(peerless_case("ot/128-of-2", 128, &Transfers::run, 2U, 128U));
    cases.push_back(peerless_case("ot/1-of-4096", 1, &Transfers::run, 4096U, 1U));
}

}  // namespace lanewise::bench
