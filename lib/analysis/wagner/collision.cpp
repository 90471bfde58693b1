#include "analysis/wagner/collision.hpp"

#include <algorithm>
#include <numeric>

#include "base/append.hpp"
#include "base/buffer.hpp"

namespace lanewise::wagner {
namespace {

using Column = Toy::Column;

constexpr size_t leaves = 16;

/// Where a leaf's columns are in the matrix. Two leaves share three blocks, and halve the middle one.
struct Sources {
    Sources(size_t block_bits, size_t leaf)
        : bits(block_bits),
          first_paired((3 * (leaf / 2) + 2 * (leaf % 2)) << bits),
          first_single(((3 * (leaf / 2) + 1) << bits) + leaf % 2 * half()) {}

    [[nodiscard]] size_t half() const { return pow2(bits - 1); }

    size_t bits;
    size_t first_paired;
    size_t first_single;
};

/// A leaf's columns from some bit on, and as many words of them as are wanted.
template <size_t words>
class Terms {
public:
    using Value = std::array<uint64_t, words>;

    Terms(const std::vector<Column>& columns, Sources from, const Pass& pass, size_t leaf, size_t first_bit)
        : half_(from.half()), bits_(from.bits), values_(4 * half_) {
        // The block goes on for half its length, which spares a reduction. The singles follow, with the
        // constant.
        for (size_t i = 0; i < 3 * half_; ++i) {
            values_[i] = window(columns[from.first_paired + i % (2 * half_)], first_bit);
        }
        const auto constant = load_at_most<Column>(pass.constants[leaf].data(), pass.constants[leaf].size());
        for (size_t k = 0; k < half_; ++k) {
            values_[3 * half_ + k] =
                sum(window(columns[from.first_single + k], first_bit), window(constant, first_bit));
        }
    }

    /// A copy in registers, which stores of bytes cannot alias.
    struct View {
        const Value* values;
        size_t half;
        size_t bits;

        [[nodiscard]] LANEWISE_INLINE Value single(size_t k) const { return values[3 * half + k]; }

        [[nodiscard]] LANEWISE_INLINE Value pair(size_t index) const {
            const size_t first = index & (2 * half - 1);
            return sum(values[first], values[first + (index >> bits & (half - 1))]);
        }

        [[nodiscard]] LANEWISE_INLINE Value entry(uint64_t position) const {
            return sum(single(position & (half - 1)), pair(position >> (bits - 1)));
        }
    };

    [[nodiscard]] View view() const { return {values_.data(), half_, bits_}; }

    [[nodiscard]] LANEWISE_INLINE static Value sum(Value a, const Value& b) {
        for (size_t i = 0; i < words; ++i) {
            a[i] ^= b[i];
        }
        return a;
    }

private:
    static Value window(const Column& column, size_t first_bit) {
        const auto word = [&](size_t i) { return uint128_t{i < column.size() ? column[i] : 0}; };
        Value value;
        for (size_t i = 0, at = first_bit / 64; i < words; ++i, ++at) {
            value[i] = static_cast<uint64_t>((word(at + 1) << 64 | word(at)) >> first_bit % 64);
        }
        return value;
    }

    size_t half_;
    size_t bits_;
    std::vector<Value> values_;
};

template <size_t words>
class Triples final : public Leaf {
public:
    Triples(const std::vector<Column>& columns, Sources from, const Pass& pass, size_t leaf)
        : level_(pass.levels[0]),
          lows_(columns, from, pass, leaf, 0),
          highs_(columns, from, pass, leaf, level_.known_bits()),
          starts_(pow2(level_.known_bits()) + 2),
          pairs_(4 * pow2(2 * from.bits - 1)) {
        if (!pass.hints.empty()) {
            first_single_ = (pass.hints[leaf / 2] >> leaf % 2 * hint_bits) % pow2(hint_bits);
            single_step_ = pow2(hint_bits);
        }
        sort_pairs(from);
    }

    [[nodiscard]] size_t write(size_t part, Records out) const override {
        const auto lows = lows_.view();
        const auto highs = highs_.view();
        const size_t value_bytes = level_.value_bytes();
        const auto start_of = [&](size_t k) {
            return &starts_[(lows.single(k & (lows.half - 1))[0] ^ part << level_.zero_bits) %
                            pow2(level_.known_bits())];
        };
        size_t count = 0;
        for (size_t k = first_single_; k < lows.half; k += single_step_) {
            // The buckets are all over the table, so their bounds and then their pairs are fetched ahead.
            __builtin_prefetch(start_of(k + 16 * single_step_));
            const uint32_t* const later = start_of(k + 8 * single_step_);
            prefetch(pairs_.data() + 4 * size_t{later[0]},
                     lesser(4 * size_t{later[1] - later[0]}, 1024) + 63);
            const uint32_t* const start = start_of(k);
            const auto single = highs.single(k);
            uint8_t* record = out[count];
            const size_t some = lesser(start[1] - start[0], out.count - count);
            for (const uint64_t pair : std::span(pairs() + start[0], some)) {
                store(record, Terms<words>::sum(highs.pair(pair), single));
                store(record + value_bytes, pair << (highs.bits - 1) | k);
                record += out.stride;
            }
            count += some;
        }
        return count;
    }

private:
    [[nodiscard]] uint32_t* pairs() const { return reinterpret_cast<uint32_t*>(pairs_.data()); }

    /// The counts are two places on, so that filling the buckets leaves their starts.
    void sort_pairs(Sources from) {
        const auto lows = lows_.view();
        const uint64_t mask = pow2(level_.known_bits()) - 1;
        const size_t first = pow2(from.bits);  // Those before have the distance 0.
        const size_t end = first * from.half();
        for (size_t pair = first; pair < end; ++pair) {
            ++starts_[(lows.pair(pair)[0] & mask) + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (size_t pair = first; pair < end; ++pair) {
            pairs()[starts_[(lows.pair(pair)[0] & mask) + 1]++] = static_cast<uint32_t>(pair);
        }
    }

    Level level_;
    Terms<1> lows_;
    Terms<words> highs_;
    std::vector<uint32_t> starts_;
    Buffer pairs_;
    size_t first_single_ = 0;
    size_t single_step_ = 1;
};

template <size_t words>
class Sextuples final : public Evaluator {
public:
    Sextuples(const std::vector<Column>& columns, size_t bits, const Pass& pass, size_t leaf)
        : value_bytes_(pass.levels[1].value_bytes()),
          left_(columns, {bits, leaf}, pass, leaf, pass.levels[1].known_bits()),
          right_(columns, {bits, leaf + 1}, pass, leaf + 1, pass.levels[1].known_bits()) {}

    void evaluate(Records positions, Records out) const override {
        static_assert(2 * hint_bits == 8);
        const auto left = left_.view();
        const auto right = right_.view();
        const size_t value_bytes = value_bytes_;
        for (size_t i = 0; i < positions.count; ++i) {
            const auto a = load<uint64_t>(positions[i]);
            const auto b = load<uint64_t>(positions[i] + positions.stride / 2);
            store(out[i], Terms<words>::sum(left.entry(a), right.entry(b)));
            out[i][value_bytes] = static_cast<uint8_t>(b << hint_bits | a % pow2(hint_bits));
        }
    }

private:
    size_t value_bytes_;
    Terms<words> left_;
    Terms<words> right_;
};

}  // namespace

Collision::Collision(Toy toy) : toy_(toy), columns_(toy.columns()) {
    for (size_t i = 0; i < columns_.size(); ++i) {
        columns_[i] = toy.column(i);
    }
}

Traits Collision::traits(size_t /*depth*/) const {
    const size_t bits = toy_.block_bits();
    const size_t pairs = pow2(bits) * (pow2(bits - 1) - 1);
    // A bucket has at least 8 pairs. Two leaves are in use at a time.
    const size_t bucket_bits = 2 * bits - 4;
    const size_t leaf_bytes = 4 * (pairs + pow2(bucket_bits)) + pow2(bits + 1) * (8 + sizeof(Column));
    return {.bits = toy_.rows(),
            .lengths = std::vector(leaves, static_cast<double>(pairs << (bits - 1))),
            .position_bytes = ceil_div(3 * bits - 2, 8),
            .memory = static_cast<double>(2 * leaf_bytes + columns_.size() * sizeof(Column)),
            .generated_bits = bucket_bits};
}

void Collision::describe(Digest& digest) const {
    digest.add(as_bytes("fsb")).add(bytes_of_word(toy_.block_bits()));
}

Bytes Collision::target(size_t /*depth*/, uint64_t /*choice*/) const {
    return Bytes(toy_.rows() / 8);
}

std::unique_ptr<Leaf> Collision::leaf(const Pass& pass, size_t index) const {
    const Sources from(toy_.block_bits(), index);
    if (pass.levels[0].value_bits <= 64) {
        return std::make_unique<Triples<1>>(columns_, from, pass, index);
    }
    return std::make_unique<Triples<3>>(columns_, from, pass, index);
}

std::unique_ptr<Evaluator> Collision::evaluator(const Pass& pass, size_t index) const {
    if (pass.levels[1].value_bits <= 128) {
        return std::make_unique<Sextuples<2>>(columns_, toy_.block_bits(), pass, 2 * index);
    }
    return std::make_unique<Sextuples<3>>(columns_, toy_.block_bits(), pass, 2 * index);
}

std::optional<Answer> Collision::answer(size_t /*depth*/, uint64_t /*choice*/, ByteView positions) const {
    const size_t size = positions.size() / leaves;
    Answer columns;
    for (size_t leaf = 0; leaf < leaves; ++leaf) {
        const Sources from(toy_.block_bits(), leaf);
        const auto position = load_at_most<uint64_t>(&positions[leaf * size], size);
        const size_t block = 2 * from.half();
        const uint64_t pair = position / from.half();
        columns.insert(columns.end(),
                       {from.first_single + position % from.half(), from.first_paired + pair % block,
                        from.first_paired + (pair + pair / block) % block});
    }
    std::ranges::sort(columns);
    return toy_.flaw(columns) ? std::nullopt : std::optional(columns);
}

}  // namespace lanewise::wagner
