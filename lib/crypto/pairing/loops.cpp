#include "crypto/pairing/loops.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "lanewise/pairing.hpp"

namespace lanewise::bn {
namespace {

/// As many pairs of a product as can share their squarings in one lane.
struct Strand {
    LoopProduct* product;
    size_t first;
    size_t count;

    /// In single loops. Three tenths of one are its squarings, and a quarter goes to finding its lines.
    [[nodiscard]] double cost(bool takes_lines) const {
        double sum = 0.3;
        for (const Pair& pair : product->pairs.subspan(first, count)) {
            sum += takes_lines && pair.lines != nullptr ? 0.45 : 0.7;
        }
        return sum;
    }
};

/// Strands of at most a given length, the longest first, in the calls that would take the least time for
/// them.
struct Plan {
    struct Call {
        const Design* design;
        std::span<const Strand> strands;
    };

    std::vector<Strand> strands;
    std::vector<Call> calls;
    double cost = 0;  ///< In single loops.

    Plan(const Engine& engine, std::span<LoopProduct> products, size_t length) {
        for (LoopProduct& product : products) {
            for (size_t first = 0; first < product.pairs.size(); first += length) {
                strands.push_back({&product, first, std::min(length, product.pairs.size() - first)});
            }
        }
        std::ranges::sort(strands, std::greater(), &Strand::count);

        // Joining a strand to others takes a little too.
        cost = 0.04 * static_cast<double>(strands.size());
        for (std::span<const Strand> rest = strands; !rest.empty();
             rest = rest.subspan(calls.back().strands.size())) {
            const std::span<const Strand> some = rest.first(std::min(rest.size(), engine.batch->lanes));
            const auto add_cost = [](double sum, const Strand& s) { return sum + s.cost(true); };
            const double in_lanes = engine.batch_cost * rest[0].cost(false);
            const bool pays =
                some.size() > 1 && in_lanes < std::accumulate(some.begin(), some.end(), 0.0, add_cost);
            calls.push_back(pays ? Call{engine.batch, some} : Call{engine.single, rest.first(1)});
            cost += pays ? in_lanes : rest[0].cost(true);
        }
    }
};

/// Shorter strands and spare lanes are filled up with pairs that do not count.
void run_strands(const Engine& engine, const Design& design, std::span<const Strand> strands) {
    const Parameters& curve = *engine.curve;
    const size_t rounds = strands[0].count;
    Pair pairs[most_rounds * most_lanes];
    std::ranges::fill(pairs, Pair{{}, curve.g2, nullptr});
    for (size_t lane = 0; const auto& [product, first, count] : strands) {
        for (size_t j = 0; j < count; ++j) {
            pairs[j * design.lanes + lane] = product->pairs[first + j];
        }
        ++lane;
    }
    Value values[most_lanes];
    uint64_t in_g2[most_rounds * most_lanes];
    design.miller(curve, values, in_g2, pairs, rounds);
    ct::declassify(in_g2,
                   sizeof(uint64_t) * rounds * design.lanes);  // Whether an encoding is valid is public.

    for (size_t lane = 0; const auto& [product, first, count] : strands) {
        for (size_t j = 0; j < count; ++j) {
            if (in_g2[j * design.lanes + lane] == 0) {
                product->outsider = std::min(first + j, product->outsider.value_or(first + j));
            }
        }
        if (product->value) {
            engine.single->multiply(curve, &*product->value, &values[lane]);
        } else {
            product->value = values[lane];
        }
        ++lane;
    }
}

/// Appends the pairs that come before any flaw which shows without Miller's loop.
Flaw read_pairs(const Parameters& curve, SecretVector<Pair>& pairs, ByteView input, uint64_t number) {
    if (Flaw flaw = find_flaw_in_length(input.size(), number)) {
        return flaw;
    }
    for (; !input.empty(); input = input.subspan(pairing::pair_bytes), ++number) {
        const auto p = read_numbers<2>(input.data());
        const auto q = read_numbers<4>(input.data() + sizeof p);
        Flaw flaw = find_flaw(curve, p);
        flaw = flaw ? flaw : find_flaw(curve, q);
        if (flaw) {
            return fmt::format("pair {}: {}", number, *flaw);
        }
        pairs.push_back(make_pair(curve, p, q));
    }
    return std::nullopt;
}

}  // namespace

Pair make_pair(const Parameters& curve, const G1Point& p, const G2Point& q) {
    const uint64_t infinite = zero_mask(q);
    return {select(infinite, {}, p), select(infinite, curve.g2, q), nullptr};
}

void run_loops(const Engine& engine, std::span<LoopProduct> products) {
    size_t pairs = 0;
    for (const LoopProduct& product : products) {
        pairs += product.pairs.size();
    }
    // Long strands share more squarings, and short ones fill more lanes.
    size_t length = 1;
    while (length < most_rounds && length * engine.batch->lanes < pairs) {
        ++length;
    }
    const Plan long_strands(engine, products, most_rounds);
    const Plan short_strands(engine, products, length);
    for (const auto& [design, strands] :
         (short_strands.cost < long_strands.cost ? short_strands : long_strands).calls) {
        run_strands(engine, *design, strands);
    }
}

void run_final_powers(const Engine& engine, std::span<Value> values, pairing::Exponent exponent) {
    in_lanes(engine, values, *engine.single, *engine.batch,
             [&](const Design& design, Value* block, auto /*index*/) {
                 design.final_power(*engine.curve, block, exponent);
             });
}

EncodedLoops::EncodedLoops(const Engine& engine, std::span<const ByteView> inputs, uint64_t first_number) {
    SecretVector<Pair> pairs;
    pairs.reserve(count_pairs(inputs));  // So the products can point into it.
    SecretVector<LoopProduct> products;
    for (const ByteView input : inputs) {
        const size_t before = pairs.size();
        flaws.push_back(read_pairs(*engine.curve, pairs, input, first_number));
        products.push_back({std::span(pairs).subspan(before)});
    }
    run_loops(engine, products);
    for (size_t i = 0; i < inputs.size(); ++i) {
        if (const auto outsider = products[i].outsider) {
            flaws[i] = fmt::format("pair {}: {}", first_number + *outsider, outside_g2);
        }
        if (!flaws[i]) {
            values.push_back(products[i].value.value_or(value_one));
        }
    }
}

size_t count_pairs(std::span<const ByteView> inputs) {
    return std::accumulate(inputs.begin(), inputs.end(), size_t{0}, [](size_t sum, ByteView input) {
        return sum + input.size() / pairing::pair_bytes;
    });
}

uint64_t one_mask(const Value& value) {
    Value difference = value;
    difference.at[0].word[0] ^= 1;
    return zero_mask(difference);
}

}  // namespace lanewise::bn
