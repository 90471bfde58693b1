#include "circuit.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <tuple>

namespace lanewise::arith {
namespace {

using Truth = Circuit::Truth;

/// Coordinates in a basis that is taken from the vectors as they come.
class Span {
public:
    uint32_t coordinates(Truth vector, bool may_grow) {
        uint32_t result = 0;
        for (const Row& row : rows_) {
            if (vector[row.pivot]) {
                vector ^= row.vector;
                result ^= row.coordinates;
            }
        }
        if (vector.none()) {
            return result;
        }
        if (!may_grow) {
            throw std::logic_error("a target is no sum of the pool");
        }
        const uint32_t unit = 1U << rows_.size();
        size_t pivot = 0;
        while (!vector[pivot]) {
            ++pivot;
        }
        rows_.push_back({vector, pivot, result ^ unit});
        return unit;
    }

    [[nodiscard]] size_t dimension() const { return rows_.size(); }

private:
    struct Row {
        Truth vector;
        size_t pivot;
        uint32_t coordinates;
    };

    std::vector<Row> rows_;
};

/// For each vector of a space, the fewest known vectors that add up to it. At first the basis is known.
class Distances {
public:
    explicit Distances(size_t dimension) : table_(size_t{1} << dimension) {
        for (size_t v = 1; v < table_.size(); ++v) {
            table_[v] = static_cast<uint8_t>(table_[v / 2] + v % 2);
        }
    }

    [[nodiscard]] int of(uint32_t vector) const { return table_[vector]; }

    [[nodiscard]] int with(uint32_t known, uint32_t vector) const {
        return std::min(of(vector), of(vector ^ known) + 1);
    }

    void learn(uint32_t known) {
        const bool is_new = of(known) > 1;
        for (uint32_t v = 0; is_new && v < table_.size(); ++v) {
            table_[v] = static_cast<uint8_t>(with(known, v));
        }
    }

    /// The rule of Boyar and Peralta, by which less is better: a sum that is itself a target; else the one
    /// that brings the targets nearest; else the one that leaves their distances most uneven.
    [[nodiscard]] std::tuple<bool, int, int> rank(uint32_t sum, const std::vector<uint32_t>& targets) const {
        int total = 0;
        int squares = 0;
        for (const uint32_t target : targets) {
            total += with(sum, target);
            squares += with(sum, target) * with(sum, target);
        }
        return {of(sum) < 2 || std::ranges::count(targets, sum) == 0, total, -squares};
    }

private:
    std::vector<uint8_t> table_;
};

}  // namespace

Circuit::Circuit(uint64_t seed) : random_(seed) {
    for (const Truth& input : bits_of(std::identity(), 8)) {
        nodes_.push_back({0, 0, 0, input});
    }
}

Truth Circuit::truth_of(const std::function<bool(uint8_t)>& function) {
    Truth truth;
    for (size_t x = 0; x < truth.size(); ++x) {
        truth[x] = function(static_cast<uint8_t>(x));
    }
    return truth;
}

std::vector<Truth> Circuit::bits_of(const std::function<uint8_t(uint8_t)>& map, size_t count) {
    std::vector<Truth> bits(count);
    for (size_t x = 0; x < Truth().size(); ++x) {
        const uint8_t image = map(static_cast<uint8_t>(x));
        for (size_t i = 0; i < count; ++i) {
            bits[i][x] = (image >> i & 1) != 0;
        }
    }
    return bits;
}

Circuit::Wire Circuit::both(Wire a, Wire b) {
    nodes_.push_back({'&', a, b, nodes_[a].truth & nodes_[b].truth});
    return nodes_.size() - 1;
}

Circuit::Wires Circuit::sums(Wires& pool, const std::vector<Truth>& targets) {
    Span span;
    std::vector<uint32_t> known(pool.size());
    std::vector<uint32_t> wanted(targets.size());
    std::ranges::transform(pool, known.begin(),
                           [&](Wire w) { return span.coordinates(nodes_[w].truth, true); });
    std::ranges::transform(targets, wanted.begin(),
                           [&](const Truth& t) { return span.coordinates(t, false); });
    Distances distances(span.dimension());
    std::ranges::for_each(known, [&](uint32_t vector) { distances.learn(vector); });

    while (std::ranges::any_of(wanted, [&](uint32_t target) { return distances.of(target) > 1; })) {
        std::vector<std::tuple<std::tuple<bool, int, int>, uint64_t, size_t, size_t>> choices;
        for (size_t i = 0; i < known.size(); ++i) {
            for (size_t j = 0; j < i; ++j) {
                choices.emplace_back(distances.rank(known[i] ^ known[j], wanted), random_(), i, j);
            }
        }
        const auto [rank, lot, i, j] = std::ranges::min(choices);
        nodes_.push_back({'^', pool[j], pool[i], nodes_[pool[i]].truth ^ nodes_[pool[j]].truth});
        pool.push_back(nodes_.size() - 1);
        known.push_back(known[i] ^ known[j]);
        distances.learn(known.back());
    }
    Wires outputs;
    for (const uint32_t target : wanted) {
        outputs.push_back(pool.at(std::ranges::find(known, target) - known.begin()));
    }
    return outputs;
}

/// Next comes the gate that is the last reader of the most values; among those, the one with the newest
/// input.
Circuit::Wires Circuit::schedule() const {
    std::vector<size_t> readers(nodes_.size());
    std::vector<size_t> done_at(nodes_.size());
    std::fill_n(done_at.begin(), 8, 1);
    for (size_t w = 8; w < nodes_.size(); ++w) {
        ++readers[nodes_[w].a];
        ++readers[nodes_[w].b];
    }
    const auto merit = [&](Wire w) {
        const Wire a = nodes_[w].a;
        const Wire b = nodes_[w].b;
        const bool ready = done_at[w] == 0 && done_at[a] != 0 && done_at[b] != 0;
        const std::array last = {readers[a] == 1, readers[b] == 1, readers[w] == 0};
        return std::tuple(ready, std::ranges::count(last, true), std::max(done_at[a], done_at[b]));
    };
    Wires order;
    while (order.size() < gates()) {
        Wire best = 8;
        for (Wire w = 9; w < nodes_.size(); ++w) {
            best = merit(w) > merit(best) ? w : best;
        }
        order.push_back(best);
        done_at[best] = 1 + order.size();
        --readers[nodes_[best].a];
        --readers[nodes_[best].b];
    }
    return order;
}

std::string Circuit::code(const Wires& outputs) const {
    const auto name = [](Wire w) {
        return w < 8 ? "in[" + std::to_string(w) + ']' : 'w' + std::to_string(w);
    };
    std::string text;
    const auto deliver = [&](Wire w) {
        for (size_t i = 0; i < outputs.size(); ++i) {
            text += outputs[i] == w ? "    put(" + std::to_string(i) + "U, " + name(w) + ");\n" : "";
        }
    };
    std::ranges::for_each(inputs(), deliver);
    for (const Wire w : schedule()) {
        const Node& node = nodes_[w];
        text += "    const V " + name(w) + " = " + name(node.a) + ' ' + node.operation + ' ' + name(node.b) +
                ";\n";
        deliver(w);
    }
    return text;
}

}  // namespace lanewise::arith
