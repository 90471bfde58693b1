// Pairings as the library dispatches them, and beside that in each representation: the thesis's among them.
#include <algorithm>

#include "base/append.hpp"
#include "bench/harness.hpp"
#include "crypto/pairing/evaluate.hpp"
#include "lanewise/random.hpp"

namespace lanewise::bench {
namespace {

using namespace pairing;

constexpr size_t pairing_batch = 32;

Secret<32> random_scalar() {
    Secret<32> scalar;
    system_random(scalar.span());
    return scalar;
}

template <class Point>
Point random_point(Curve curve) {
    return multiply(Point::generator(curve), random_scalar().span());
}

/// Pairs whose product is 1, if there is an even number of them.
std::vector<std::pair<G1, G2>> random_pairs(Curve curve, size_t count) {
    std::vector<std::pair<G1, G2>> pairs;
    while (pairs.size() < count) {
        const auto p = random_point<G1>(curve);
        const auto q = random_point<G2>(curve);
        const Secret<32> k = random_scalar();
        pairs.emplace_back(multiply(p, k.span()), q);
        if (pairs.size() < count) {
            pairs.emplace_back(-p, multiply(q, k.span()));
        }
    }
    return pairs;
}

Bytes random_input(Curve curve, Operation operation, size_t pairs) {
    Bytes input;
    for (const auto& [p, q] : random_pairs(curve, pairs)) {
        append(input, p.bytes());
        append(input, q.bytes());
    }
    if (operation == Operation::g1_mul) {
        input = concatenate<Bytes>({random_point<G1>(curve).bytes(), random_scalar().span()});
    } else if (operation == Operation::g2_mul) {
        input = concatenate<Bytes>({random_point<G2>(curve).bytes(), random_scalar().span()});
    }
    return input;
}

/// From bytes to bytes, so every point is validated.
std::vector<Implementation> evaluations(Curve curve, Operation operation, size_t lines, size_t pairs) {
    const auto inputs = std::make_shared<std::vector<Bytes>>(lines);
    std::ranges::generate(*inputs, [&] { return random_input(curve, operation, pairs); });
    const std::vector<ByteView> views(inputs->begin(), inputs->end());
    const Answer wanted = evaluate(curve, operation, views).back();
    require(wanted.error.empty() && (operation != Operation::check || wanted.bytes.back() == 1), our_name);

    std::vector<Implementation> all;
    const auto add = [&](std::string name, const bn::Engine& engine) {
        require(evaluate(engine, operation, views).back().bytes == wanted.bytes, name);
        all.push_back({std::move(name),
                       [inputs, views, engine, operation] { (void)evaluate(engine, operation, views); }});
    };
    add(std::string(our_name), bn::race_engines(curve));
    for (const bn::Engine& engine :
         takes_pairs(operation) ? bn::available_engines(curve) : std::vector<bn::Engine>()) {
        add(std::string(our_name) + '/' + engine.single->name, engine);
    }
    return all;
}

/// As in a verifier of Groth's proofs: three of the four points of G2 belong to the key.
class PreparedCheck {
public:
    explicit PreparedCheck(Curve curve) : curve_(curve), pairs_(random_pairs(curve, 4)) {
        for (size_t i = 1; i < 4; ++i) {
            key_.emplace_back(pairs_[i].second);
        }
    }

    void run() {
        Product product(curve_);
        product.add(pairs_[0].first, pairs_[0].second);
        for (size_t i = 1; i < 4; ++i) {
            product.add(pairs_[i].first, key_[i - 1]);
        }
        require(product.is_one(), our_name);
    }

private:
    Curve curve_;
    std::vector<std::pair<G1, G2>> pairs_;
    std::vector<PreparedG2> key_;
};

}  // namespace

void add_pairing_cases(std::vector<Case>& cases) {
    for (const Curve curve : {Curve::bn256, Curve::alt_bn128}) {
        const std::string prefix = std::string(to_string(curve)) + '/';
        const auto add = [&](const char* name, Operation operation, size_t lines, size_t pairs,
                             size_t units) {
            cases.push_back(
                {prefix + name, "op", units, [=] { return evaluations(curve, operation, lines, pairs); }});
        };
        add("pairing", Operation::pair, 1, 1, 1);
        add("pairing-batch", Operation::pair, pairing_batch, 1, pairing_batch);
        add("check4", Operation::check, 1, 4, 1);
        add("check4-batch", Operation::check, pairing_batch / 4, 4, pairing_batch / 4);
        cases.push_back(peerless_case(prefix + "check4-prepared", 1, &PreparedCheck::run, curve));
        add("check64", Operation::check, 1, 64, 64);
        add("g1-mul", Operation::g1_mul, 1, 0, 1);
        add("g1-mul-batch", Operation::g1_mul, pairing_batch, 0, pairing_batch);
        add("g2-mul", Operation::g2_mul, 1, 0, 1);
        add("g2-mul-batch", Operation::g2_mul, pairing_batch, 0, pairing_batch);
    }
}

}  // namespace lanewise::bench
