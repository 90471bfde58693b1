// Decides which pairs are relations: chapter 3 of Miele's thesis, breadth first.
//
// A pair is a stack of pieces, the unfactored parts of its norms. One of them at a time waits in the queue,
// and the first that proves a pair hopeless ends it. The doubtful pieces go first. Only when all of them are
// down to the large prime bound do the others follow, which hold the primes that the siever found and did not
// pass on. What is tried on a pair depends on that pair alone, so the result is the same however pairs are
// batched.
#pragma once

#include "analysis/cofactor/lines.hpp"
#include "analysis/cofactor/tally.hpp"
#include "analysis/factor/schedule.hpp"
#include "base/pool.hpp"
#include "io/reordered_text.hpp"

namespace lanewise::cofactor {

[[nodiscard]] constexpr bool is_yield(double share) {
    return share > 0 && share <= 1;
}

struct Options {
    double yield = 0.99;  ///< The share of the relations to find.
    bool timed = false;   ///< Whether to measure the stages.
};

/// For one thread.
class Sifter {
public:
    Sifter(const Job& job, const Options& options, factor::Device& device);

    /// Takes a pair, unless it has a flaw, and works while enough is waiting. If q does not divide its norm,
    /// that is a flaw only with `suspicious`, and where nothing else shows that the pair fits that
    /// polynomial.
    [[nodiscard]] Flaw add(const Survivor& survivor, const SpecialQ& q, bool suspicious);

    /// Returns the relations among the pairs since the last call, in their order, and adds to the tally.
    [[nodiscard]] std::string finish(Tally& tally);

private:
    /// Which primes a piece has if the pair is a relation.
    enum class Kind : uint8_t {
        large,   ///< Above lim.
        small,   ///< Up to lim.
        mixed,   ///< Any, but those above lim within mfb.
        smooth,  ///< Any.
    };

    enum class State : uint8_t { raw, untested, composite, no_power };

    struct Piece {
        Integer n;
        factor::Effort effort;
        uint8_t side;
        Kind kind;
        State state;
        bool doubtful;
        bool stubborn;  ///< It has outlasted its kind's schedule, and is on that for the hardest of its kind.
    };

    struct Pair {
        int64_t a;
        uint64_t b;
        size_t place;
        double allowance;  ///< The chance with which each hard piece may be given up though it is smooth.
        std::array<Integer, 2> norms;
        std::array<std::vector<uint64_t>, 2> primes;
        std::vector<Piece> pieces;  ///< Those from `depth` on are only kept for their memory.
        size_t depth;

        Piece& top() { return pieces[depth - 1]; }
        Piece& push(size_t side, Kind kind, State state, bool doubtful);
    };

    /// Nothing while a pair goes on.
    using Verdict = std::optional<Fate>;

    Flaw divide_norms(Pair& pair, const Survivor& survivor, const SpecialQ& q, bool suspicious);
    Verdict admit(Pair& pair, const Survivor& survivor);
    Verdict admit_cofactor(Pair& pair, size_t side, const Integer& cofactor);
    void trial_divide(Pair& pair);
    Verdict classify(Pair& pair);
    Verdict split(Pair& pair, const Integer& divisor);
    void choose(Pair& pair);
    Verdict proceed(uint32_t ticket);
    Verdict attack(uint32_t ticket);
    Verdict learn(uint32_t ticket, const Integer& result);
    void conclude(uint32_t ticket, Verdict verdict);
    Fate publish(Pair& pair);
    void run_queue();

    [[nodiscard]] bool within_lpb(const Integer& n, size_t side) const;
    [[nodiscard]] bool is_hard(const Piece& piece) const;
    [[nodiscard]] factor::Schedule& schedule_of(const Piece& piece);
    [[nodiscard]] double* clock_for(Stage stage);

    const Job& job_;
    Options options_;
    bool thorough_;
    factor::Queue queue_;
    std::vector<factor::Schedules> schedules_;  // By side and kind.
    ObjectPool<Pair> pairs_;
    io::ReorderedText relations_;
    Tally tally_;
    std::pair<uint64_t, bool> last_q_ = {1, false};  // And whether it is prime.
    std::array<Integer, 2> rests_;
    Integer scratch_;
    std::string line_;
};

}  // namespace lanewise::cofactor
