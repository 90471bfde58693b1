// QcBits (Chou's thesis, sections 5.1 to 5.4). docs/formats.md has the encodings.
#include <algorithm>
#include <cstring>

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "crypto/aead/dem.hpp"
#include "crypto/qcbits/sparse.hpp"
#include "lanewise/qcbits.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::qcbits80 {
namespace {

using namespace qcbits;
using aead::Dem;

// As BIKE calls them.
constexpr size_t r = block_size;
constexpr size_t d = row_weight / 2;
constexpr size_t t = error_weight;
constexpr Shape shape(r);
constexpr InversionChain inversion(r, 1200);

static_assert(public_key_bytes == ceil_div(r, 8) && secret_key_bytes == 4 * d &&
              overhead_bytes == public_key_bytes + Dem::tag_bytes);

/// A key lists the ones in a row, and the polynomials are columns. An index of r or more stays too large.
uint32_t negated(uint32_t index) {
    return static_cast<uint32_t>(ct::select(ct::range_mask(index, 1, r - 1), r - index, index));
}

CheckMatrix load_key(const Ring& ring, ByteView secret_key) {
    check_size(name, "secret key", secret_key.size(), secret_key_bytes);
    std::array lists = {IndexList(d), IndexList(d)};
    for (size_t i = 0; i < 2 * d; ++i) {
        lists[i / d].span()[i % d] = negated(load<uint16_t>(&secret_key[2 * i]));
    }
    return {ring, lists, name};
}

/// Hashes the error as one string of 2r bits.
Dem dem_for(const Pair& error) {
    std::array<uint64_t, 2 * shape.words> string{};
    std::copy_n(error[0].words(), shape.words, string.begin());
    for (size_t i = 0; i < shape.words; ++i) {
        string[r / 64 + i] |= error[1].words()[i] << r % 64;
        string[r / 64 + i + 1] = error[1].words()[i] >> (64 - r % 64);
    }
    Dem dem;
    sha3::Sponge::keccak(512)
        .absorb({reinterpret_cast<const uint8_t*>(string.data()), ceil_div(2 * r, 8)})
        .squeeze(dem.keys);
    wipe_objects(string);
    return dem;
}

/// Runs every iteration, and returns the mask of having found an error of weight t.
uint64_t decode(const Ring& ring, Pair& error, const Element& c, const CheckMatrix& key) {
    Element syndrome(shape);
    Element flips(shape);
    Pair& word = error;
    word[0].assign(c);
    key.syndrome(ring, syndrome, c);
    for (const uint64_t threshold : thresholds) {
        for (size_t half = 0; half < 2; ++half) {
            key.count(ring, {{threshold, flips.words()}}, syndrome, half);
            word[half] += flips;
        }
        key.syndrome(ring, syndrome, word);
    }
    error[0] += c;
    return ct::equal_mask(syndrome.weight(), 0) & ct::equal_mask(error[0].weight() + error[1].weight(), t);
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
    const Ring ring(shape);
    IndexList list(d);
    Pair h(shape);
    Element inverse(shape);
    Element product(shape);
    auto stream = sha3::Sponge::shake256();
    stream.absorb(seed);
    // A candidate without an inverse is discarded whole, so that says nothing about the key.
    do {
        for (size_t half = 0; half < 2; ++half) {
            stream.squeeze(list.bytes());
            list.sample(ring, r);
            for (uint8_t* out = &secret_key[2 * d * half]; uint32_t & index : list.span()) {
                store(std::exchange(out, out + 2), static_cast<uint16_t>(index));
                index = negated(index);
            }
            ring.scatter(h[half], list.span());
        }
        ring.invert(inverse, h[0], inversion);
        product.clear();
        product.words()[0] = 1;
        ring.add_product(product, inverse, h[0]);
    } while (ct::declassified(ct::nonzero_mask(product.weight())) != 0);
    ring.add_product(product, inverse, h[1]);
    std::ranges::copy(product.bytes(), public_key.begin());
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
    (void)load_key(Ring(shape), secret_key);
}

void seal(ByteSpan sealed, ByteView message, ByteView public_key, const RandomSource& random) {
    check_public_key(public_key);
    check_size(name, "sealed copy of this message", sealed.size(), overhead_bytes + message.size());
    const Ring ring(shape);
    Secret<32> seed;
    random(seed);
    IndexList positions(t);
    sha3::shake256(positions.bytes(), {seed});
    Pair error(shape);
    sample_error(ring, error, positions);
    const Dem dem = dem_for(error);

    Element key(shape);
    Element& c = error[0];
    key.read(public_key);
    ring.add_product(c, error[1], key);
    const ByteSpan body = sealed.subspan(public_key_bytes).first(message.size());
    move_bytes(body.data(), message);
    dem.add_stream(body.data(), body);
    std::ranges::copy(c.bytes(), sealed.begin());
    std::ranges::copy(dem.tag(body), sealed.last(Dem::tag_bytes).begin());
    ct::declassify(sealed.data(), sealed.size());  // It is sent in the clear.
}

void open(ByteSpan message, ByteView sealed, ByteView secret_key) {
    check_size(name, "sealed copy of this message", sealed.size(), overhead_bytes + message.size());
    check_spare_bits(r, sealed, "sealed message", name);
    const Ring ring(shape);
    Element c(shape);
    Pair error(shape);
    c.read(sealed);
    const uint64_t decoded = decode(ring, error, c, load_key(ring, secret_key));

    const Dem dem = dem_for(error);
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
