#include "analysis/cm/search.hpp"

#include <atomic>
#include <mutex>

#include "analysis/cm/sieve.hpp"
#include "arith/primality.hpp"
#include "base/threads.hpp"

namespace lanewise::cm {
namespace {

using arith::Screened;

/// Keeps a candidate in each lane of the screen. After each round a lane goes on to its candidate's next
/// number, or to the next survivor, so lanes stay full although most candidates fail at once.
class Screening {
public:
    Screening(const Recipe& recipe, const Window& window)
        : recipe_(recipe),
          window_(window),
          judge_(recipe),
          screen_(recipe.bits),
          numbers_(screen_.width()),
          verdicts_(screen_.width()) {
        for (size_t part = 0; part < 3; ++part) {
            const Integer u = window.first_u + part_offsets[part];
            constants_[part] = window.norm(u);
            slopes_[part] = u << (window.step_bits + 1);
        }
    }

    /// The first that is accepted and below `limit`, which other threads may lower.
    std::optional<Accepted> first_of(Survivors& survivors, const std::atomic<uint32_t>& limit) {
        std::optional<Accepted> best;
        for (lanes_.clear();;) {
            const uint32_t end = best ? best->index : limit.load();
            std::erase_if(lanes_, [&](const Lane& lane) { return lane.sides == 0 || lane.index >= end; });
            fill_lanes(survivors, best ? 0 : end);
            if (lanes_.empty()) {
                return best;
            }
            for (size_t i = 0; i < lanes_.size(); ++i) {
                (void)evaluate(numbers_[i], lanes_[i].index, lanes_[i].part);
            }
            screen_.run(verdicts_.data(), std::span(numbers_).first(lanes_.size()));
            for (size_t i = 0; i < lanes_.size(); ++i) {
                if (advance(lanes_[i], verdicts_[i] != Screened::composite)) {
                    if (std::optional<Accepted> accepted = judge_.accept(window_, lanes_[i].index)) {
                        best = std::move(accepted);
                        break;
                    }
                }
            }
        }
    }

private:
    /// They are in the order of their indices.
    struct Lane : Survivor {
        size_t part = field_part;  ///< The number that is being screened.
    };

    /// Returns an order's cofactor, as Judge::strip_cofactor does. Nothing is allocated once `out` has grown.
    unsigned evaluate(Integer& out, uint32_t index, size_t part) const {
        out = uint64_t{index} * index;
        out <<= 2 * window_.step_bits;
        out += constants_[part];
        mpz_addmul_ui(out.get_mpz_t(), slopes_[part].get_mpz_t(), index);
        out >>= 2;
        return part == field_part ? 1 : judge_.strip_cofactor(out);
    }

    void fill_lanes(Survivors& survivors, uint32_t end) {
        while (lanes_.size() < screen_.width() && end != 0) {
            std::optional<Survivor> next = survivors.next();
            if (!next || next->index >= end) {
                return;
            }
            if (recipe_.larger_bound() > 1) {
                next->sides &= judge_.allowed_sides(
                    {evaluate(numbers_[0], next->index, 0), evaluate(numbers_[0], next->index, 1)});
            }
            if (next->sides != 0) {
                lanes_.push_back({*next});
            }
        }
    }

    /// Returns true if the candidate has passed all that it needs. A lane without sides is done.
    bool advance(Lane& lane, bool passed) const {
        const bool both = recipe_.twist_secure;
        if (!passed) {
            lane.sides &= both || lane.part == field_part ? 0 : ~(1U << lane.part);
            lane.part = 1;
        } else if (lane.part == field_part) {
            lane.part = both ? 0 : trailing_zeros(lane.sides);
        } else if (both && lane.part == 0) {
            lane.part = 1;
        } else {
            lane.sides = 0;
            return true;
        }
        return false;
    }

    const Recipe& recipe_;
    const Window& window_;
    Judge judge_;
    arith::Screen screen_;
    std::array<Integer, 3> constants_;
    std::array<Integer, 3> slopes_;
    std::vector<Lane> lanes_;
    std::vector<Integer> numbers_;
    std::vector<Screened> verdicts_;
};

/// The primes that pay for themselves, and the tiny ones that divide v.
std::vector<SplitPrime> sieving_primes(const Recipe& recipe, const Window& window,
                                       std::span<const SplitPrime> all) {
    // A test's time grows with the cube of the size. A friendly prime needs three sieves.
    const size_t cube = size_t{recipe.bits} * recipe.bits * recipe.bits;
    const size_t bound = cube / (recipe.twist_secure ? 320 : 1280) / (recipe.friendly != 0 ? 3 : 1);
    std::vector<SplitPrime> primes(all.begin(), std::ranges::upper_bound(all, bound, {}, &SplitPrime::prime));
    for (const uint32_t prime : std::array<uint32_t, 5>{3, 5, 7, 11, 13}) {
        const auto place = std::ranges::lower_bound(primes, prime, {}, &SplitPrime::prime);
        if (arith::residue(window.v, prime) == 0 && (place == primes.end() || place->prime != prime)) {
            primes.insert(place, {prime, 0});
        }
    }
    return primes;
}

/// What a thread takes at a time: a small part of a long search, or the whole window.
uint32_t segment_length(const Recipe& recipe, const Window& window) {
    if (recipe.bits <= (recipe.twist_secure ? 256 : 448)) {
        return window.end;
    }
    return recipe.twist_secure ? 1 << 18 : 1 << 14;
}

}  // namespace

std::optional<Accepted> search(const Recipe& recipe, const Window& window, std::span<const SplitPrime> primes,
                               const Effort& effort) {
    const std::vector<SplitPrime> chosen = sieving_primes(recipe, window, primes);
    const uint32_t length = segment_length(recipe, window);
    std::atomic<uint32_t> next = window.begin / 64 * 64;
    std::atomic<uint32_t> limit = window.end;
    std::optional<Accepted> best;
    std::mutex mutex;
    const auto work = [&] {
        Screening screening(recipe, window);
        for (uint32_t begin = 0; (begin = next.fetch_add(length)) < limit;) {
            Survivors survivors(recipe, window, chosen, begin, std::min(begin + length, window.end));
            std::optional<Accepted> found = screening.first_of(survivors, limit);
            const std::lock_guard lock(mutex);
            if (found && found->index < limit) {
                limit = found->index;
                best = std::move(found);
            } else if (effort.progress) {
                effort.progress(length);
            }
        }
    };
    if (effort.threads > 1 && length < window.end) {
        run_on_threads(effort.threads, work);
    } else {
        work();
    }
    return best;
}

}  // namespace lanewise::cm
