#include "analysis/cofactor/sifter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/factor/trial_division.hpp"
#include "arith/primality.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"

namespace lanewise::cofactor {
namespace {

using namespace arith;
using factor::trial_bits;

/// The chance of giving up on a smooth piece where nothing is to be missed.
constexpr double negligible = 1e-7;

size_t bits_of(const Integer& n) {
    return words_of(n).bits();
}

/// Leaves n as it was if it returns false.
bool try_to_divide(Integer& n, const Integer& divisor, Integer& scratch) {
    mpz_tdiv_qr(n.get_mpz_t(), scratch.get_mpz_t(), n.get_mpz_t(), divisor.get_mpz_t());
    if (scratch != 0) {
        n = n * divisor + scratch;
    }
    return scratch == 0;
}

bool try_to_divide(Integer& n, uint64_t divisor) {
    const uint64_t remainder = mpz_tdiv_q_ui(n.get_mpz_t(), n.get_mpz_t(), divisor);
    if (remainder != 0) {
        n = n * divisor + remainder;
    }
    return remainder == 0;
}

}  // namespace

Sifter::Sifter(const Job& job, const Options& options, factor::Device& device)
    : job_(job), options_(options), thorough_(options.yield == 1), queue_(device) {
    for (const Side& side : job) {
        const double high = std::max(static_cast<double>(side.lpb), trial_bits);
        const double lim = std::clamp(std::log2(side.lim + 1), trial_bits, high);
        const double mfb = side.lim == 0 ? factor::Prior::unbounded : static_cast<double>(side.mfb);
        for (const factor::Prior& prior : {factor::Prior{lim, high},
                                           {trial_bits, lim},
                                           {trial_bits, high, lim, mfb},
                                           {trial_bits, high}}) {
            schedules_.emplace_back(prior);
        }
    }
}

Sifter::Piece& Sifter::Pair::push(size_t side, Kind kind, State state, bool doubtful) {
    pieces.resize(std::max(pieces.size(), ++depth));
    Piece& piece = top();
    piece.effort = {};
    piece.side = static_cast<uint8_t>(side);
    piece.kind = kind;
    piece.state = state;
    piece.doubtful = doubtful;
    piece.stubborn = false;
    return piece;
}

bool Sifter::within_lpb(const Integer& n, size_t side) const {
    return n <= pow2(job_[side].lpb);
}

/// Any other composite has a prime below the bound, so there is little to save by giving up on it.
bool Sifter::is_hard(const Piece& piece) const {
    return piece.doubtful && bits_of(piece.n) > 2 * job_[piece.side].lpb;
}

factor::Schedule& Sifter::schedule_of(const Piece& piece) {
    factor::Schedules& schedules = schedules_[4 * piece.side + static_cast<size_t>(piece.kind)];
    return piece.stubborn ? schedules.hardest(piece.n) : schedules.of(piece.n);
}

double* Sifter::clock_for(Stage stage) {
    return options_.timed ? &tally_.stage_seconds[static_cast<size_t>(stage)] : nullptr;
}

// ---- Taking a pair in ----

Flaw Sifter::add(const Survivor& survivor, const SpecialQ& q, bool suspicious) {
    const uint32_t ticket = pairs_.take();
    Pair& pair = pairs_[ticket];
    if (const Flaw flaw = divide_norms(pair, survivor, q, suspicious); flaw != Flaw::none) {
        pairs_.give_back(ticket);
        return flaw;
    }
    const Verdict verdict = admit(pair, survivor);
    conclude(ticket, verdict ? verdict : proceed(ticket));
    while (!queue_.hungry()) {
        run_queue();
    }
    return Flaw::none;
}

/// Leaves in `rests_` what the line does not account for.
Flaw Sifter::divide_norms(Pair& pair, const Survivor& survivor, const SpecialQ& q, bool suspicious) {
    const Charge charge(clock_for(Stage::norms));
    bool shown = false;
    for (size_t side = 0; side < 2; ++side) {
        compute_norm(pair.norms[side], job_[side].polynomial, survivor.a, survivor.b, scratch_);
        Integer& rest = rests_[side] = pair.norms[side];
        if (rest == 0) {
            return Flaw::zero_norm;
        }
        const Integer& cofactor = survivor.cofactors[side];
        if ((cofactor > 1 && !try_to_divide(rest, cofactor, scratch_)) ||
            !std::ranges::all_of(survivor.listed[side],
                                 [&](uint64_t prime) { return try_to_divide(rest, prime); })) {
            return side == 0 ? Flaw::foreign_side_0 : Flaw::foreign_side_1;
        }
        shown = side == q.side ? cofactor > 1 || !survivor.listed[side].empty() : shown;
        pair.primes[side].clear();
    }
    if (q.q != last_q_.first) {
        last_q_ = {q.q, is_probable_prime(q.q)};
    }
    if (suspicious && !shown && residue(rests_[q.side], q.q) != 0) {
        return Flaw::foreign_pair;
    }
    if (last_q_.second && try_to_divide(rests_[q.side], q.q)) {
        pair.primes[q.side].push_back(q.q);
    }
    return Flaw::none;
}

Sifter::Verdict Sifter::admit(Pair& pair, const Survivor& survivor) {
    pair.a = survivor.a;
    pair.b = survivor.b;
    pair.place = relations_.reserve();
    pair.depth = 0;
    for (size_t side = 0; side < 2; ++side) {
        for (const uint64_t prime : survivor.listed[side]) {
            pair.push(side, Kind::smooth, State::raw, false).n = prime;
        }
        if (survivor.cofactors[side] != 0) {
            pair.push(side, Kind::small, State::raw, false).n = rests_[side];
        }
    }
    for (size_t side = 0; side < 2; ++side) {
        if (const Verdict verdict = admit_cofactor(pair, side, survivor.cofactors[side])) {
            return verdict;
        }
    }
    // A piece can be given up before each of its splits, but for the last.
    size_t risks = 0;
    for (const Piece& piece : std::span(pair.pieces).first(pair.depth)) {
        risks += is_hard(piece) ? ceil_div(bits_of(piece.n), job_[piece.side].lpb) - 2 : 0;
    }
    pair.allowance =
        std::max(negligible, (1 - options_.yield) / static_cast<double>(std::max<size_t>(risks, 1)));
    return std::nullopt;
}

/// A cofactor is not trusted to be free of small primes. If it has any, that side was not sieved.
Sifter::Verdict Sifter::admit_cofactor(Pair& pair, size_t side, const Integer& cofactor) {
    const bool bare = cofactor == 0;
    Piece& piece = pair.push(side, Kind::smooth, State::raw, false);
    piece.n = bare ? rests_[side] : cofactor;
    if (within_lpb(piece.n, side)) {
        return std::nullopt;
    }
    const size_t known = pair.primes[side].size();
    trial_divide(pair);
    const bool sieved = !bare && rests_[side] != 1 && pair.primes[side].size() == known;
    if (sieved && !thorough_ && bits_of(piece.n) > job_[side].mfb) {
        return Fate::beyond_mfb;
    }
    piece.kind = sieved ? Kind::large : thorough_ ? Kind::smooth : Kind::mixed;
    piece.doubtful = true;
    return classify(pair);
}

// ---- The piece on top ----

void Sifter::trial_divide(Pair& pair) {
    const Charge charge(clock_for(Stage::trial_division));
    factor::divide_by_small_primes(pair.top().n, pair.primes[pair.top().side]);
    pair.top().state = State::untested;
}

/// The early aborts, for an untested piece. A prime leaves the stack.
Sifter::Verdict Sifter::classify(Pair& pair) {
    Piece& piece = pair.top();
    if (factor::is_prime_by_size(piece.n)) {
        pair.primes[piece.side].insert(pair.primes[piece.side].end(), piece.n == 1 ? 0 : 1, piece.n.get_ui());
        --pair.depth;
        return within_lpb(piece.n, piece.side) ? Verdict() : Fate::not_smooth;
    }
    if (within_lpb(piece.n, piece.side)) {
        piece.kind = piece.doubtful ? Kind::smooth : piece.kind;
        piece.doubtful = false;
        return std::nullopt;
    }
    return piece.doubtful && !thorough_ && !schedule_of(piece).possible() ? Fate::not_smooth : Verdict();
}

/// Both parts begin a schedule for their own size, with curves that are new to them.
Sifter::Verdict Sifter::split(Pair& pair, const Integer& divisor) {
    Piece& whole = pair.top();
    factor::divide_out(whole.n, divisor);
    whole.state = State::untested;
    whole.stubborn = false;
    whole.effort.step = 0;
    const factor::Effort effort = whole.effort;
    const auto [side, kind, doubtful] = std::tuple(whole.side, whole.kind, whole.doubtful);
    if (const Verdict verdict = classify(pair)) {
        return verdict;
    }
    Piece& part = pair.push(side, kind, State::untested, doubtful);
    part.n = divisor;
    part.effort = effort;
    return classify(pair);
}

/// Brings up the doubtful piece that is likeliest to end the pair for its cost.
void Sifter::choose(Pair& pair) {
    const auto price = [&](const Piece& piece) {
        factor::Schedule& schedule = schedule_of(piece);
        if (piece.state == State::untested || !schedule.possible()) {
            return 0.0;
        }
        const auto bits = static_cast<double>(bits_of(piece.n));
        return schedule.cost_until(is_hard(piece) ? pair.allowance : 0.3) * bits * bits /
               (1.02 - schedule.likelihood());
    };
    Piece* best = nullptr;
    for (Piece& piece : std::span(pair.pieces).first(pair.depth)) {
        best = piece.doubtful && (best == nullptr || price(piece) <= price(*best)) ? &piece : best;
    }
    if (best != nullptr && best != &pair.top()) {
        std::swap(*best, pair.top());
    }
}

/// Goes on until the pair waits in the queue, or is decided.
Sifter::Verdict Sifter::proceed(uint32_t ticket) {
    Pair& pair = pairs_[ticket];
    while (pair.depth != 0) {
        choose(pair);
        Piece& piece = pair.top();
        if (piece.state == State::raw) {
            trial_divide(pair);
            if (const Verdict verdict = classify(pair)) {
                return verdict;
            }
        } else if (piece.state != State::untested) {
            return attack(ticket);
        } else if (!within_lpb(piece.n, piece.side)) {
            queue_.add(ticket, piece.n, {factor::fermat_level, 0});
            return std::nullopt;
        } else if (const Charge charge(clock_for(Stage::checks)); is_probable_prime(piece.n)) {
            pair.primes[piece.side].push_back(piece.n.get_ui());
            --pair.depth;
        } else {
            piece.state = State::composite;
        }
    }
    return publish(pair);
}

/// Queues the next attempt on a composite, unless it has had enough.
Sifter::Verdict Sifter::attack(uint32_t ticket) {
    Pair& pair = pairs_[ticket];
    Piece& piece = pair.top();
    if (piece.state != State::no_power && piece.effort.suspects_power()) {
        if (Integer root = piece.n; take_root(root) > 1) {
            const Verdict verdict = split(pair, root);
            return verdict ? verdict : proceed(ticket);
        }
        piece.state = State::no_power;
    }
    factor::Schedule& schedule = schedule_of(piece);
    if (schedule.possible() &&
        schedule.step(piece.effort.step).missed > (is_hard(piece) ? pair.allowance : negligible)) {
        queue_.add(ticket, piece.n, piece.effort.next(schedule));
        return std::nullopt;
    }
    // The line or lim may have been wrong about its primes.
    if (piece.kind == Kind::small || (thorough_ && piece.kind == Kind::large && !schedule.possible())) {
        piece.kind = Kind::smooth;
        piece.effort.step = 0;
        return attack(ticket);
    }
    if (piece.kind != Kind::large && !piece.stubborn && schedule.possible() && is_hard(piece)) {
        piece.stubborn = true;
        piece.effort.step = 0;
        return attack(ticket);
    }
    return schedule.possible() ? Fate::given_up : Fate::not_smooth;
}

Sifter::Verdict Sifter::learn(uint32_t ticket, const Integer& result) {
    Pair& pair = pairs_[ticket];
    Piece& piece = pair.top();
    if (piece.state == State::untested) {
        if (result == 1 && ((piece.doubtful && !thorough_) || is_probable_prime(piece.n))) {
            return Fate::not_smooth;
        }
        piece.state = State::composite;
        return proceed(ticket);
    }
    if (result == 1 || result == piece.n) {
        // To find all primes at once is no sign that they are large, so that step is taken again.
        piece.effort.step -= result == 1 ? 0 : 1;
        return attack(ticket);
    }
    const Verdict verdict = split(pair, result);
    return verdict ? verdict : proceed(ticket);
}

// ---- Letting a pair go ----

/// Every entry has been proved prime, by trial division or by a test that is exact at its size.
Fate Sifter::publish(Pair& pair) {
    const Charge charge(clock_for(Stage::checks));
    const auto a = static_cast<uint64_t>(pair.a);
    if (std::gcd((pair.a < 0 ? 0 - a : a) % pair.b, pair.b) != 1) {
        return Fate::not_coprime;
    }
    for (size_t side = 0; side < 2; ++side) {
        std::vector<uint64_t>& primes = pair.primes[side];
        std::ranges::sort(primes);
        scratch_ = 1;
        for (const uint64_t prime : primes) {
            scratch_ *= prime;
        }
        if (scratch_ != pair.norms[side]) {
            fail(Fault::system, "the primes of {},{} do not multiply to its norm; please report this", pair.a,
                 pair.b);
        }
        if (!primes.empty() && primes.back() > pow2(job_[side].lpb)) {
            return Fate::not_smooth;
        }
    }
    line_.clear();
    append_relation(line_, pair.a, pair.b, pair.primes);
    relations_.fill(pair.place, line_);
    return Fate::relation;
}

void Sifter::conclude(uint32_t ticket, Verdict verdict) {
    if (verdict) {
        ++tally_.fates[static_cast<size_t>(*verdict)];
        pairs_.give_back(ticket);
    }
}

void Sifter::run_queue() {
    queue_.run(false,
               [&](uint32_t ticket, const Integer& result) { conclude(ticket, learn(ticket, result)); });
}

std::string Sifter::finish(Tally& tally) {
    while (queue_.waiting() != 0) {
        run_queue();
    }
    tally_.usage = queue_.take_usage();
    tally += std::exchange(tally_, {});
    return relations_.take();
}

}  // namespace lanewise::cofactor
