// Builds short circuits of XOR and AND gates on eight inputs. Only the build's generators use it.
#pragma once

#include <bitset>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "base/compiler.hpp"

namespace lanewise::arith {

class Circuit {
public:
    /// A function of the inputs. Bit x is its value where input i is bit i of x.
    using Truth = std::bitset<256>;
    using Wire = size_t;
    using Wires = std::vector<Wire>;

    /// The seed breaks ties. Every machine builds the same circuit from it.
    explicit Circuit(uint64_t seed);

    [[nodiscard]] static Truth truth_of(const std::function<bool(uint8_t)>& function);

    /// The bits of a map of bytes.
    [[nodiscard]] static std::vector<Truth> bits_of(const std::function<uint8_t(uint8_t)>& map, size_t count);

    [[nodiscard]] static Wires inputs() { return {0, 1, 2, 3, 4, 5, 6, 7}; }

    [[nodiscard]] Wire both(Wire a, Wire b);

    /// Computes each target as a sum of wires of the pool, which the new wires join. Throws if one is no such
    /// sum. Time and memory double with each dimension of the pool's span.
    [[nodiscard]] Wires sums(Wires& pool, const std::vector<Truth>& targets);

    [[nodiscard]] size_t gates() const { return nodes_.size() - 8; }

    /// For choices that the seed should decide.
    [[nodiscard]] size_t below(size_t bound) { return random_() % bound; }

    /// C++ statements that read in[i], and call put(i, value) for each output as soon as it is known. They
    /// are ordered so that few values are alive at once.
    [[nodiscard]] std::string code(const Wires& outputs) const;

private:
    struct Node {
        char operation;
        Wire a, b;
        Truth truth;
    };

    [[nodiscard]] Wires schedule() const;

    std::vector<Node> nodes_;
    std::mt19937_64 random_;
};

}  // namespace lanewise::arith
