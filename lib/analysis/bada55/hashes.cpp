#include "analysis/bada55/hashes.hpp"

#include <algorithm>

#include "arith/keccak.hpp"
#include "base/dispatch.hpp"

namespace lanewise::bada55 {

Hash Hash::at(size_t place) {
    constexpr Hash all[] = {{144, 28, 1},  {136, 32, 1}, {104, 48, 1}, {72, 64, 1},  {128, 128, 1},
                            {168, 168, 1}, {144, 28, 6}, {136, 32, 6}, {104, 48, 6}, {72, 64, 6}};
    static_assert(std::size(all) == std::size(hash_names));
    return all[place];
}

void Hash::apply(Blocks& blocks, size_t size) const {
    alignas(64) uint64_t states[25][hash_lanes] = {};
    for (Block& block : blocks) {
        store<uint64_t>(&block[size], suffix);
    }
    for (size_t first = 0; first <= size; first += rate) {
        for (size_t word = 0; word < lesser(rate, size + 8 - first - size % 8) / 8; ++word) {
            for (size_t i = 0; i < hash_lanes; ++i) {
                states[word][i] ^= load<uint64_t>(&blocks[i][first + 8 * word]);
            }
        }
        for (uint64_t& last : states[rate / 8 - 1]) {
            last ^= first + rate > size ? pow2(63) : 0;
        }
        dispatch<Kernels>().permute(states[0]);
    }
    for (size_t word = 0; 8 * word < digest_bytes; ++word) {
        for (size_t i = 0; i < hash_lanes; ++i) {
            store(&blocks[i][8 * word], states[word][i]);
        }
    }
}

Bytes Hash::operator()(ByteView message) const {
    Blocks blocks = {};
    std::ranges::copy(message, blocks[0].begin());
    apply(blocks, message.size());
    return {blocks[0].begin(), blocks[0].begin() + digest_bytes};
}

SeedJob Hash::job(ByteView seed, Head head) const {
    SeedJob job = {.state = {}, .mask = head.mask, .value = head.value, .constants = {}};
    for (size_t word = 0; word < SeedJob::counter_word; ++word) {
        job.state[word] = load<uint64_t>(&seed[8 * word]);
    }
    job.state[SeedJob::counter_word + 1] = suffix;
    job.state[rate / 8 - 1] = pow2(63);
    std::ranges::copy(arith::keccak_constants.round, job.constants);
    return job;
}

std::vector<uint64_t> find_seeds(const SeedJob& job, uint64_t first, uint64_t end) {
    std::vector<uint64_t> found;
    while (first != end) {
        first += dispatch<Kernels>().skip(job, first, end - first);
        if (first != end) {
            found.push_back(first++);
        }
    }
    return found;
}

}  // namespace lanewise::bada55
