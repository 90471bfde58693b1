// Deals products of pairings out to the kernels. Time depends on no value but whether a point is in G2.
#pragma once

#include <optional>
#include <span>

#include "base/scratch.hpp"
#include "crypto/pairing/designs.hpp"
#include "crypto/pairing/encoding.hpp"

namespace lanewise::bn {

inline constexpr Value value_one = {{{{1}}}};

/// Either point may be infinite.
[[nodiscard]] Pair make_pair(const Parameters& curve, const G1Point& p, const G2Point& q);

struct LoopProduct {
    std::span<const Pair> pairs;
    std::optional<Value> value = {};      ///< The loops of the pairs are multiplied into it.
    std::optional<size_t> outsider = {};  ///< The first pair whose point is not in G2.
};

/// If any pair has lines, the engine's single design is the one that made them.
void run_loops(const Engine& engine, std::span<LoopProduct> products);

void run_final_powers(const Engine& engine, std::span<Value> values, pairing::Exponent exponent);

/// The product of the loops of each input of EIP-197, unless it has a flaw.
struct EncodedLoops {
    std::vector<Flaw> flaws;
    SecretVector<Value> values;  ///< Of those that have none.

    EncodedLoops(const Engine& engine, std::span<const ByteView> inputs, uint64_t first_number = 1);
};

[[nodiscard]] size_t count_pairs(std::span<const ByteView> inputs);

/// How much of the stack those three may use.
[[nodiscard]] inline size_t stack_bytes(size_t products, size_t pairs) {
    return products == 1 && pairs <= 2 ? single_stack_bytes : batch_stack_bytes;
}

[[nodiscard]] uint64_t one_mask(const Value& value);

}  // namespace lanewise::bn
