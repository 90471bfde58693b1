// QcBits (Chou's thesis, sections 5.1 to 5.4). docs/formats.md has the encodings.
#include <algorithm>
#include <cstring>

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "crypto/aead/dem.hpp"
#include "crypto/qcbits/sparse.hpp"
#include "lanewise/qcbits.hpp"

namespace lanewise::qcbits80 {
namespace {

using namespace qcbits;
using aead::Dem;

// The thesis calls the first two n and w / 2.
constexpr size_t r = 4801;
constexpr size_t d = 45;
constexpr size_t t = 84;
constexpr size_t order_of_two = 1200;
constexpr std::array<uint64_t, 6> thresholds = {29, 27, 25, 24, 23, 23};

static_assert(public_key_bytes == ceil_div(r, 8) && secret_key_bytes == 4 * d &&
              overhead_bytes == public_key_bytes + Dem::tag_bytes);

struct Secrets {
    SparseKey key;
    Element error[2];
    Element received;
    Element syndrome;
    Element other;
    Counts counts;
    uint32_t positions[t];
};

/// A key lists the ones in a row, and the polynomials are columns. An index of r or more stays too large.
uint32_t negated(uint32_t index) {
    return static_cast<uint32_t>(ct::select(ct::range_mask(index, 1, r - 1), r - index, index));
}

void load_key(const Ring& ring, SparseKey& key, ByteView secret_key) {
    check_size(name, "secret key", secret_key.size(), secret_key_bytes);
    key.d = d;
    for (size_t i = 0; i < 2 * d; ++i) {
        key.indices[i / d][i % d] = negated(load<uint16_t>(&secret_key[2 * i]));
    }
    key.expand(ring, name);
}

/// Hashes the error as one string of 2r bits.
Dem dem_for(Secrets& s) {
    s.other = s.error[0];
    for (size_t i = 0; i <= r / 64; ++i) {
        s.other.words[r / 64 + i] |= s.error[1].words[i] << r % 64;
        s.other.words[r / 64 + i + 1] = s.error[1].words[i] >> (64 - r % 64);
    }
    Dem dem;
    sha3::Sponge::keccak512()
        .absorb({reinterpret_cast<const uint8_t*>(s.other.words), ceil_div(2 * r, 8)})
        .squeeze(dem.keys);
    return dem;
}

/// Runs every iteration, and returns the mask of having found an error of weight t.
uint64_t decode(const Ring& ring, Secrets& s) {
    s.syndrome = s.received;
    for (const uint64_t threshold : thresholds) {
        for (size_t half = 0; half < 2; ++half) {
            ring.count(s.counts, s.syndrome, s.key.list(half));
            ring.at_least(s.other, s.counts, threshold);
            ring.add(s.error[half], s.other);
        }
        s.syndrome = s.received;
        ring.add_product(s.syndrome, s.error[0], s.key.h[0]);
        ring.add_product(s.syndrome, s.error[1], s.key.h[1]);
    }
    return ct::equal_mask(ring.weight(s.syndrome), 0) &
           ct::equal_mask(ring.weight(s.error[0]) + ring.weight(s.error[1]), t);
}

void move_bytes(uint8_t* to, ByteView from) {
    if (!from.empty()) {
        std::memmove(to, from.data(), from.size());
    }
}

}  // namespace

void derive_keys(ByteSpan public_key, ByteSpan secret_key, std::span<const uint8_t, seed_bytes> seed) {
    check_size(name, "public key", public_key.size(), public_key_bytes);
    check_size(name, "secret key", secret_key.size(), secret_key_bytes);
    const Ring ring(r);
    const Wiped<Secrets> s;
    auto stream = sha3::Sponge::shake256();
    stream.absorb(seed);
    // A candidate without an inverse is discarded whole, so that says nothing about the key.
    do {
        for (size_t half = 0; half < 2; ++half) {
            sample({s->positions, d}, r, stream);
            for (size_t i = 0; i < d; ++i) {
                store(&secret_key[2 * (half * d + i)], static_cast<uint16_t>(s->positions[i]));
            }
        }
        load_key(ring, s->key, secret_key);
        ring.invert(s->other, s->key.h[0], order_of_two);
        s->syndrome = {{1}};
        ring.add_product(s->syndrome, s->other, s->key.h[0]);
    } while (ct::declassified(ct::nonzero_mask(ring.weight(s->syndrome))) != 0);
    ring.add_product(s->received, s->other, s->key.h[1]);
    std::ranges::copy(ring.view(s->received), public_key.begin());
    ct::declassify(public_key.data(), public_key.size());  // It is the public key.
}

void generate_keys(ByteSpan public_key, ByteSpan secret_key, const RandomSource& random) {
    Secret<seed_bytes> seed;
    random(seed);
    derive_keys(public_key, secret_key, seed.span());
}

void check_public_key(ByteView public_key) {
    check_size(name, "public key", public_key.size(), public_key_bytes);
    check_spare_bits(r, public_key, "public key", name);
}

void check_secret_key(ByteView secret_key) {
    load_key(Ring(r), *Wiped<SparseKey>(), secret_key);
}

void seal(ByteSpan sealed, ByteView message, ByteView public_key, const RandomSource& random) {
    check_public_key(public_key);
    check_size(name, "sealed copy of this message", sealed.size(), overhead_bytes + message.size());
    const Ring ring(r);
    const Wiped<Secrets> s;
    Secret<32> seed;
    random(seed);
    sample(s->positions, 2 * r, sha3::Sponge::shake256().absorb(seed));
    ring.scatter(s->error[0], s->positions);
    ring.scatter(s->error[1], s->positions, r);
    ring.read(s->other, public_key.data());
    s->syndrome = s->error[0];
    ring.add_product(s->syndrome, s->error[1], s->other);

    const Dem dem = dem_for(*s);
    const ByteSpan body = sealed.subspan(public_key_bytes).first(message.size());
    move_bytes(body.data(), message);
    dem.add_stream(body.data(), body);
    std::ranges::copy(ring.view(s->syndrome), sealed.begin());
    std::ranges::copy(dem.tag(body), sealed.last(Dem::tag_bytes).begin());
    ct::declassify(sealed.data(), sealed.size());  // It is sent in the clear.
}

void open(ByteSpan message, ByteView sealed, ByteView secret_key) {
    check_size(name, "sealed copy of this message", sealed.size(), overhead_bytes + message.size());
    check_spare_bits(r, sealed, "sealed message", name);
    const Ring ring(r);
    const Wiped<Secrets> s;
    load_key(ring, s->key, secret_key);
    ring.read(s->other, sealed.data());
    ring.add_product(s->received, s->other, s->key.h[0]);
    const uint64_t decoded = decode(ring, *s);

    const Dem dem = dem_for(*s);
    const ByteView body = sealed.subspan(public_key_bytes).first(message.size());
    const uint64_t authentic =
        ct::equal_mask(dem.tag(body).data(), sealed.last(Dem::tag_bytes).data(), Dem::tag_bytes);
    // The caller learns the verdict anyway, but not which of the two checks failed.
    if (ct::declassified(decoded & authentic) == 0) {
        fail(Fault::rejected, "{}", Dem::refusal);
    }
    move_bytes(message.data(), body);
    dem.add_stream(message.data(), message);
}

}  // namespace lanewise::qcbits80
