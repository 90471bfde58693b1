// The bodies of the kernels that walk. A round is three launches: each thread multiplies up the denominators
// of its walks; a few threads invert those products, in batches again; and each thread finishes its steps.
#pragma once

#include "analysis/rho/binary_step.hpp"
#include "cuda/walk_field.hpp"

namespace lanewise::gpu {

inline constexpr size_t walk_block_threads = 128;
inline constexpr size_t walks_in_thread = 16;
inline constexpr size_t products_in_inversion = 32;

/// A walk that has ended. It rests for the remaining rounds of the run.
struct Ending {
    uint32_t slot;
    uint32_t steps;  ///< That it has taken in this run.
    uint64_t key;
    uint64_t mark;  ///< All ones, if it has met a special case of the group law.
};

struct WalkCounts {
    uint32_t endings;
    uint32_t discarded;
};

/// The first words of a walk. Its coordinates follow, and then a number for the kernels' own use.
enum : size_t { row_word, history_word, walk_head = 3 };

enum class Phase : uint8_t { reseed, forward, invert, backward };

/// Its pointers are the device's. Word w of slot s is walks[w * slots + s], and thread t has the slots t,
/// t + slots / walks_in_thread, ..., so that a warp's accesses coalesce.
struct WalkLaunch {
    Phase phase;
    size_t shape;  ///< An index of WalkShapes.
    rho::Rules rules;
    size_t slots;
    uint32_t round;  ///< Of this run.
    size_t fresh_count;
    const uint32_t* constants;  ///< Those that a stepper is made from.
    const uint32_t* table;      ///< Rows; or the Frobenius walk's maps, in words of 64 bits.
    const uint32_t* fresh;      ///< Each is a slot, and the words of its new walk.
    uint32_t* walks;
    uint32_t* products;  ///< Two numbers for each thread, laid out as the walks are.
    WalkCounts* counts;
    Ending* endings;  ///< Room for one of each slot, so it cannot overflow.

    [[nodiscard]] LANEWISE_INLINE size_t walking_threads() const { return slots / walks_in_thread; }

    [[nodiscard]] LANEWISE_INLINE size_t threads() const {
        return phase == Phase::reseed   ? fresh_count
               : phase == Phase::invert ? ceil_div(walking_threads(), products_in_inversion)
                                        : walking_threads();
    }

    [[nodiscard]] size_t blocks() const { return ceil_div(threads(), walk_block_threads); }
};

/// Returns the count from before.
LANEWISE_INLINE uint32_t count_one(uint32_t& count) {
#ifdef __CUDA_ARCH__
    return atomicAdd(&count, 1U);
#else
    return count++;
#endif
}

enum class WalkKind : uint8_t { prime, binary, frobenius };

/// Its limbs have 32 bits.
struct WalkShape {
    WalkKind kind;
    size_t genus;
    size_t limbs;
};

template <class Steps, WalkKind Kind>
class WalkThread {
    using Field = typename Steps::Field;
    using Number = typename Field::Number;
    static constexpr size_t limbs = sizeof(Number) / 4;

public:
    static constexpr WalkShape shape = {Kind, Steps::coordinates / 2, limbs};

    template <Phase Which>
    LANEWISE_INLINE static void run(const WalkLaunch& launch, size_t thread) {
        if (thread >= launch.threads()) {
            return;
        }
        const WalkThread self(launch, thread);
        if constexpr (Which == Phase::reseed) {
            self.reseed();
        } else if constexpr (Which == Phase::forward) {
            self.forward();
        } else if constexpr (Which == Phase::invert) {
            self.invert();
        } else {
            self.backward();
        }
    }

private:
    static constexpr size_t before_word = walk_head + Steps::coordinates * limbs;
    static constexpr uint32_t resting = ~uint32_t{0};

    struct Walk {
        Number point[Steps::coordinates];
        typename Steps::Pending pending;
    };

    LANEWISE_INLINE WalkThread(const WalkLaunch& launch, size_t thread)
        : launch_(launch), thread_(thread), steps_(steps_of(launch)) {}

    LANEWISE_INLINE static Steps steps_of(const WalkLaunch& launch) {
        Number constants[rho::constant_count];
        unrolled<rho::constant_count>(
            [&]<size_t I>() { constants[I] = read(launch.constants + I * limbs, 1); });
        return {launch.rules, constants};
    }

    LANEWISE_INLINE static Number read(const uint32_t* from, size_t stride) {
        uint32_t words[limbs];
        unrolled<limbs>([&]<size_t I>() { words[I] = from[I * stride]; });
        return load<Number>(words);
    }

    LANEWISE_INLINE static void write(uint32_t* to, size_t stride, const Number& number) {
        uint32_t words[limbs];
        store(words, number);
        unrolled<limbs>([&]<size_t I>() { to[I * stride] = words[I]; });
    }

    [[nodiscard]] LANEWISE_INLINE uint32_t* word_at(size_t slot, size_t word) const {
        return launch_.walks + word * launch_.slots + slot;
    }

    /// Both passes call it, since that costs less than keeping its result in memory.
    LANEWISE_INLINE Walk begin(size_t slot) const {
        Walk walk;
        unrolled<Steps::coordinates>(
            [&]<size_t I>() { walk.point[I] = read(word_at(slot, walk_head + I * limbs), launch_.slots); });
        if constexpr (Steps::row_size == 0) {
            steps_.begin(&walk, reinterpret_cast<const uint64_t*>(launch_.table));
        } else {
            Number row[Steps::row_size];
            const uint32_t* const limbs_of_row = launch_.table + *word_at(slot, row_word) * sizeof row / 4;
            unrolled<Steps::row_size>([&]<size_t I>() { row[I] = read(limbs_of_row + I * limbs, 1); });
            steps_.begin(walk.pending, walk.point, row);
        }
        return walk;
    }

    LANEWISE_INLINE void end(size_t slot, uint32_t steps, uint64_t key, uint64_t mark) const {
        launch_.endings[count_one(launch_.counts->endings)] = {static_cast<uint32_t>(slot), steps, key, mark};
        *word_at(slot, row_word) = resting;
    }

    LANEWISE_INLINE void reseed() const {
        const uint32_t* const fresh = launch_.fresh + thread_ * (1 + before_word);
        for (size_t word = 0; word < before_word; ++word) {
            *word_at(fresh[0], word) = fresh[1 + word];
        }
    }

    LANEWISE_INLINE void forward() const {
        const size_t stride = launch_.walking_threads();
        Number product = {{1}};
        for (size_t slot = thread_; slot < launch_.slots; slot += stride) {
            if (*word_at(slot, row_word) == resting) {
                continue;
            }
            const typename Steps::Pending pending = begin(slot).pending;
            if (steps_.field.is_zero(pending.denominator)) {
                end(slot, launch_.round, 0, ~uint64_t{0});
                continue;
            }
            write(word_at(slot, before_word), launch_.slots, product);
            product = steps_.field.multiply(product, pending.denominator);
        }
        write(launch_.products + thread_, stride, product);
    }

    LANEWISE_INLINE void invert() const {
        const Field& field = steps_.field;
        const size_t count = launch_.walking_threads();
        const size_t stride = launch_.threads();
        uint32_t* const befores = launch_.products + limbs * count;
        Number rest = {{1}};
        size_t at = thread_;
        for (; at < count; at += stride) {
            write(befores + at, count, rest);
            rest = field.multiply(rest, read(launch_.products + at, count));
        }
        for (rest = field.invert(rest); at != thread_;) {
            at -= stride;
            const Number product = read(launch_.products + at, count);
            write(launch_.products + at, count, field.multiply(rest, read(befores + at, count)));
            rest = field.multiply(rest, product);
        }
    }

    LANEWISE_INLINE void backward() const {
        const size_t stride = launch_.walking_threads();
        Number rest = read(launch_.products + thread_, stride);
        for (size_t slot = thread_ + launch_.slots; slot != thread_;) {
            if (slot -= stride; *word_at(slot, row_word) != resting) {
                finish(slot, rest);
            }
        }
    }

    LANEWISE_INLINE void finish(size_t slot, Number& rest) const {
        Walk walk = begin(slot);
        const Number inverse = steps_.field.multiply(rest, read(word_at(slot, before_word), launch_.slots));
        rest = steps_.field.multiply(rest, walk.pending.denominator);
        rho::Heading<uint64_t> heading = {
            *word_at(slot, row_word),
            *word_at(slot, history_word) | uint64_t{*word_at(slot, history_word + 1)} << 32, 0, 0};
        if (steps_.finish(walk.point, heading, walk.pending, inverse) != 0) {
            count_one(launch_.counts->discarded);
        }
        *word_at(slot, row_word) = static_cast<uint32_t>(heading.row);
        *word_at(slot, history_word) = static_cast<uint32_t>(heading.history);
        *word_at(slot, history_word + 1) = static_cast<uint32_t>(heading.history >> 32);
        unrolled<Steps::coordinates>(
            [&]<size_t I>() { write(word_at(slot, walk_head + I * limbs), launch_.slots, walk.point[I]); });
        if ((heading.mark & launch_.rules.mark_mask) == 0) {
            end(slot, launch_.round + 1, heading.key, heading.mark);
        }
    }

    const WalkLaunch& launch_;
    size_t thread_;
    Steps steps_;
};

template <class... Threads>
struct Shapes {
    static constexpr WalkShape all[] = {Threads::shape...};

    /// Calls action<Thread, Phase>() for those of a launch.
    template <class Action>
    static void choose(const WalkLaunch& launch, Action action) {
        size_t index = 0;
        ((index++ == launch.shape ? choose_phase<Threads>(launch.phase, action) : void()), ...);
    }

private:
    template <class Thread, class Action>
    static void choose_phase(Phase phase, Action action) {
        switch (phase) {
            case Phase::reseed:
                return action.template operator()<Thread, Phase::reseed>();
            case Phase::forward:
                return action.template operator()<Thread, Phase::forward>();
            case Phase::invert:
                return action.template operator()<Thread, Phase::invert>();
            case Phase::backward:
                return action.template operator()<Thread, Phase::backward>();
        }
    }
};

template <size_t Genus, size_t Limbs>
using PrimeThread = WalkThread<rho::Stepper<WalkField<Limbs>, Genus>, WalkKind::prime>;

template <size_t Words>
using BinaryField = rho::CarrylessField<rho::PlainCarryless, Words>;

template <size_t Words>
using BinaryThread = WalkThread<rho::BinaryStepper<BinaryField<Words>>, WalkKind::binary>;

template <size_t Words>
using FrobeniusThread = WalkThread<rho::FrobeniusStepper<BinaryField<Words>>, WalkKind::frobenius>;

using WalkShapes =
    Shapes<PrimeThread<1, 2>, PrimeThread<1, 3>, PrimeThread<1, 4>, PrimeThread<1, 5>, PrimeThread<1, 9>,
           PrimeThread<2, 2>, PrimeThread<2, 5>, BinaryThread<1>, BinaryThread<2>, BinaryThread<3>,
           FrobeniusThread<1>, FrobeniusThread<2>, FrobeniusThread<3>>;

}  // namespace lanewise::gpu
