// The kernels, for a Lane of arith/keccak.hpp.
#pragma once

#include "analysis/bada55/kernels.hpp"
#include "arith/keccak.hpp"
#include "arith/lane_access.hpp"

namespace lanewise::bada55 {

/// The first words of the hashes of some counters. Most of the last round is not needed, and not compiled.
template <class Lane, class Word = typename Lane::Word>
LANEWISE_INLINE Word hash_heads(const SeedJob& job, uint64_t first) {
    Word even[25];
    Word odd[25];
    unrolled<25>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { even[I] = Lane::from(job.state[I]); });
    unrolled<sizeof(Word) / 8>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
        arith::set_lane(even[SeedJob::counter_word], I, swap_bytes(first + I));
    });
    for (size_t round = 0;; round += 2) {
        arith::keccak_round<Lane>(odd, even, job.constants[round]);
        if (round == 22) {
            break;
        }
        arith::keccak_round<Lane>(even, odd, job.constants[round + 1]);
    }
    Word last[25];
    arith::keccak_round<Lane>(last, odd, job.constants[23]);
    return last[0];
}

template <class Lane>
LANEWISE_INLINE uint64_t skip_seeds(const SeedJob& job, uint64_t first, uint64_t count) {
    constexpr size_t width = sizeof(typename Lane::Word) / 8;
    for (uint64_t done = 0; done < count; done += width) {
        const auto heads = hash_heads<Lane>(job, first + done);
        for (size_t i = 0; i < width; ++i) {
            if ((arith::get_lane(heads, i) & job.mask) == job.value) [[unlikely]] {
                return lesser(done + i, count);
            }
        }
    }
    return count;
}

template <class Lane, class Word = typename Lane::Word>
void permute_states(uint64_t* states) {
    for (size_t lane = 0; lane < hash_lanes; lane += sizeof(Word) / 8) {
        Word words[25];
        unrolled<25>([&]<size_t I>()
                         LANEWISE_INLINE_LAMBDA { words[I] = load<Word>(states + I * hash_lanes + lane); });
        arith::keccak_rounds<Lane>(words);
        unrolled<25>([&]<size_t I>()
                         LANEWISE_INLINE_LAMBDA { store(states + I * hash_lanes + lane, words[I]); });
    }
}

template <class Lane>
consteval Kernels make_kernels() {
    return {skip_seeds<Lane>, permute_states<Lane>};
}

}  // namespace lanewise::bada55
