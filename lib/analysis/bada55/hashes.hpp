// The ten variants of Keccak in section 9.4.5.
#pragma once

#include "analysis/bada55/kernels.hpp"
#include "analysis/bada55/vulnerability.hpp"

namespace lanewise::bada55 {

inline constexpr std::string_view hash_names[] = {"keccak-224", "keccak-256", "keccak-384", "keccak-512",
                                                  "keccak",     "keccak-128", "sha3-224",   "sha3-256",
                                                  "sha3-384",   "sha3-512"};

/// A message or a digest. None is longer than the longest block.
using Block = std::array<uint8_t, 176>;
using Blocks = std::array<Block, hash_lanes>;

struct Hash {
    size_t rate;
    size_t digest_bytes;
    uint8_t suffix;

    /// By its place in hash_names.
    [[nodiscard]] static Hash at(size_t place);

    /// Replaces each message of that size by its digest.
    void apply(Blocks& blocks, size_t size) const;

    [[nodiscard]] Bytes operator()(ByteView message) const;

    /// For the seeds that begin like this one.
    [[nodiscard]] SeedJob job(ByteView seed, Head head) const;
};

/// The counters from `first` up to `end` that the job wants.
[[nodiscard]] std::vector<uint64_t> find_seeds(const SeedJob& job, uint64_t first, uint64_t end);

}  // namespace lanewise::bada55
