// The public half of CFS: hashing and verification. No secrets pass through it.
#include <algorithm>

#include "arith/transpose.hpp"
#include "base/fail.hpp"
#include "crypto/cfs/sets.hpp"
#include "lanewise/sha3.hpp"

namespace lanewise::cfs {
namespace {

using mcbits::redundancy;
using mcbits::row_bytes;
using mcbits::syndrome_bytes;

/// A column of the public matrix in its low r bits. The others are arbitrary.
using Column = std::array<uint64_t, 3>;

/// column(j) is asked for all positions before any sum is looked at, so that the cache misses overlap.
template <class GetColumn>
bool is_valid(const ParameterSet& set, const Digest& digest, ByteView signature, GetColumn column) {
    if (signature.size() != set.signature_bytes()) {
        return false;
    }
    const Code& code = set.code;
    std::array<uint8_t, 4 * parts * max_weight> padded{};
    std::ranges::copy(signature, padded.begin());
    std::array<Column, parts> sums{};
    bool valid = true;
    size_t bit = 0;
    for (Column& sum : sums) {
        // Without the strict order, a signature could be shuffled, and a repeated position would cancel.
        for (size_t i = 0, least = 0; i < code.t + guesses; ++i, bit += code.m) {
            const size_t position = load<uint32_t>(&padded[bit / 8]) >> bit % 8 & (code.n - 1);
            valid &= position >= least;
            least = position + 1;
            std::ranges::transform(sum, column(position), sum.begin(), std::bit_xor());
        }
    }
    const size_t size = syndrome_bytes(code);
    for (size_t part = 0; part < parts; ++part) {
        valid &= __builtin_memcmp(&sums[part], &digest.bytes()[part * size], size) == 0;
    }
    return valid;
}

}  // namespace

Digest::Digest(ByteView message) {
    sha3::shake256(bytes_, {{&tag_message, 1}, message});
}

Digest::Digest(Source& message) {
    auto sponge = sha3::Sponge::shake256();
    sponge.absorb({&tag_message, 1});
    SecretBytes buffer(size_t{64} << 10);
    while (const size_t size = message.read(buffer)) {
        sponge.absorb(ByteView(buffer).first(size));
    }
    sponge.squeeze(bytes_);
}

bool verify(const ParameterSet& set, const Digest& digest, ByteView signature, ByteView public_key) {
    const Code& code = known(set).code;
    check_size(set.name, "public key", public_key.size(), set.public_key_bytes());
    const size_t r = redundancy(code);
    return is_valid(set, digest, signature, [&](size_t j) {
        Column column{};
        for (size_t i = 0; i < r; ++i) {
            const bool is_set =
                j < r ? i == j : (public_key[i * row_bytes(code) + (j - r) / 8] >> (j - r) % 8 & 1) != 0;
            column[i / 64] |= is_set ? pow2(i % 64) : 0;
        }
        return column;
    });
}

Verifier::Verifier(const ParameterSet& set, ByteView public_key) : set_(&known(set)) {
    check_size(set.name, "public key", public_key.size(), set.public_key_bytes());
    const size_t r = redundancy(set.code);
    const size_t size = syndrome_bytes(set.code);
    const size_t width = row_bytes(set.code);
    columns_.resize(set.code.n * size + sizeof(Column));
    for (size_t j = 0; j < r; ++j) {
        columns_[j * size + j / 8] = static_cast<uint8_t>(pow2(j % 8));
    }
    uint8_t* out = &columns_[r * size];
    for (size_t byte = 0; byte < width; ++byte, out += 8 * size) {
        for (size_t i = 0; i < size; ++i) {
            uint64_t block = 0;
            for (size_t k = 0; k < 8; ++k) {
                block |= uint64_t{public_key[(8 * i + k) * width + byte]} << (8 * k);
            }
            block = arith::transpose_bits(block);
            for (size_t k = 0; k < 8; ++k) {
                out[k * size + i] = static_cast<uint8_t>(block >> (8 * k));
            }
        }
    }
}

bool Verifier::verify(const Digest& digest, ByteView signature) const {
    const size_t size = syndrome_bytes(set_->code);
    return !columns_.empty() &&
           is_valid(*set_, digest, signature, [&](size_t j) { return load<Column>(&columns_[j * size]); });
}

}  // namespace lanewise::cfs
