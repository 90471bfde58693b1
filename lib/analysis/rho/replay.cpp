// The kernels' walks again, one plain step at a time, and with the coefficients that the kernels drop.
#include "analysis/rho/campaign.hpp"

namespace lanewise::rho {
namespace {

using namespace arith;

uint64_t low_of(const Integer& a) {
    return words_of(a).at_bit(0) % pow2(low_bits);
}

bool is_odd(const Integer& a) {
    return has_bit(a, 0);
}

std::pair<uint64_t, uint64_t> orbit_of(const Position& position) {
    return {position.heading.key, position.heading.mark};
}

uint64_t longest_replay(const Plan& plan) {
    return 64 * plan.trail_steps() + 4096;
}

}  // namespace

bool Campaign::is_regular(const Element& element) const {
    return element.u.size() == search_.group.genus() + 1;
}

std::vector<Integer> Campaign::coordinates_of(const Element& regular) const {
    if (search_.group.genus() == 1) {
        return {search_.group.x_of(regular), regular.v_at(0)};
    }
    return {regular.u[1], regular.u[0], regular.v_at(1), regular.v_at(0)};
}

Element Campaign::element_at(std::span<const Integer> coordinates) const {
    if (search_.group.genus() == 1) {
        return search_.group.point(coordinates[0], coordinates[1]);
    }
    Element element = {{coordinates[1], coordinates[0], 1}, {coordinates[3], coordinates[2]}};
    reduce(element.v, search_.group.p);
    return element;
}

Heading<uint64_t> Campaign::locate_binary(const Element& regular) const {
    const Integer& x = regular.u[0];
    const auto [low, middle, high] = Bits::of(x).word;
    const uint64_t key = dlp::scramble(low + dlp::golden_step * (middle + dlp::golden_step * high));
    const bool is_negative = x != 0 && has_bit(regular.v_at(0), mpz_scan1(x.get_mpz_t(), 0));
    return {is_negative ? rules_.negative : 0, no_history, key, (key >> binary_mark_shift) + low};
}

Heading<uint64_t> Campaign::locate(const Element& regular) const {
    if (search_.group.is_binary) {
        return locate_binary(regular);
    }
    const Integer& p = search_.group.p;
    const auto unsigned_half = [&](const Integer& a) { return (is_odd(a) ? low_of(p - a) : low_of(a)) / 2; };
    const std::vector<Integer> point = coordinates_of(regular);
    const bool by_first = rules_.rotations % 2 != 0;
    const Integer& turning = by_first ? point.front() : point.back();
    std::pair<uint64_t, uint64_t> least = {UINT64_MAX, 0};
    for (size_t i = 0; i < rules_.rotations; ++i) {
        const Integer image = i == 0 ? turning : turning * constants_[i - 1] % p;
        const uint64_t row =
            i * rules_.entries + (is_odd(by_first ? point.back() : image) ? rules_.negative : 0);
        least = std::min(least, {by_first ? low_of(image) : unsigned_half(image), row});
    }
    return {.row = least.second,
            .history = no_history,
            .key = least.first,
            .mark = unsigned_half(by_first ? point.back() : point[point.size() / 2 - 1])};
}

std::optional<Position> Campaign::position_at(Place place) const {
    if (!is_regular(place.element)) {
        return std::nullopt;
    }
    Heading<uint64_t> heading = locate(place.element);
    const uint64_t index = heading.key % rules_.indices;
    heading.row += index;
    heading.history = heading.history << 16 | index;
    return Position{std::move(place), heading};
}

bool Campaign::advance(Position& position) const {
    auto& [place, heading] = position;
    for (;; heading.row += rules_.indices, heading.history += rules_.indices) {
        Element sum = search_.group.add(place.element, rows_[heading.row].element);
        if (!is_regular(sum)) {
            return false;
        }
        const Heading<uint64_t> next = locate(sum);
        uint64_t index = next.key % rules_.indices;
        for (size_t age = 0; age < plan_.history; ++age) {
            index = static_cast<uint16_t>(heading.history >> 16 * age) == index ? rules_.indices : index;
        }
        if (index < rules_.indices || plan_.cycles == Cycles::avoid) {
            place.element = std::move(sum);
            place.a += rows_[heading.row].a;
            heading = {next.row + index, heading.history << 16 | index, next.key, next.mark};
            return true;
        }
    }
}

std::optional<Position> Campaign::way_out(Position position) const {
    const auto first = orbit_of(position);
    Position least = position;
    for (size_t length = 0; length < longest_cycle && advance(position); ++length) {
        if (orbit_of(position) == first) {
            return position_at(add(least.place, least.place));
        }
        if (orbit_of(position) < orbit_of(least)) {
            least = position;
        }
    }
    return std::nullopt;
}

std::optional<Position> Campaign::replay_frobenius(Place place) const {
    const auto& [group, base, target, n, is_interval, is_sure] = search_;
    std::array<uint64_t, frobenius_powers> counts = {};
    for (uint64_t left = longest_replay(plan_); frobenius_->weight(place.element) > plan_.cutoff; --left) {
        const size_t j = frobenius_->power(place.element);
        ++counts[j - least_frobenius_power];
        place.element = group.add(place.element, group.frobenius(place.element, j));
        if (left == 0 || !is_regular(place.element)) {
            return std::nullopt;
        }
    }
    for (size_t j = least_frobenius_power; const uint64_t count : counts) {
        const Integer factor = power_mod(1 + power_mod(rotation_.eigenvalue, j++, n), count, n);
        place = {place.element, place.a * factor % n, place.b * factor % n};
    }
    const Bits least = Bits::of(frobenius_->least_rotation(place.element));
    return Position{place, {0, 0, least.word[0], least.word[1] << 1}};
}

std::optional<Position> Campaign::replay(uint64_t seed) const {
    const Place first = start(seed);
    if (frobenius_) {
        return is_regular(first.element) ? replay_frobenius(first) : std::nullopt;
    }
    std::optional<Position> position = position_at(first);
    for (uint64_t length = 1; position && length < longest_replay(plan_); ++length) {
        if (!advance(*position)) {
            break;
        }
        if ((position->heading.mark & rules_.mark_mask) == 0) {
            return position;
        }
        if (plan_.cycles == Cycles::escape && length % (8 * longest_cycle) == 0) {
            position = way_out(*position).value_or(*position);
        }
    }
    return std::nullopt;
}

std::optional<Record> Campaign::record_of(uint64_t seed) const {
    const std::optional<Position> end = replay(seed);
    return end ? std::optional(Record{seed, fingerprint_of(end->heading.key, end->heading.mark)})
               : std::nullopt;
}

std::optional<Integer> Campaign::resolve(uint64_t first, uint64_t second) const {
    if (search_.is_interval && first % 2 == 0 && second % 2 == 0) {
        return std::nullopt;
    }
    std::optional<Position> one = replay(first);
    const std::optional<Position> other = one ? replay(second) : std::nullopt;
    if (!one || !other) {
        return std::nullopt;
    }
    Place& turned = one->place;
    for (size_t i = 0; i < rotation_.rotations; ++i) {
        for (const Place& image : {turned, negate(turned)}) {
            const Integer above = other->place.a - image.a;
            const Integer below = image.b - other->place.b;
            if (image.element != other->place.element || divides(search_.size, below)) {
                continue;
            }
            Integer k = search_.is_interval ? above / below : divide_mod(above, below, search_.size);
            if (search_.is_answer(k)) {
                return k;
            }
        }
        turned = {rotation_.apply(turned.element, search_.group), turned.a * rotation_.eigenvalue,
                  turned.b * rotation_.eigenvalue};
    }
    return std::nullopt;
}

}  // namespace lanewise::rho
