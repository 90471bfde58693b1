// Pollard's two walks, one step at a time. Both add a point from a table, which the low bits of the
// fingerprint choose, and remember the places whose high bits are zero.
#include <unordered_map>

#include "analysis/dlp/searches.hpp"

namespace lanewise::dlp {
namespace {

using namespace arith;

constexpr size_t table_size = 128;

/// The element is a base + b target.
struct Place {
    Element element;
    Integer a;
    Integer b;
};

class Walks {
public:
    /// Steps are multiples of the base, from 1 to `longest`. About 2^10 places are kept for every `scale`
    /// steps.
    Walks(const Search& search, const Integer& longest, const Integer& scale)
        : search_(search),
          random_(gmp_randinit_mt),
          rare_bits_(std::clamp<size_t>(bit_length(scale), 11, 60) - 10) {
        while (table_.size() < table_size) {
            table_.push_back(place_at(1 + below(longest), 0));
        }
    }

    [[nodiscard]] Integer below(const Integer& bound) { return random_.get_z_range(bound); }

    [[nodiscard]] Place place_at(const Integer& a, const Integer& b) const {
        const Group& group = search_.group;
        return {group.add(group.multiply(a, search_.base), group.multiply(b, search_.target)), a, b};
    }

    /// A walk that has kept no place for so long is in a cycle.
    [[nodiscard]] uint64_t patience() const { return uint64_t{40} << rare_bits_; }

    struct Arrival {
        bool kept;
        const Place* earlier;  ///< If a walk has been here before.
    };

    Arrival advance(Place& place) {
        const uint64_t fingerprint = place.element.fingerprint();
        Arrival arrival = {fingerprint >> (64 - rare_bits_) == 0, nullptr};
        if (arrival.kept) {
            const auto [entry, is_new] = seen_.try_emplace(fingerprint, place);
            arrival.earlier = is_new ? nullptr : &entry->second;
        }
        if (arrival.earlier == nullptr) {
            const Place& jump = table_[fingerprint % table_size];
            place.element = search_.group.add(place.element, jump.element);
            place.a += jump.a;
        }
        search_.step();
        return arrival;
    }

private:
    const Search& search_;
    gmp_randclass random_;
    size_t rare_bits_;
    std::vector<Place> table_;
    std::unordered_map<uint64_t, Place> seen_;
};

}  // namespace

/// The tame one starts at the interval's end, and the wild one at the target. After about 2 sqrt(width) steps
/// the wild one has reached the other's trail, and each further step lands on it with a chance of 2 /
/// sqrt(width).
std::optional<Integer> kangaroo(const Search& search, const Integer& width) {
    const Integer root = sqrt(width) + 1;
    Walks walks(search, root, root);
    std::array<Place, 2> pair = {walks.place_at(width, 0), walks.place_at(0, 1)};
    for (Integer left = 20 * root; left > 0; --left) {
        for (Place& place : pair) {
            const Place* const earlier = walks.advance(place).earlier;
            if (earlier == nullptr) {
                continue;
            }
            if (const Integer k = (earlier->a - place.a) * (place.b - earlier->b);
                place.b != earlier->b && search.is_answer(k)) {
                return k;
            }
            place = walks.place_at(place.a + 1 + walks.below(root), place.b);
        }
    }
    return std::nullopt;
}

/// Each walk has its own multiple of the target, and ends at the first place that is kept. A target outside
/// the subgroup gives no answer, and that shows at eight times the expected steps.
std::optional<Integer> rho(const Search& search, const Integer& order) {
    const Integer root = sqrt(order);
    Walks walks(search, order - 1, root);
    const Place stride = walks.place_at(walks.below(order), 1);
    Place start = stride;
    for (Integer left = 10 * root; left > 0;) {
        start = {search.group.add(start.element, stride.element), start.a + stride.a, start.b + 1};
        Place place = start;
        Walks::Arrival arrival = {false, nullptr};
        for (uint64_t length = 0; !arrival.kept && length < walks.patience(); ++length, --left) {
            arrival = walks.advance(place);
        }
        if (arrival.earlier != nullptr && !divides(order, place.b - arrival.earlier->b)) {
            if (const Integer k =
                    divide_mod(arrival.earlier->a - place.a, place.b - arrival.earlier->b, order);
                search.is_answer(k)) {
                return k;
            }
        }
    }
    return std::nullopt;
}

}  // namespace lanewise::dlp
