#include "analysis/fpga/walk.hpp"

namespace lanewise::fpga {

using namespace arith;

Multiples::Multiples(const dlp::Group& group, dlp::Element point, const Integer& bound)
    : group_(group), by_byte_(byte_length(bound)) {
    for (auto& row : by_byte_) {
        for (size_t i = 1; i < row.size(); ++i) {
            row[i] = group.add(row[i - 1], point);
        }
        point = group.add(row.back(), point);
    }
}

dlp::Element Multiples::times(const Integer& factor) const {
    dlp::Element sum;
    for (size_t i = 0; i < by_byte_.size(); ++i) {
        sum = group_.add(sum, by_byte_[i][words_of(factor).at_bit(8 * i) % 256]);
    }
    return sum;
}

Walk::Walk(const Search& search, const Design& design, const rho::Plan& plan,
           const std::function<void()>& pulse)
    : search_(search),
      plan_(plan),
      bits_(design.bits),
      radix_inverse_(divide_mod(1, power_of_two(bits_), search.group.p)),
      bases_(search.group, search.base, search.size),
      targets_(search.group, search.target, search.size),
      draws_(plan.seed) {
    for (std::vector<Place>& table : tables_) {
        while (table.size() < plan.indices()) {
            table.push_back(draw());
            if (pulse) {
                pulse();
            }
        }
    }
}

dlp::Element Walk::element_at(const Integer& a, const Integer& b) const {
    return search_.group.add(bases_.times(a), targets_.times(b));
}

Place Walk::draw() {
    Place place;
    while (place.element.is_zero()) {
        place.a = draws_.below(search_.size);
        place.b = draws_.below(search_.size);
        place.element = element_at(place.a, place.b);
    }
    return with_odd_y(place);
}

Integer Walk::montgomery(const Integer& number) const {
    return (number << bits_) % search_.group.p;
}

Integer Walk::x_of(const Place& place) const {
    return montgomery(search_.group.x_of(place.element));
}

uint64_t Walk::index_of(const Place& place) const {
    return residue(x_of(place), plan_.indices());
}

std::array<Integer, 4> Walk::numbers_of(const Place& place) const {
    return {x_of(place), montgomery(place.element.v_at(0)), place.a, place.b};
}

Place Walk::with_odd_y(const Place& place) const {
    if (has_bit(montgomery(place.element.v_at(0)), 0)) {
        return place;
    }
    return {search_.group.negate(place.element), mod(-place.a, search_.size), mod(-place.b, search_.size)};
}

/// The two are not opposite.
Place Walk::sum(const Place& one, const Place& other) const {
    return with_odd_y({search_.group.add(one.element, other.element), (one.a + other.a) % search_.size,
                       (one.b + other.b) % search_.size});
}

std::vector<Packet> Walk::setup() const {
    std::vector<Packet> packets = {
        {.kind = Packet::setup,
         .numbers = {search_.group.p, search_.size, plan_.indices() - 1, plan_.trail_steps() - 1}}};
    for (const bool flag : {false, true}) {
        for (uint32_t index = 0; const Place& row : tables_[flag ? 1 : 0]) {
            packets.push_back({Packet::row, flag, index++, numbers_of(row)});
        }
    }
    return packets;
}

Packet Walk::start(const Walker& walker, uint32_t passes) const {
    return {Packet::start, walker.flag, passes, numbers_of(walker.place)};
}

Walker Walk::walker_in(const Packet& report) const {
    const auto& [x, y, a, b] = report.numbers;
    const dlp::Group& group = search_.group;
    return {{group.point(x * radix_inverse_ % group.p, y * radix_inverse_ % group.p), a, b}, report.flag};
}

bool Walk::is_true(const Place& place) const {
    return place.a < search_.size && place.b < search_.size && element_at(place.a, place.b) == place.element;
}

bool Walk::pass(Walker& walker) const {
    const uint64_t index = index_of(walker.place);
    const Place& row = tables_[walker.flag ? 1 : 0][index];
    if (row.element.u == walker.place.element.u) {
        return false;
    }
    Place next = sum(walker.place, row);
    walker.flag = !walker.flag && index_of(next) == index;
    if (!walker.flag) {
        walker.place = std::move(next);
    }
    return true;
}

std::optional<Walker> Walk::way_out(const Walker& walker) const {
    Walker ahead = walker;
    Place least = walker.place;
    for (size_t length = 0; length < rho::Campaign::longest_cycle && pass(ahead); ++length) {
        if (ahead.meets(walker)) {
            return Walker{sum(least, least)};
        }
        if (x_of(ahead.place) < x_of(least)) {
            least = ahead.place;
        }
    }
    return std::nullopt;
}

}  // namespace lanewise::fpga
