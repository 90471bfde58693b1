// BIKE, as in version 5.1 of its specification. A secret key is two lists of indices, h0, h1, h and sigma.
#include "lanewise/bike.hpp"

#include <algorithm>
#include <cstring>

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "crypto/qcbits/bgf.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::bike {
namespace {

using namespace qcbits;

constexpr std::array<ParameterSet, 3> sets = {
    {{"bikel1", 12323, 71, 134}, {"bikel3", 24659, 103, 199}, {"bikel5", 40973, 137, 264}}};

constexpr std::array<ThresholdRule, 3> rules = {
    {{1353000000, 697220, 36}, {1525880000, 526500, 52}, {1787850000, 402312, 69}}};

constexpr size_t message_bytes = 32;
using Message = Secret<message_bytes>;

/// The place of the set among ours. Anyone can fill one in, and the kernels' arrays have fixed sizes.
size_t level_of(const ParameterSet& set) {
    const auto* const found = std::ranges::find_if(
        sets, [&](const ParameterSet& own) { return own.r == set.r && own.d == set.d && own.t == set.t; });
    if (found == sets.end()) {
        fail(Fault::bad_input, "no kernels for BIKE with r = {}, d = {} and t = {}", set.r, set.d, set.t);
    }
    return static_cast<size_t>(found - sets.begin());
}

void check_public(const ParameterSet& set, std::string_view what, ByteView bytes, size_t wanted) {
    (void)level_of(set);
    check_size(set.name, what, bytes.size(), wanted);
    check_spare_bits(set.r, bytes, what, set.name);
}

/// One operation's secrets, and the specification's hashes.
class Operation {
public:
    explicit Operation(const ParameterSet& set) : set_(sets[level_of(set)]), ring_(set.r) {}

    void derive_keys(ByteSpan public_key, ByteSpan secret_key, ByteView seed) const {
        auto stream = sha3::Sponge::shake256();
        stream.absorb(seed.first(32));
        uint8_t* out = secret_key.data();
        for (size_t half = 0; half < 2; ++half) {
            const std::span list(s_->key.indices[half], set_.d);
            sample(list, set_.r, stream);
            ring_.scatter(s_->key.h[half], list);
            out = std::copy_n(reinterpret_cast<const uint8_t*>(list.data()), list.size_bytes(), out);
        }
        ring_.invert(s_->other, s_->key.h[0], set_.r - 1);
        ring_.add_product(s_->h, s_->other, s_->key.h[1]);
        for (const ByteView part :
             {ring_.view(s_->key.h[0]), ring_.view(s_->key.h[1]), ring_.view(s_->h), seed.last(32)}) {
            out = std::ranges::copy(part, out).out;
        }
        std::ranges::copy(ring_.view(s_->h), public_key.begin());
        ct::declassify(public_key.data(), public_key.size());  // It is the public key.
    }

    void load_key(ByteView secret_key) const {
        check_size(set_.name, "secret key", secret_key.size(), set_.secret_key_bytes());
        const auto require = [&](uint64_t mask, std::string_view complaint) {
            require_of_key(mask, complaint, set_.name);
        };
        const auto read_element = [&](Element& out, size_t number) {
            const uint8_t* const from = &secret_key[8 * set_.d + number * ring_.bytes()];
            require(~ct::nonzero_mask(spare_bits(set_.r, from)), "spare bits are set");
            ring_.read(out, from);
        };
        SparseKey& key = s_->key;
        key.d = set_.d;
        for (size_t half = 0; half < 2; ++half) {
            std::memcpy(key.indices[half], &secret_key[4 * half * key.d], 4 * key.d);
        }
        key.expand(ring_, set_.name);
        for (size_t half = 0; half < 2; ++half) {
            read_element(s_->other, half);
            require(ring_.equal_mask(key.h[half], s_->other), "its indices and its polynomials disagree");
        }
        read_element(s_->h, 2);
        ring_.add_product(s_->other, s_->h, key.h[0]);
        require(ct::equal_mask(ring_.weight(s_->other), 0), "its public half does not match");
    }

    [[nodiscard]] SharedSecret encapsulate(ByteSpan ciphertext, ByteView public_key, ByteView message) const {
        hash_to_error(s_->error, message);
        ring_.read(s_->h, public_key.data());
        s_->other = s_->error[0];
        ring_.add_product(s_->other, s_->error[1], s_->h);
        std::ranges::copy(ring_.view(s_->other), ciphertext.begin());
        std::ranges::copy(mask_with_error(message), &ciphertext[ring_.bytes()]);
        ct::declassify(ciphertext.data(), ciphertext.size());  // It is sent in the clear.
        return hash(message, ciphertext);
    }

    [[nodiscard]] SharedSecret decapsulate(ByteView ciphertext, ByteView sigma) const {
        ring_.read(s_->other, ciphertext.data());
        decode_bgf(ring_, s_->error, s_->other, s_->key, rules[level_of(set_)]);
        Message message = mask_with_error(ciphertext.last(message_bytes));
        hash_to_error(s_->expected, message);
        const uint64_t accepted =
            ring_.equal_mask(s_->error[0], s_->expected[0]) & ring_.equal_mask(s_->error[1], s_->expected[1]);
        ct::copy_if(~accepted, message.data(), sigma.data(), message_bytes);
        return hash(message, ciphertext);
    }

private:
    struct Secrets {
        SparseKey key;
        Element h;
        Element error[2];
        Element expected[2];
        Element other;
        uint32_t positions[sets.back().t];
    };

    /// The functions K and L.
    static Secret<32> hash(ByteView first, ByteView second) {
        Secret<32> digest;
        sha3::Sponge::sha3_384().absorb(first).absorb(second).squeeze(digest);
        return digest;
    }

    /// The function H.
    void hash_to_error(Element (&error)[2], ByteView message) const {
        auto stream = sha3::Sponge::shake256();
        const std::span positions(s_->positions, set_.t);
        sample(positions, 2 * set_.r, stream.absorb(message));
        ring_.scatter(error[0], positions);
        ring_.scatter(error[1], positions, set_.r);
    }

    [[nodiscard]] Message mask_with_error(ByteView message) const {
        Message masked = hash(ring_.view(s_->error[0]), ring_.view(s_->error[1]));
        std::ranges::transform(masked, message, masked.begin(), std::bit_xor());
        return masked;
    }

    const ParameterSet& set_;
    Ring ring_;
    Wiped<Secrets> s_;
};

}  // namespace

size_t ParameterSet::public_key_bytes() const {
    return ceil_div(r, 8);
}

size_t ParameterSet::secret_key_bytes() const {
    return 8 * d + 3 * public_key_bytes() + message_bytes;
}

size_t ParameterSet::ciphertext_bytes() const {
    return public_key_bytes() + message_bytes;
}

std::span<const ParameterSet> parameter_sets() {
    return sets;
}

const ParameterSet& parameter_set(std::string_view name) {
    const auto* const found = std::ranges::find(sets, name, &ParameterSet::name);
    if (found == sets.end()) {
        fail(Fault::bad_input, "unknown set '{}'; use bikel1, bikel3 or bikel5", name);
    }
    return *found;
}

void derive_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                 std::span<const uint8_t, seed_bytes> seed) {
    check_size(set.name, "public key", public_key.size(), set.public_key_bytes());
    check_size(set.name, "secret key", secret_key.size(), set.secret_key_bytes());
    Operation(set).derive_keys(public_key, secret_key, seed);
}

void generate_keys(const ParameterSet& set, ByteSpan public_key, ByteSpan secret_key,
                   const RandomSource& random) {
    Secret<seed_bytes> seed;
    random(seed);
    derive_keys(set, public_key, secret_key, seed.span());
}

void check_public_key(const ParameterSet& set, ByteView public_key) {
    check_public(set, "public key", public_key, set.public_key_bytes());
}

void check_secret_key(const ParameterSet& set, ByteView secret_key) {
    Operation(set).load_key(secret_key);
}

void check_ciphertext(const ParameterSet& set, ByteView ciphertext) {
    check_public(set, "ciphertext", ciphertext, set.ciphertext_bytes());
}

SharedSecret encapsulate(const ParameterSet& set, ByteSpan ciphertext, ByteView public_key,
                         const RandomSource& random) {
    check_public_key(set, public_key);
    check_size(set.name, "ciphertext", ciphertext.size(), set.ciphertext_bytes());
    // The known answers draw twice as much as they use.
    Secret<2 * message_bytes> drawn;
    random(drawn);
    return Operation(set).encapsulate(ciphertext, public_key, drawn.span().first(message_bytes));
}

SharedSecret decapsulate(const ParameterSet& set, ByteView ciphertext, ByteView secret_key) {
    check_ciphertext(set, ciphertext);
    const Operation operation(set);
    operation.load_key(secret_key);
    return operation.decapsulate(ciphertext, secret_key.last(message_bytes));
}

}  // namespace lanewise::bike
