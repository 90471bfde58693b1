// BIKE, as in version 5.1 of its specification. A secret key is two lists of indices, h0, h1, h and sigma.
#include "lanewise/bike.hpp"

#include <algorithm>

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "crypto/qcbits/bgf.hpp"
#include "crypto/sha3/kernels.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::bike {
namespace {

using namespace qcbits;

constexpr std::array<ParameterSet, 3> sets = {
    {{"bikel1", 12323, 71, 134}, {"bikel3", 24659, 103, 199}, {"bikel5", 40973, 137, 264}}};

struct Level {
    Shape shape;
    ThresholdRule rule;
    InversionChain inversion;

    consteval Level(const ParameterSet& set, uint64_t constant, uint64_t slope)
        : shape(set.r), rule{constant, slope, (set.d + 1) / 2}, inversion(set.r, set.r - 1) {}
};

constexpr std::array<Level, 3> levels = {
    {{sets[0], 1353000000, 697220}, {sets[1], 1525880000, 526500}, {sets[2], 1787850000, 402312}}};

static_assert(sets[2].t <= IndexList::capacity && walk_length(sets[2].r, sets[2].d) <= longest_walk);

constexpr size_t message_bytes = 32;

/// The known answers draw twice as much for a message as they use.
constexpr size_t drawn_bytes = 2 * message_bytes;

/// The place of the set among ours. Anyone can fill one in.
size_t place_of(const ParameterSet& set) {
    const auto* const found = std::ranges::find_if(
        sets, [&](const ParameterSet& own) { return own.r == set.r && own.d == set.d && own.t == set.t; });
    if (found == sets.end()) {
        fail(Fault::bad_input, "no kernels for BIKE with r = {}, d = {} and t = {}", set.r, set.d, set.t);
    }
    return static_cast<size_t>(found - sets.begin());
}

const Level& level_of(const ParameterSet& set) {
    return levels[place_of(set)];
}

void check_public(const ParameterSet& set, std::string_view what, ByteView bytes, size_t wanted) {
    (void)level_of(set);
    check_size(set.name, what, bytes.size(), wanted);
    check_spare_bits(set.r, bytes, what, set.name);
}

std::array<IndexList, 2> read_lists(const ParameterSet& set, ByteView secret_key) {
    check_size(set.name, "secret key", secret_key.size(), set.secret_key_bytes());
    std::array lists = {IndexList(set.d), IndexList(set.d)};
    for (size_t half = 0; half < 2; ++half) {
        std::ranges::copy(secret_key.subspan(4 * set.d * half, 4 * set.d), lists[half].bytes().begin());
    }
    return lists;
}

}  // namespace

struct KeyState {
    const ParameterSet& set;
    CheckMatrix matrix;
    Secret<message_bytes> sigma;

    KeyState(const Ring& ring, const ParameterSet& any_copy, ByteView secret_key)
        : set(sets[place_of(any_copy)]),
          matrix(ring, read_lists(set, secret_key), set.name),
          sigma(secret_key.last<message_bytes>()) {
        Element stored(ring.shape());
        for (size_t i = 0; i < 3; ++i) {
            const ByteView bytes = secret_key.subspan(8 * set.d + i * set.public_key_bytes());
            require_of_key(~ct::nonzero_mask(spare_bits(set.r, bytes.data())), "spare bits are set",
                           set.name);
            stored.read(bytes);
            if (i < 2) {
                require_of_key(matrix.half(i).equal_mask(stored), "its indices and its polynomials disagree",
                               set.name);
            }
        }
        Element product(ring.shape());
        matrix.syndrome(ring, product, stored);
        require_of_key(matrix.half(1).equal_mask(product), "its public half does not match", set.name);
    }
};

namespace {

/// Up to eight exchanges, which take each step together so that their hashes can share vectors.
class Group {
public:
    static constexpr size_t capacity = 8;

    Group(const Ring& ring, const ParameterSet& set, size_t most)
        : ring_(ring),
          set_(set),
          element_bytes_(set.public_key_bytes()),
          stride_(at_stream_ + 4 * set.t),
          records_(std::min(most, capacity) * stride_),
          error_(ring.shape()),
          positions_(set.t) {}

    void encapsulate(ByteSpan secrets, ByteSpan ciphertexts, const Factor& public_key,
                     const RandomSource& random) {
        size_ = secrets.size() / shared_secret_bytes;
        Secret<capacity * drawn_bytes> drawn;
        random(drawn.span().first(size_ * drawn_bytes));
        for (size_t i = 0; i < size_; ++i) {
            std::copy_n(drawn.data() + i * drawn_bytes, message_bytes, record(i));
        }
        hash_h();
        for (size_t i = 0; i < size_; ++i) {
            expand_error(i);
            store_error(i);
            ring_.add_product(error_[0], error_[1], public_key);
            std::ranges::copy(error_[0].bytes(), record(i) + at_c0);
        }
        if (size_ == 1) {
            hash_l_beside_k(secrets);
        } else {
            hash_l(at_c1_, at_message);
            hash_k(secrets);
        }
        for (size_t i = 0, size = set_.ciphertext_bytes(); i < size_; ++i) {
            std::copy_n(record(i) + at_c0, size, &ciphertexts[i * size]);
        }
        ct::declassify(ciphertexts.data(), ciphertexts.size());  // They are sent in the clear.
    }

    void decapsulate(ByteSpan secrets, ByteView ciphertexts, const KeyState& key) {
        size_ = secrets.size() / shared_secret_bytes;
        Element c0(ring_.shape());
        for (size_t i = 0, size = set_.ciphertext_bytes(); i < size_; ++i) {
            std::copy_n(&ciphertexts[i * size], size, record(i) + at_c0);
            c0.read(ciphertexts.subspan(i * size));
            decode_bgf(ring_, error_, c0, key.matrix, level_of(set_).rule);
            store_error(i);
        }
        hash_l(at_message, at_c1_);
        hash_h();
        for (size_t i = 0; i < size_; ++i) {
            expand_error(i);
            uint64_t accepted = ct::equal_mask(spare_bits(set_.r, record(i) + at_c0), 0);
            for (size_t half = 0; half < 2; ++half) {
                accepted &=
                    ct::equal_mask(error_[half].bytes().data(), stored_error(i, half), element_bytes_);
            }
            ct::copy_if(~accepted, record(i) + at_message, key.sigma.data(), message_bytes);
        }
        hash_k(secrets);
    }

private:
    [[nodiscard]] uint8_t* record(size_t i) const { return records_.data() + i * stride_; }
    [[nodiscard]] uint8_t* stored_error(size_t i, size_t half) const {
        return record(i) + at_error_ + half * element_bytes_;
    }

    void expand_error(size_t i) {
        std::copy_n(record(i) + at_stream_, 4 * set_.t, positions_.bytes().begin());
        sample_error(ring_, error_, positions_);
    }

    void store_error(size_t i) const {
        for (size_t half = 0; half < 2; ++half) {
            std::ranges::copy(error_[half].bytes(), stored_error(i, half));
        }
    }

    /// Hashes `size` bytes of each record.
    void hash(sha3::Sponge (*one)(), sha3::HashMany many, Strided<uint8_t> out, size_t out_size, size_t from,
              size_t size) const {
        if (size_ > 1) {
            many(out, out_size, {record(0) + from, stride_}, size, size_);
        } else {
            one().absorb({record(0) + from, size}).squeeze({out[0], out_size});
        }
    }

    /// The specification's H, up to the sampling.
    void hash_h() const {
        hash(sha3::Sponge::shake256, keccak_.shake256_many, {record(0) + at_stream_, stride_}, 4 * set_.t,
             at_message, message_bytes);
    }

    /// Sets the field at `to` to that at `from`, plus L of the error.
    void hash_l(size_t to, size_t from) const {
        hash(sha3::Sponge::sha3_384, keccak_.sha3_384_many, {record(0) + to, stride_}, message_bytes,
             at_error_, 2 * element_bytes_);
        for (size_t i = 0; i < size_; ++i) {
            add_field(i, to, from);
        }
    }

    void add_field(size_t i, size_t to, size_t from) const {
        uint8_t* const out = record(i) + to;
        std::transform(out, out + message_bytes, record(i) + from, out, std::bit_xor());
    }

    /// For a lone encapsulation. K needs L only for c1, which it takes last.
    void hash_l_beside_k(ByteSpan secret) const {
        auto l = sha3::Sponge::sha3_384();
        auto k = sha3::Sponge::sha3_384();
        sha3::Sponge::absorb_both(l, {stored_error(0, 0), 2 * element_bytes_}, k, {record(0), at_c1_});
        const ByteSpan c1(record(0) + at_c1_, message_bytes);
        l.squeeze(c1);
        add_field(0, at_c1_, at_message);
        k.absorb(c1).squeeze(secret);
    }

    void hash_k(ByteSpan secrets) const {
        hash(sha3::Sponge::sha3_384, keccak_.sha3_384_many, {secrets.data(), shared_secret_bytes},
             shared_secret_bytes, at_message, at_error_);
    }

    const Ring& ring_;
    const ParameterSet& set_;
    const sha3::Kernels& keccak_ = dispatch<sha3::Kernels>();
    size_t element_bytes_;

    // The fields of a record.
    static constexpr size_t at_message = 0;
    static constexpr size_t at_c0 = message_bytes;
    size_t at_c1_ = at_c0 + element_bytes_;
    size_t at_error_ = at_c1_ + message_bytes;
    size_t at_stream_ = at_error_ + 2 * element_bytes_;
    size_t stride_;

    Scratch records_;
    size_t size_ = 0;
    Pair error_;
    IndexList positions_;
};

/// Calls step(group, secrets, ciphertexts) for each group of a batch.
template <class Span, class Step>
void in_groups(const Ring& ring, const ParameterSet& set, ByteSpan secrets, Span ciphertexts, Step step) {
    const size_t total = count_exchanges(set, secrets.size(), ciphertexts.size());
    const size_t each = set.ciphertext_bytes();
    Group group(ring, set, total);
    for (size_t first = 0; first < total; first += Group::capacity) {
        const size_t size = std::min(Group::capacity, total - first);
        step(group, secrets.subspan(first * shared_secret_bytes, size * shared_secret_bytes),
             ciphertexts.subspan(first * each, size * each));
    }
}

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
    const Level& level = level_of(set);
    const Ring ring(level.shape);
    Pair h(level.shape);
    IndexList list(set.d);
    auto stream = sha3::Sponge::shake256();
    stream.absorb(seed.first(32));
    auto out = secret_key.begin();
    for (Element& half : h) {
        stream.squeeze(list.bytes());
        list.sample(ring, set.r);
        ring.scatter(half, list.span());
        out = std::ranges::copy(list.bytes(), out).out;
    }
    Element inverse(level.shape);
    Element quotient(level.shape);
    ring.invert(inverse, h[0], level.inversion);
    ring.add_product(quotient, inverse, h[1]);
    for (const ByteView part : {h[0].bytes(), h[1].bytes(), quotient.bytes(), seed.last(message_bytes)}) {
        out = std::ranges::copy(part, out).out;
    }
    std::ranges::copy(quotient.bytes(), public_key.begin());
    ct::declassify(public_key.data(), public_key.size());  // It is the public key.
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
    (void)PreparedKey(set, secret_key);
}

void check_ciphertext(const ParameterSet& set, ByteView ciphertext) {
    check_public(set, "ciphertext", ciphertext, set.ciphertext_bytes());
}

SharedSecret encapsulate(const ParameterSet& set, ByteSpan ciphertext, ByteView public_key,
                         const RandomSource& random) {
    check_size(set.name, "ciphertext", ciphertext.size(), set.ciphertext_bytes());
    SharedSecret secret;
    encapsulate_batch(set, secret, ciphertext, public_key, random);
    return secret;
}

SharedSecret decapsulate(const ParameterSet& set, ByteView ciphertext, ByteView secret_key) {
    check_ciphertext(set, ciphertext);
    return decapsulate(ciphertext, PreparedKey(set, secret_key));
}

PreparedKey::PreparedKey(const ParameterSet& set, ByteView secret_key)
    : state_(std::make_shared<KeyState>(Ring(level_of(set).shape), set, secret_key)) {}

const ParameterSet& PreparedKey::set() const {
    return state_->set;
}

SharedSecret decapsulate(ByteView ciphertext, const PreparedKey& key) {
    check_ciphertext(key.set(), ciphertext);
    SharedSecret secret;
    (void)decapsulate_batch(secret, ciphertext, key);
    return secret;
}

void encapsulate_batch(const ParameterSet& set, ByteSpan secrets, ByteSpan ciphertexts, ByteView public_key,
                       const RandomSource& random) {
    check_public_key(set, public_key);
    const Ring ring(level_of(set).shape);
    Element h(ring.shape());
    h.read(public_key);
    const Scratch leaves(8 * ring.shape().leaf_words());
    const Factor factor = ring.split(h, leaves.data());
    in_groups(ring, set, secrets, ciphertexts,
              [&](Group& group, ByteSpan ss, ByteSpan ct) { group.encapsulate(ss, ct, factor, random); });
}

std::vector<size_t> decapsulate_batch(ByteSpan secrets, ByteView ciphertexts, const PreparedKey& key) {
    const ParameterSet& set = key.set();
    const Ring ring(level_of(set).shape, key.state().matrix.kernels());
    in_groups(ring, set, secrets, ciphertexts,
              [&](Group& group, ByteSpan ss, ByteView ct) { group.decapsulate(ss, ct, key.state()); });
    std::vector<size_t> malformed;
    for (size_t i = 0; i < secrets.size() / shared_secret_bytes; ++i) {
        if (spare_bits(set.r, &ciphertexts[i * set.ciphertext_bytes()]) != 0) {
            malformed.push_back(i);
        }
    }
    return malformed;
}

}  // namespace lanewise::bike
