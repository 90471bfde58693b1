// The KEM/DEM of the McBits paper (section 6). docs/formats.md has the encodings, which the paper leaves
// open.
#include <algorithm>

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "base/scratch.hpp"
#include "crypto/aead/dem.hpp"
#include "crypto/mcbits/engine.hpp"
#include "lanewise/mcbits_paper.hpp"

namespace lanewise::mcbits_paper {
namespace {

using namespace mcbits;
using aead::Dem;

constexpr size_t tag_bytes = Dem::tag_bytes;

// The paper's table 1.1, in its order. The last two fields of each code are ours.
constexpr std::array<ParameterSet, 15> sets = {{
    {"mcbits-11-2048-27", {11, 2048, 27, 1, {5, 2, 1}}, true, false},
    {"mcbits-11-1744-35", {11, 1744, 35, 1, {2}}, true, false},
    {"mcbits-11-2048-32", {11, 2048, 32, 1, {7, 3, 2}}, true, false},
    {"mcbits-11-2048-40", {11, 2048, 40, 1, {5, 4, 3}}, true, false},
    {"mcbits-12-4096-21", {12, 4096, 21, 11, {3, 1}}, true, false},
    {"mcbits-12-2480-45", {12, 2480, 45, 14, {3, 1}}, true, false},
    {"mcbits-12-2690-56", {12, 2690, 56, 12, {5, 2}}, true, false},
    {"mcbits-12-4096-41", {12, 4096, 41, 1, {3}}, true, false},
    {"mcbits-13-8192-18", {13, 8192, 18, 1, {3}}, true, false},
    {"mcbits-12-3408-67", {12, 3408, 67, 1, {5, 2, 1}}, true, false},
    {"mcbits-13-8192-29", {13, 8192, 29, 1, {2}}, true, false},
    {"mcbits-14-16384-15", {14, 16384, 15, 1, {1}}, true, false},
    {"mcbits-13-4624-95", {13, 4624, 95, 1, {11}}, true, false},
    {"mcbits-13-6624-115", {13, 6624, 115, 1, {8, 7, 5}}, true, false},
    {"mcbits-13-6960-119", {13, 6960, 119, 1, {8}}, true, false},
}};

/// Its keys are SHA-512 of the error, which is wiped.
Dem dem_for(const Code& code, Word& error) {
    Dem dem;
    crypto_hash_sha512(dem.keys.data(), error.bytes, word_bytes(code));
    wipe_objects(error);
    return dem;
}

}  // namespace

std::span<const ParameterSet> parameter_sets() {
    return sets;
}

const ParameterSet& parameter_set(std::string_view name) {
    const auto* const found = std::ranges::find(sets, name, &ParameterSet::name);
    if (found == sets.end()) {
        fail(Fault::bad_input, "unknown set '{}'; the paper's have names such as mcbits-12-4096-41", name);
    }
    return *found;
}

size_t overhead_bytes(const ParameterSet& set) {
    return tag_bytes + syndrome_bytes(set.code);
}

void seal(const ParameterSet& set, ByteSpan sealed, ByteView message, ByteView public_key,
          const RandomSource& random) {
    const Kernels& kernels = kernels_for(set);
    mceliece::check_public_key(set, public_key);
    check_size(set.name, "sealed copy of this message", sealed.size(), overhead_bytes(set) + message.size());

    Word error;
    draw_error(kernels, set.code, error, random);
    kernels.encode(set.code, &sealed[tag_bytes], public_key.data(), error);
    const Dem dem = dem_for(set.code, error);
    const ByteSpan body = sealed.last(message.size());
    dem.add_stream(body.data(), message);
    std::ranges::copy(dem.tag(body), sealed.begin());
    ct::declassify(sealed.data(), sealed.size());  // It is sent in the clear.
}

void open(const ParameterSet& set, ByteSpan message, ByteView sealed, ByteView secret_key) {
    const Kernels& kernels = kernels_for(set);
    check_size(set.name, "secret key", secret_key.size(), set.secret_key_bytes());
    if (sealed.size() != overhead_bytes(set) + message.size()) {
        fail(Fault::bad_input, "{} seals a message of {} bytes into {}, not {}", set.name, message.size(),
             overhead_bytes(set) + message.size(), sealed.size());
    }
    if (has_padding(set.code, &sealed[tag_bytes])) {
        fail_padding(set, "sealed message");
    }

    const SecretKeyLayout layout(set.code);
    Word error;
    const uint64_t decoded = kernels.decode(set.code, error, &sealed[tag_bytes], &secret_key[layout.goppa],
                                            &secret_key[layout.control]);
    const Dem dem = dem_for(set.code, error);
    const ByteView body = sealed.last(message.size());
    const Secret<tag_bytes> tag = dem.tag(body);
    // The caller learns the verdict anyway, but not which of the two checks failed.
    if (ct::declassified(decoded & ct::equal_mask(tag.data(), sealed.data(), tag_bytes)) == 0) {
        fail(Fault::rejected, "{}", Dem::refusal);
    }
    dem.add_stream(message.data(), body);
}

}  // namespace lanewise::mcbits_paper
