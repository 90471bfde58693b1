// The method of Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?". An operation is timed on
// one fixed secret and on varied ones, in random order, and Welch's test asks whether the two means differ.
// Interruptions swamp a mean, so the test is repeated on only the quicker runs. It can show a leak, but never
// that there is none.
#include "ct/timing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "base/append.hpp"
#include "base/ct.hpp"
#include "base/stopwatch.hpp"
#include "crypto/aead/aead.hpp"
#include "crypto/sha2/sha512.hpp"
#include "lanewise/aes.hpp"
#include "lanewise/auth256.hpp"
#include "lanewise/backend.hpp"
#include "lanewise/bike.hpp"
#include "lanewise/ed25519.hpp"
#include "lanewise/mcbits_paper.hpp"
#include "lanewise/mceliece.hpp"
#include "lanewise/pairing.hpp"
#include "lanewise/qcbits.hpp"
#include "lanewise/sha3.hpp"
#include "lanewise/x25519.hpp"

namespace lanewise::test {
namespace {

constexpr size_t varied_secrets = 32;
constexpr size_t fewest_runs = 10'000;
constexpr double leak_threshold = 10;

using Operation = std::function<void(ByteView secret)>;

struct Experiment {
    std::string name;
    std::function<Bytes(size_t index)> secret;  ///< Index 0 gives the fixed one. All have one size.
    Operation operation;
};

struct Run {
    double ticks;
    bool fixed;
};

/// Both kinds of run touch the same memory before the clock starts, and only a mask tells them apart.
std::vector<Run> measure(const Experiment& experiment, double seconds) {
    std::vector<Bytes> secrets(varied_secrets + 1);
    for (size_t i = 0; i < secrets.size(); ++i) {
        secrets[i] = experiment.secret(i);
    }
    std::mt19937_64 random(std::random_device{}());
    Bytes secret;
    std::vector<Run> runs;
    for (const Stopwatch watch; runs.size() < fewest_runs || watch.seconds() < seconds;) {
        const uint64_t coin = random() & 1;
        secret = secrets[1 + random() % varied_secrets];
        ct::copy_if(ct::bit_mask(coin), secret.data(), secrets[0].data(), secret.size());
        const uint64_t start = ticks();
        experiment.operation(secret);
        runs.push_back({static_cast<double>(ticks() - start), coin != 0});
    }
    return runs;
}

double welch_t(std::span<const Run> runs) {
    struct {
        double count = 0, mean = 0, squares = 0;
        [[nodiscard]] double variance_of_mean() const { return squares / (count - 1) / count; }
    } fixed, varied;
    for (const Run& run : runs) {
        auto& kind = run.fixed ? fixed : varied;
        const double deviation = run.ticks - kind.mean;
        kind.mean += deviation / ++kind.count;
        kind.squares += deviation * (run.ticks - kind.mean);
    }
    return (fixed.mean - varied.mean) / std::sqrt(fixed.variance_of_mean() + varied.variance_of_mean());
}

/// Prints a row. Where a cut leaves no spread, t is not a number, and is passed over.
bool leaks(const Experiment& experiment, double seconds) {
    std::vector<Run> runs = measure(experiment, seconds);
    std::ranges::stable_sort(runs, {}, &Run::ticks);
    double worst = 0;
    for (const size_t percent : {25, 50, 75, 90, 99}) {
        const double cut = runs[runs.size() * percent / 100].ticks;
        const auto end = std::ranges::upper_bound(runs, cut, {}, &Run::ticks);
        worst = std::fmax(worst, std::abs(welch_t({runs.begin(), end})));
    }
    fmt::print("{:<36}{:>10}{:>12}{:>8.1f}\n", experiment.name, runs.size(), runs[runs.size() / 2].ticks,
               worst);
    (void)std::fflush(stdout);
    return worst > leak_threshold;
}

Bytes random_bytes(size_t size) {
    Bytes bytes(size);
    system_random(bytes);
    return bytes;
}

/// The fixed secret is all zeros.
Experiment on_bytes(std::string name, size_t size, Operation operation) {
    return {std::move(name), [size](size_t i) { return i == 0 ? Bytes(size) : random_bytes(size); },
            std::move(operation)};
}

/// Where results go that nobody reads.
ByteSpan sink(size_t size) {
    static Bytes bytes(size_t{1} << 21);
    return ByteSpan(bytes).first(size);
}

/// A secret is a key and a ciphertext for it. Every other one is damaged, but not the fixed one.
template <class Set>
Experiment decapsulation(const Set& set) {
    const auto secret = [&set](size_t index) {
        Bytes key(set.secret_key_bytes());
        Bytes ciphertext(set.ciphertext_bytes());
        generate_keys(set, sink(set.public_key_bytes()), key);
        (void)encapsulate(set, ciphertext, sink(set.public_key_bytes()));
        ciphertext[0] ^= index % 2 == 0 ? 0 : 0xff;
        return concatenate<Bytes>({key, ciphertext});
    };
    return {fmt::format("{}/decap", set.name), secret, [&set](ByteView both) {
                (void)decapsulate(set, both.last(set.ciphertext_bytes()), both.first(set.secret_key_bytes()));
            }};
}

/// That a candidate is discarded is public. A secret key starts with the seed whose candidate was kept.
Experiment key_generation(const mceliece::ParameterSet& set) {
    const auto secret = [&set](size_t /*index*/) {
        Bytes key(set.secret_key_bytes());
        generate_keys(set, sink(set.public_key_bytes()), key);
        key.resize(mceliece::seed_bytes);
        return key;
    };
    return {fmt::format("{}/keygen", set.name), secret,
            [&set, key = Bytes(set.secret_key_bytes())](ByteView seed) mutable {
                derive_keys(set, sink(set.public_key_bytes()), key, seed.first<mceliece::seed_bytes>());
            }};
}

/// A secret is the last draw of an encapsulation, which was kept. With n = 2^m none of it is out of range.
Experiment encapsulation(const mceliece::ParameterSet& set) {
    Bytes key(set.public_key_bytes());
    generate_keys(set, key, sink(set.secret_key_bytes()));
    const auto secret = [&set, key](size_t /*index*/) {
        Bytes draw;
        (void)encapsulate(set, sink(set.ciphertext_bytes()), key, [&](ByteSpan out) {
            draw = random_bytes(out.size());
            std::ranges::copy(draw, out.begin());
        });
        return draw;
    };
    return {fmt::format("{}/encap", set.name), secret, [&set, key](ByteView draw) {
                (void)encapsulate(set, sink(set.ciphertext_bytes()), key,
                                  [&](ByteSpan out) { std::ranges::copy(draw, out.begin()); });
            }};
}

/// The fixed batch decodes, and nothing in the others does.
Experiment batch_decapsulation(const mceliece::ParameterSet& set) {
    const size_t count = mceliece::batch_size();
    Bytes public_key(set.public_key_bytes());
    Bytes secret_key(set.secret_key_bytes());
    Bytes valid(count * set.ciphertext_bytes());
    generate_keys(set, public_key, secret_key);
    encapsulate_batch(set, sink(32 * count), valid, public_key);
    return {fmt::format("{}/decap-batch", set.name),
            [valid](size_t index) { return index == 0 ? valid : random_bytes(valid.size()); },
            [count, key = mceliece::PreparedKey(set, secret_key)](ByteView ciphertexts) {
                (void)decapsulate_batch(sink(32 * count), ciphertexts, key);
            }};
}

/// A secret is a key and a message sealed to it. None is damaged, since a refusal is public.
Experiment paper_opening(const mceliece::ParameterSet& set) {
    const size_t overhead = mcbits_paper::overhead_bytes(set);
    const auto secret = [&set, overhead](size_t /*index*/) {
        Bytes key(set.secret_key_bytes());
        Bytes sealed(overhead + 32);
        generate_keys(set, sink(set.public_key_bytes()), key);
        mcbits_paper::seal(set, sealed, random_bytes(32), sink(set.public_key_bytes()));
        return concatenate<Bytes>({key, sealed});
    };
    return {fmt::format("{}/open", set.name), secret, [&set, overhead](ByteView both) {
                mcbits_paper::open(set, sink(32), both.last(overhead + 32),
                                   both.first(set.secret_key_bytes()));
            }};
}

Experiment qcbits_opening() {
    using namespace qcbits80;
    const auto secret = [](size_t /*index*/) {
        Bytes key(secret_key_bytes);
        Bytes sealed(overhead_bytes + 32);
        generate_keys(sink(public_key_bytes), key);
        seal(sealed, random_bytes(32), sink(public_key_bytes));
        return concatenate<Bytes>({key, sealed});
    };
    return {"qcbits-80/open", secret, [](ByteView both) {
                open(sink(32), both.subspan(secret_key_bytes), both.first(secret_key_bytes));
            }};
}

std::vector<Experiment> code_experiments() {
    const mceliece::ParameterSet& small = mceliece::parameter_set("mceliece348864f");
    const mceliece::ParameterSet& large = mceliece::parameter_set("mceliece8192128f");
    const bike::ParameterSet& set = bike::parameter_set("bikel1");
    Bytes public_key(set.public_key_bytes());
    generate_keys(set, public_key, sink(set.secret_key_bytes()));
    return {
        key_generation(small),
        encapsulation(large),
        decapsulation(small),
        decapsulation(large),
        batch_decapsulation(small),
        paper_opening(mcbits_paper::parameter_set("mcbits-11-2048-27")),
        on_bytes("bikel1/keygen", bike::seed_bytes,
                 [&set, key = Bytes(set.secret_key_bytes())](ByteView seed) mutable {
                     derive_keys(set, sink(set.public_key_bytes()), key, seed.first<bike::seed_bytes>());
                 }),
        on_bytes("bikel1/encap", bike::seed_bytes,
                 [&set, public_key](ByteView draw) {
                     (void)encapsulate(set, sink(set.ciphertext_bytes()), public_key, [&](ByteSpan out) {
                         std::ranges::copy(draw.first(out.size()), out.begin());
                     });
                 }),
        decapsulation(set),
        qcbits_opening(),
    };
}

/// A secret is a key, and then a message.
std::vector<Experiment> symmetric_experiments() {
    constexpr size_t size = 4000;
    std::vector<Experiment> all = {
        on_bytes("chacha20-poly1305/seal", size,
                 [](ByteView s) { aead::seal(sink(size + 16), aead::Key(s.first<32>()), {}, s); }),
        on_bytes("shake256", size, [](ByteView s) { sha3::shake256(sink(size), {s}); }),
        on_bytes("sha512", size, [](ByteView s) { (void)sha2::Sha512().absorb(s).finish(); }),
        on_bytes("auth256/wc", 8 * size,
                 [](ByteView s) { (void)auth256::Mac::wegman_carter(s.first<32>(), {}).update(s).finish(); }),
    };
    all.push_back({"auth256/wc, fixed but not zero", [](size_t /*index*/) { return random_bytes(8 * size); },
                   all.back().operation});
    for (const aes::Implementation way : {aes::default_implementation(), aes::Implementation::bitsliced}) {
        all.push_back(on_bytes(fmt::format("aes256-gcm/{}", to_string(way)), size, [way](ByteView s) {
            aes::Gcm(s.first(32), way).seal(sink(size + 16), Bytes(12), {}, s);
        }));
    }
    return all;
}

std::vector<Experiment> curve_experiments() {
    using namespace pairing;
    constexpr size_t batch = 8;
    Bytes points(32 * batch);
    x25519::public_key_batch(points, random_bytes(points.size()));
    const G1 p = G1::generator(Curve::alt_bn128);
    const G2 q = G2::generator(Curve::alt_bn128);
    const auto multiple = [p](size_t /*index*/) {
        return concatenate<Bytes>({multiply(p, ScalarView(random_bytes(32))).bytes()});
    };
    return {
        on_bytes("x25519/derive", 32,
                 [points](ByteView s) {
                     (void)x25519::multiply(sink(32).first<32>(), s.first<32>(),
                                            ByteView(points).first<32>());
                 }),
        on_bytes("x25519/derive-batch", points.size(),
                 [points](ByteView s) { (void)x25519::multiply_batch(sink(s.size()), s, points); }),
        on_bytes("ed25519/keygen-and-sign", 64,
                 [](ByteView s) { (void)ed25519::SecretKey(s.first<32>()).sign(s); }),
        on_bytes("alt_bn128/g1-mul", 32, [p](ByteView s) { (void)multiply(p, s.first<32>()); }),
        on_bytes("alt_bn128/g2-mul", 32, [q](ByteView s) { (void)multiply(q, s.first<32>()); }),
        {"alt_bn128/pair", multiple, [q](ByteView s) { (void)pair(G1(Curve::alt_bn128, s), q); }},
    };
}

}  // namespace

int check_by_timing(double seconds) {
    fmt::print("{:<36}{:>10}{:>12}{:>8}\n", to_string(active_backend()), "runs", "ticks", "|t|");
    size_t leaky = 0;
    for (const auto experiments : {code_experiments, symmetric_experiments, curve_experiments}) {
        for (const Experiment& experiment : experiments()) {
            leaky += leaks(experiment, seconds) ? 1 : 0;
        }
    }
    // One branch on a secret bit, which costs about a thousandth of the operation.
    const Experiment control = on_bytes("control", 32, [](ByteView s) {
        static volatile size_t count = 0;
        if (s[0] % 2 != 0) {
            count = count + 1;
        }
        (void)x25519::public_key(s.first<32>());
    });
    const bool caught = leaks(control, seconds);
    fmt::print("{} above {}; the leaky control is {}\n", leaky, leak_threshold, caught ? "caught" : "MISSED");
    return leaky == 0 && caught ? 0 : 1;
}

}  // namespace lanewise::test
