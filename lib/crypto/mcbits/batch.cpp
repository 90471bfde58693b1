// Classic McEliece on many ciphertexts at once.
#include <algorithm>

#include "base/ct.hpp"
#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "base/scratch.hpp"
#include "crypto/mcbits/prepared_key.hpp"
#include "crypto/sha3/kernels.hpp"

namespace lanewise::mceliece {
namespace {

using namespace mcbits;

/// Up to a vector's worth of exchanges. Each has a record tag || e || C, which is what gets hashed.
class Batch {
public:
    Batch(const ParameterSet& set, size_t total, size_t least_in_lanes)
        : set_(set),
          code_(set.code),
          kernels_(kernels_for(set)),
          least_in_lanes_(least_in_lanes),
          ciphertext_bytes_(set.ciphertext_bytes()),
          stride_(round_up(1 + word_bytes(code_) + std::max(ciphertext_bytes_, word_slack), 64)),
          record_bytes_(std::min(total, kernels_.lanes) * stride_),
          memory_(record_bytes_ + (total < least_in_lanes ? 0 : kernels_.batch_scratch_bytes(code_))) {}

    void encapsulate(uint8_t* secrets, uint8_t* ciphertexts, size_t count, ByteView public_key,
                     const RandomSource& random) {
        draw_errors(count, random);
        const Strided<uint8_t> out = {ciphertexts, ciphertext_bytes_};
        if (count >= least_in_lanes_) {
            kernels_.encode_batch(code_, out, public_key.data(), {error(0), stride_}, count, scratch());
        } else {
            for (size_t i = 0; i < count; ++i) {
                std::copy_n(error(i), word_bytes(code_), word_.bytes);
                kernels_.encode(code_, out[i], public_key.data(), word_);
            }
        }
        if (set_.plaintext_confirmation) {
            hash_errors(secrets, count);
            for (size_t i = 0; i < count; ++i) {
                std::copy_n(secrets + i * shared_secret_bytes, shared_secret_bytes,
                            out[i] + syndrome_bytes(code_));
            }
        }
        ct::declassify(ciphertexts, count * ciphertext_bytes_);  // They are sent in the clear.
        for (size_t i = 0; i < count; ++i) {
            *record(i) = tag_accept;
        }
        hash_records(secrets, ciphertexts, count);
    }

    void decapsulate(uint8_t* secrets, const uint8_t* ciphertexts, std::span<const KeyState* const> keys) {
        const Strided<const uint8_t> in = {ciphertexts, ciphertext_bytes_};
        SecretVector<uint64_t> accepted(keys.size());
        decode(accepted.data(), in, keys);
        if (set_.plaintext_confirmation) {
            hash_errors(secrets, keys.size());
            for (size_t i = 0; i < keys.size(); ++i) {
                accepted[i] &= ct::equal_mask(secrets + i * shared_secret_bytes,
                                              in[i] + syndrome_bytes(code_), shared_secret_bytes);
            }
        }
        for (size_t i = 0; i < keys.size(); ++i) {
            const uint64_t mask = has_padding(code_, in[i]) ? 0 : accepted[i];
            ct::copy_if(~mask, error(i), keys[i]->rejection, word_bytes(code_));
            *record(i) = static_cast<uint8_t>(ct::select(mask, tag_accept, tag_reject));
        }
        hash_records(secrets, ciphertexts, keys.size());
    }

    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch() {
        wipe_objects(word_);
        if (memory_.span().size() > record_bytes_) {
            wipe_stack(deep_stack_bytes);
        }
    }

private:
    [[nodiscard]] uint8_t* record(size_t i) const { return memory_.data() + i * stride_; }
    [[nodiscard]] uint8_t* error(size_t i) const { return record(i) + 1; }
    [[nodiscard]] void* scratch() const { return memory_.data() + record_bytes_; }

    /// Every missing error takes at least one draw, so no byte is drawn that one-shot calls would not draw.
    void draw_errors(size_t count, const RandomSource& random) {
        constexpr size_t most_draws = 64;
        const size_t size = draw_bytes(code_);
        const Scratch draws(std::min(count, most_draws) * size);
        for (size_t done = 0; done < count;) {
            const size_t attempts = std::min(count - done, most_draws);
            random(draws.span().first(attempts * size));
            for (size_t i = 0; i < attempts; ++i) {
                if (try_error(kernels_, code_, word_, draws.data() + i * size)) {
                    std::copy_n(word_.bytes, word_bytes(code_), error(done++));
                }
            }
        }
    }

    void decode(uint64_t* decoded, Strided<const uint8_t> in, std::span<const KeyState* const> keys) {
        if (keys.size() >= least_in_lanes_) {
            std::vector<const DecodingKey*> lanes(keys.begin(), keys.end());
            kernels_.decode_batch(code_, {error(0), stride_}, decoded, in, lanes.data(), keys.size(),
                                  scratch());
            return;
        }
        for (size_t i = 0; i < keys.size(); ++i) {
            decoded[i] = kernels_.decode_prepared(code_, word_, in[i], *keys[i]);
            std::copy_n(word_.bytes, word_bytes(code_), error(i));
        }
    }

    void hash_errors(uint8_t* digests, size_t count) const {
        for (size_t i = 0; i < count; ++i) {
            *record(i) = tag_confirm;
        }
        dispatch<sha3::Kernels>().shake256_many({digests, 32}, 32, {record(0), stride_},
                                                1 + word_bytes(code_), count);
    }

    void hash_records(uint8_t* digests, const uint8_t* ciphertexts, size_t count) const {
        for (size_t i = 0; i < count; ++i) {
            std::copy_n(ciphertexts + i * ciphertext_bytes_, ciphertext_bytes_, error(i) + word_bytes(code_));
        }
        dispatch<sha3::Kernels>().shake256_many({digests, 32}, 32, {record(0), stride_},
                                                1 + word_bytes(code_) + ciphertext_bytes_, count);
    }

    Word word_{};
    const ParameterSet& set_;
    const Code& code_;
    const Kernels& kernels_;
    size_t least_in_lanes_;  // Fewer are faster one at a time.
    size_t ciphertext_bytes_;
    size_t stride_;
    size_t record_bytes_;
    Scratch memory_;  // One allocation, which the allocator then keeps for the next call.
};

/// Berlekamp-Massey costs the same for any number of lanes. It has paid from about here on every back end.
size_t least_to_decode(const Code& code) {
    return 8 + 2 * code.t / 3;
}

template <class KeyOf>
std::vector<size_t> decapsulate_all(const ParameterSet& set, ByteSpan secrets, ByteView ciphertexts,
                                    KeyOf key_of) {
    const size_t total = count_exchanges(set, secrets.size(), ciphertexts.size());
    const size_t lanes = batch_size();
    Batch batch(set, total, least_to_decode(set.code));
    std::vector<size_t> malformed;
    std::vector<const KeyState*> keys;
    for (size_t first = 0; first < total; first += lanes) {
        keys.clear();
        for (size_t i = first; i < std::min(first + lanes, total); ++i) {
            keys.push_back(&key_of(i).state());
            if (has_padding(set.code, &ciphertexts[i * set.ciphertext_bytes()])) {
                malformed.push_back(i);
            }
        }
        batch.decapsulate(&secrets[first * shared_secret_bytes], &ciphertexts[first * set.ciphertext_bytes()],
                          keys);
    }
    return malformed;
}

}  // namespace

size_t batch_size() {
    return dispatch<Kernels>().lanes;
}

void encapsulate_batch(const ParameterSet& set, ByteSpan secrets, ByteSpan ciphertexts, ByteView public_key,
                       const RandomSource& random) {
    const size_t total = count_exchanges(set, secrets.size(), ciphertexts.size());
    const size_t lanes = batch_size();
    Batch batch(set, total, kernels_for(set).least_to_encode);
    check_public_key(set, public_key);
    for (size_t first = 0; first < total; first += lanes) {
        batch.encapsulate(&secrets[first * shared_secret_bytes], &ciphertexts[first * set.ciphertext_bytes()],
                          std::min(lanes, total - first), public_key, random);
    }
}

std::vector<size_t> decapsulate_batch(ByteSpan secrets, ByteView ciphertexts, const PreparedKey& key) {
    return decapsulate_all(key.set(), secrets, ciphertexts,
                           [&](size_t) -> const PreparedKey& { return key; });
}

std::vector<size_t> decapsulate_batch(ByteSpan secrets, ByteView ciphertexts,
                                      std::span<const PreparedKey* const> keys) {
    if (secrets.size() != keys.size() * shared_secret_bytes || (keys.empty() && !ciphertexts.empty())) {
        fail(Fault::bad_input,
             "a batch with {} keys takes as many ciphertexts, and {} bytes of secrets, not {}", keys.size(),
             keys.size() * shared_secret_bytes, secrets.size());
    }
    if (keys.empty()) {
        return {};
    }
    const auto shape = [](const ParameterSet& set) {
        return std::tuple(set.code.m, set.code.n, set.code.t, set.plaintext_confirmation);
    };
    for (size_t i = 0; i < keys.size(); ++i) {
        if (keys[i] == nullptr) {
            fail(Fault::bad_input, "key {} of the batch is a null pointer", i);
        }
        if (shape(keys[i]->set()) != shape(keys[0]->set())) {
            fail(Fault::bad_input,
                 "key {} of the batch is of {}, but key 0 is of {}; make a batch for each set", i,
                 keys[i]->set().name, keys[0]->set().name);
        }
    }
    return decapsulate_all(keys[0]->set(), secrets, ciphertexts,
                           [&](size_t i) -> const PreparedKey& { return *keys[i]; });
}

}  // namespace lanewise::mceliece
