// The public pairing, its products, and prepared points.
#include <algorithm>

#include "crypto/pairing/access.hpp"
#include "crypto/pairing/loops.hpp"
#include "lanewise/backend.hpp"

namespace lanewise::pairing {

/// The lines are in the representation of the design that made them, so only that can use them.
struct PreparedG2::Lines {
    G2 point;
    Backend backend;
    const bn::Design* design;
    Scratch memory;

    Lines(const G2& q, const bn::Engine& engine)
        : point(q),
          backend(active_backend()),
          design(engine.single),
          memory(design->line_bytes * bn::most_steps) {
        with_stack_wiped(bn::single_stack_bytes, [&] {
            const bn::Pair pair = bn::make_pair(*engine.curve, {}, Access::unwrap(q.curve(), q));
            uint64_t in_g2 = 0;
            design->walk(*engine.curve, &in_g2, memory.data(), &pair.q);
        });
    }
};

PreparedG2::PreparedG2(const G2& q) : lines_(std::make_shared<Lines>(q, bn::fastest_engine(q.curve()))) {}

struct Product::State {
    /// Enough to fill the lanes.
    static constexpr size_t most_waiting = bn::most_lanes * bn::most_rounds;

    Curve curve;
    SecretVector<bn::Value> done = {};  ///< The product of the loops that have run, once there is one.
    SecretVector<bn::Pair> waiting = {};

    /// What the waiting pairs point into. They all have the same design.
    std::vector<std::shared_ptr<const PreparedG2::Lines>> prepared = {};

    void add(const G1& p, const G2& q, const void* lines) {
        waiting.push_back(
            bn::make_pair(bn::parameters(curve), Access::unwrap(curve, p), Access::unwrap(curve, q)));
        waiting.back().lines = lines;
        if (waiting.size() == most_waiting) {
            with_stack_wiped(bn::batch_stack_bytes, [&] { done.assign(1, loops()); });
            waiting.clear();
            prepared.clear();
        }
    }

    void multiply(const bn::Value& value) {
        if (done.empty()) {
            done.push_back(value);
        } else {
            bn::fastest_engine(curve).single->multiply(bn::parameters(curve), done.data(), &value);
        }
    }

    /// Of all pairs so far.
    [[nodiscard]] bn::Value loops() const {
        bn::Engine engine = bn::fastest_engine(curve, waiting.size());
        if (!prepared.empty()) {
            engine.single = prepared[0]->design;
        }
        bn::LoopProduct product = {waiting, done.empty() ? std::nullopt : std::optional(done[0])};
        bn::run_loops(engine, {&product, 1});
        return product.value.value_or(bn::value_one);
    }

    [[nodiscard]] size_t stack_bytes() const { return bn::stack_bytes(1, waiting.size()); }
};

/// Enough for the copies of a pair that are made on the way in.
constexpr size_t shallow_stack_bytes = 4096;

Product::Product(Curve curve) : state_(std::make_unique<State>(State{curve})) {}
Product::Product(Product&&) noexcept = default;
Product& Product::operator=(Product&&) noexcept = default;
Product::~Product() = default;

void Product::add(const G1& p, const G2& q) {
    with_stack_wiped(shallow_stack_bytes, [&] { state_->add(p, q, nullptr); });
}

void Product::add(const G1& p, const PreparedG2& q) {
    const PreparedG2::Lines& lines = *q.lines_;
    auto& prepared = state_->prepared;
    if (lines.backend != active_backend() || (!prepared.empty() && prepared[0]->design != lines.design)) {
        add(p, lines.point);
        return;
    }
    Access::require_curve(state_->curve, p.curve());
    Access::require_curve(state_->curve, lines.point.curve());
    prepared.push_back(q.lines_);
    with_stack_wiped(shallow_stack_bytes, [&] { state_->add(p, lines.point, lines.memory.data()); });
}

void Product::add(const Product& other) {
    Access::require_curve(state_->curve, other.state_->curve);
    with_stack_wiped(other.state_->stack_bytes(), [&] { state_->multiply(other.state_->loops()); });
}

void Product::add_encoded(ByteView pairs, uint64_t first_number) {
    if (const bn::Flaw flaw = bn::find_flaw_in_length(pairs.size(), first_number)) {
        throw Error(Fault::bad_input, *flaw);
    }
    const size_t count = pairs.size() / pair_bytes;
    with_stack_wiped(bn::stack_bytes(1, count), [&] {
        State all = {state_->curve, state_->done};
        for (size_t i = 0; i < count; i += State::most_waiting) {
            const size_t size = std::min(State::most_waiting, count - i);
            const ByteView some = pairs.subspan(i * pair_bytes, size * pair_bytes);
            const bn::EncodedLoops loops(bn::fastest_engine(all.curve, size), {&some, 1}, first_number + i);
            if (loops.flaws[0]) {
                throw Error(Fault::bad_input, *loops.flaws[0]);
            }
            all.multiply(loops.values[0]);
        }
        state_->done.swap(all.done);
    });
}

Gt Product::value(Exponent exponent) const {
    return with_stack_wiped(state_->stack_bytes(), [&] {
        bn::Value value = state_->loops();
        bn::run_final_powers(bn::fastest_engine(state_->curve), {&value, 1}, exponent);
        return Access::wrap(state_->curve, value);
    });
}

bool Product::is_one() const {
    return value(Exponent::mcl) == Gt::identity(state_->curve);
}

Gt pair(const G1& p, const G2& q, Exponent exponent) {
    Product product(p.curve());
    product.add(p, q);
    return product.value(exponent);
}

}  // namespace lanewise::pairing
