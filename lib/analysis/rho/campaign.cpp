// What a campaign draws from its seed: the table and the starts.
#include "analysis/rho/campaign.hpp"

#include "base/fail.hpp"

namespace lanewise::rho {
namespace {

using namespace arith;

dlp::Rotation rotation_for(const Search& search, const Plan& plan) {
    dlp::Rotation rotation = plan.automorphisms > 2 ? dlp::find_rotation(search) : dlp::Rotation{};
    const bool is_sound =
        search.group.is_binary && plan.automorphisms > 2
            ? plan.is_frobenius() && plan.cutoff % 2 == search.group.f[2]
            : !plan.is_frobenius() && (plan.automorphisms == 1 ? !search.is_interval : plan.history != 0);
    if (!is_sound || (plan.automorphisms != 1 && plan.automorphisms != 2 * rotation.rotations)) {
        fail(Fault::bad_input, "the settings of the walk do not fit the instance");
    }
    return rotation;
}

Rules rules_for(const Plan& plan, size_t rotations) {
    if (plan.is_frobenius()) {
        return {.indices = 1, .mark_mask = 1, .cutoff = plan.cutoff};
    }
    const bool looks_ahead = plan.cycles == Cycles::escape;
    const uint64_t entries = plan.indices() + (looks_ahead ? plan.indices() : 1);
    return {.rotations = rotations,
            .entries = entries,
            .negative = plan.automorphisms == 1 ? 0 : rotations * entries,
            .indices = plan.indices(),
            .remembered = 0x8000'8000'8000 & (pow2(16 * size_t{plan.history}) - 1),
            .mark_mask = plan.trail_steps() - 1,
            .looks_ahead = looks_ahead ? 1U : 0U};
}

std::vector<Integer> constants_for(const dlp::Group& group, const dlp::Rotation& rotation) {
    std::vector<Integer> constants(max_rotations - 1);
    if (group.is_binary) {
        constants[0] = group.f[2];
        constants[1] = Gf2m(group.p).reciprocal().integer();
        return constants;
    }
    const Integer& root =
        rotation.rotations % 2 == 0 ? rotation.eta : rotation.xi_powers[1 % rotation.rotations];
    for (size_t i = 0; i < constants.size(); ++i) {
        constants[i] = power_mod(root, i + 1, group.p);
    }
    return constants;
}

}  // namespace

Campaign::Campaign(const Search& search, const Plan& plan)
    : search_(dlp::centred(search)),
      plan_(plan),
      rotation_(rotation_for(search_, plan)),
      rules_(rules_for(plan, rotation_.rotations)),
      constants_(constants_for(search_.group, rotation_)),
      offset_bits_(search.is_interval ? lesser(63, bit_length(search.size) - 8) : 63) {
    dlp::Draws draws(plan.seed);
    if (plan.is_frobenius()) {
        frobenius_.emplace(search_.group);
    } else {
        fill_rows(draw_jumps(draws));
    }
    draw_starts(draws);
}

Integer Campaign::shortened(const Integer& k) const {
    return search_.is_interval ? k : mod(k, search_.size);
}

Place Campaign::place_at(const Integer& a, const Integer& b) const {
    const dlp::Group& group = search_.group;
    return {
        group.add(group.multiply(shortened(a), search_.base), group.multiply(shortened(b), search_.target)),
        shortened(a), shortened(b)};
}

Place Campaign::add(const Place& x, const Place& y) const {
    return {search_.group.add(x.element, y.element), x.a + y.a, x.b + y.b};
}

Place Campaign::negate(const Place& x) const {
    return {search_.group.negate(x.element), -x.a, -x.b};
}

/// Each is twice the last plus an earlier one, which costs two additions. The relations that this makes all
/// use one index twice within a few steps, as the fruitless cycles do, and so are avoided with them.
///
/// In an interval the jumps have either sign, so a trail strays by their size times the root of its length.
/// If they shared a factor, tame and wild might never meet. So their bound is a prime, and the first two are
/// prime to each other.
std::vector<Place> Campaign::draw_jumps(dlp::Draws& draws) const {
    Integer bound = search_.size;
    if (search_.is_interval) {
        bound >>= 6 + plan_.mark_bits / 2;
        mpz_nextprime(bound.get_mpz_t(), bound.get_mpz_t());
    }
    const Place back = {search_.group.multiply(-bound, search_.base), -bound};
    std::vector<Place> jumps;
    for (bool afresh = true; jumps.size() < rules_.entries; afresh |= jumps.size() < 4) {
        Place jump = afresh ? place_at(draws.below(bound), 0)
                            : add(add(jumps.back(), jumps[draws.word() % (jumps.size() - 1)]), jumps.back());
        while (jump.a >= bound) {
            jump = add(jump, back);
        }
        afresh = !is_regular(jump.element) ||
                 (search_.is_interval && jumps.size() == 1 && gcd(jump.a, jumps[0].a) != 1);
        if (!afresh) {
            jumps.push_back(std::move(jump));
        }
    }
    return jumps;
}

/// The rows of rotation i have been turned back by i, which is to turn them on by `rotations` - i, and if
/// that number is even, to negate them.
void Campaign::fill_rows(const std::vector<Place>& jumps) {
    const size_t rotations = rules_.rotations;
    rows_.resize(plan_.automorphisms * rules_.entries);
    for (size_t index = 0; index < jumps.size(); ++index) {
        rows_[index] = jumps[index];
        Place image = rotations % 2 == 0 ? negate(jumps[index]) : jumps[index];
        for (size_t i = rotations - 1; i > 0; --i) {
            image.element = rotation_.apply(std::move(image.element), search_.group);
            image.a = image.a * rotation_.eigenvalue % search_.size;
            rows_[i * rules_.entries + index] = image;
        }
    }
    for (size_t row = 0; row < rules_.negative; ++row) {
        rows_[rules_.negative + row] = negate(rows_[row]);
    }
}

/// Seen from the middle of an interval of width N, even seeds are tame and start from 0 to N / 2, and odd
/// seeds are wild and start within N / 4 of the target. That is the choice of Galbraith and Ruprai.
void Campaign::draw_starts(dlp::Draws& draws) {
    const Integer& size = search_.size;
    if (search_.is_interval) {
        origins_ = {Place{}, place_at(-3 * size / 4, 1)};
        stride_.a = size >> (offset_bits_ + 1);
    } else {
        const Integer a = draws.below(size);
        origins_.fill(place_at(a, draws.below(size)));
        stride_.a = draws.below(size);
        stride_.b = 1 + draws.below(size - 1);
    }
    std::array<Place, 2> onward;
    do {
        ++stride_.a;
        strides_ = {place_at(stride_.a, stride_.b).element};
        while (strides_.size() <= offset_bits_) {
            strides_.push_back(search_.group.add(strides_.back(), strides_.back()));
        }
        onward = hops(pool_size);
    } while (!is_regular(onward[0].element) || !is_regular(onward[1].element));
    rows_.insert(rows_.end(), onward.begin(), onward.end());
    two_seeds_on_ = hops(2);
}

/// The count is at most 2^offset_bits_ either way.
Place Campaign::after_strides(const Integer& count) const {
    const Integer size = abs(count);
    Element sum;
    for (size_t bit = 0; bit < strides_.size(); ++bit) {
        if (has_bit(size, bit)) {
            sum = search_.group.add(sum, strides_[bit]);
        }
    }
    return {count < 0 ? search_.group.negate(sum) : sum, shortened(count * stride_.a),
            shortened(count * stride_.b)};
}

uint64_t Campaign::offset_of(uint64_t seed) const {
    return seed * (dlp::golden_step >> (64 - offset_bits_) | 1) % pow2(offset_bits_);
}

bool Campaign::wraps(uint64_t seed, uint64_t later) const {
    return offset_of(seed + later) < offset_of(seed);
}

/// What to add to a start for that of a seed so much later, if its offset does not wrap around, and if it
/// does.
std::array<Place, 2> Campaign::hops(uint64_t later) const {
    const Integer on = offset_of(later);
    return {after_strides(on), after_strides(on - power_of_two(offset_bits_))};
}

Place Campaign::start(uint64_t seed) const {
    return add(origins_[seed % 2], after_strides(offset_of(seed)));
}

std::vector<Element> Campaign::starts(uint64_t first) const {
    std::vector<Element> all = {start(first).element, start(first + 1).element};
    for (size_t i = 0; all.size() < pool_size; ++i) {
        all.push_back(search_.group.add(all[i], two_seeds_on_[wraps(first + i, 2) ? 1 : 0].element));
    }
    return all;
}

uint64_t Campaign::row_to_next_start(uint64_t seed) const {
    return rows_.size() - (wraps(seed, pool_size) ? 1 : 2);
}

}  // namespace lanewise::rho
