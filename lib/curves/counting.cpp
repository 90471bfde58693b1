#include "curves/counting.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "arith/montgomery.hpp"

namespace lanewise::curves {
namespace {

using namespace arith;

/// Above 229, the orders of points leave only one count.
constexpr long summed_below = 256;

/// The group law in affine coordinates, which does not depend on b.
template <size_t Bits>
class AffineGroup {
public:
    using Field = Montgomery<ScalarMultiplier, Bits>;
    using Number = typename Field::Number;

    struct Element {
        Number x = {};
        Number y = {};
        bool is_neutral = true;
    };

    AffineGroup(const Integer& p, const Integer& a)
        : p_(p), p_minus_two_(p - 2), field_(plain(p)), one_(enter(1)), a_(enter(a)) {}

    [[nodiscard]] Element element(const Integer& x, const Integer& y) const {
        return {enter(x), enter(y), false};
    }

    /// The same for an element and its negative.
    [[nodiscard]] uint64_t hash(const Element& e) const {
        return field_.leave(e.x).limb[0] * 0x9e3779b97f4a7c15;
    }

    [[nodiscard]] Element add(const Element& e, const Element& f) const {
        if (e.is_neutral || f.is_neutral) {
            return e.is_neutral ? f : e;
        }
        if (const Number run = field_.subtract(e.x, f.x); !is_zero(run)) {
            return along(times(field_.subtract(e.y, f.y), inverse(run)), e, f);
        }
        const Number height = field_.add(e.y, f.y);
        const Number xx = times(e.x, e.x);
        const Number rise = field_.add(field_.add(xx, xx), field_.add(xx, a_));
        return is_zero(height) ? Element() : along(times(rise, inverse(height)), e, f);
    }

    [[nodiscard]] Element multiply(const Integer& factor, const Element& e) const {
        Element sum;
        for (size_t bit = bit_length(factor); bit-- > 0;) {
            sum = add(sum, sum);
            sum = has_bit(factor, bit) ? add(sum, e) : sum;
        }
        return sum;
    }

    /// Calls visit(i, start + i step) for each i below `count`, in order, until that returns false.
    template <class Visit>
    void walk(const Element& start, Element step, size_t count, Visit visit) const {
        std::array<Element, most_width> row = {start};
        size_t width = 1;
        for (; width < std::min(count, most_width); width *= 2) {
            std::copy_n(row.begin(), width, row.begin() + width);
            add_to_all(std::span(row).subspan(width, width), step);
            step = add(step, step);
        }
        for (size_t i = 0; i < count && visit(i, row[i % width]);) {
            ++i;
            if (i % width == 0 && i < count) {
                add_to_all(std::span(row).first(lesser(width, count - i)), step);
            }
        }
    }

private:
    static constexpr size_t most_width = 256;

    [[nodiscard]] static Number plain(const Integer& n) {
        Number number;
        number.set(0, words_of(n));
        return number;
    }

    [[nodiscard]] Number enter(const Integer& n) const { return plain((n << Field::r_bits) % p_); }
    [[nodiscard]] Number times(const Number& a, const Number& b) const {
        return field_.multiply_inline(a, b);
    }

    [[nodiscard]] bool is_zero(const Number& n) const {
        return std::ranges::equal(n.limb, Number().limb) || std::ranges::equal(n.limb, field_.modulus().limb);
    }

    [[nodiscard]] Number inverse(const Number& n) const {
        const Words exponent = words_of(p_minus_two_);
        Number result = n;
        for (size_t bit = exponent.bits() - 1; bit-- > 0;) {
            result = times(result, result);
            result = exponent.at_bit(bit) % 2 == 1 ? times(result, n) : result;
        }
        return result;
    }

    [[nodiscard]] Element along(const Number& slope, const Element& e, const Element& f) const {
        const Number x = field_.subtract(times(slope, slope), field_.add(e.x, f.x));
        return {x, field_.subtract(times(slope, field_.subtract(f.x, x)), f.y), false};
    }

    /// They share one inversion, but for the special sums. A row of the step's own multiples has one of
    /// those.
    void add_to_all(std::span<Element> row, const Element& step) const {
        Number runs[most_width];
        bool is_special[most_width];
        Number products[most_width + 1];
        products[0] = one_;
        for (size_t i = 0; i < row.size(); ++i) {
            runs[i] = field_.subtract(row[i].x, step.x);
            is_special[i] = row[i].is_neutral || step.is_neutral || is_zero(runs[i]);
            products[i + 1] = is_special[i] ? products[i] : times(products[i], runs[i]);
        }
        Number rest = inverse(products[row.size()]);
        for (size_t i = row.size(); i-- > 0;) {
            if (is_special[i]) {
                row[i] = add(row[i], step);
                continue;
            }
            const Number slope = times(field_.subtract(row[i].y, step.y), times(rest, products[i]));
            rest = times(rest, runs[i]);
            row[i] = along(slope, row[i], step);
        }
    }

    Integer p_;
    Integer p_minus_two_;
    Field field_;
    Number one_;
    Number a_;
};

/// Numbers of baby steps by their hashes. It may confuse two, so each match must be checked.
class BabySteps {
public:
    explicit BabySteps(size_t count) : slots_(pow2(ceil_log2(2 * count + 1))) {}

    /// Passes on the matches, and adds the step unless its number is 0.
    template <class Match>
    void meet(uint64_t hash, size_t number, Match match) {
        const auto tag = static_cast<uint32_t>(hash);
        size_t at = hash >> 32 & (slots_.size() - 1);
        for (; slots_[at].number != 0; at = (at + 1) & (slots_.size() - 1)) {
            if (slots_[at].tag == tag) {
                match(slots_[at].number);
            }
        }
        slots_[at] = {tag, static_cast<uint32_t>(number)};
    }

private:
    struct Slot {
        uint32_t tag;
        uint32_t number;
    };

    std::vector<Slot> slots_;
};

/// The first two k up to `most`, or the only one, for which start + k step is neutral.
template <class Group, class Element = typename Group::Element>
std::vector<size_t> find_zeros(const Group& group, const Element& start, const Element& step, size_t most) {
    const auto reach = static_cast<size_t>(std::sqrt(most / 2)) + 1;
    BabySteps babies(reach);
    bool has_small_order = false;
    group.walk(step, step, reach, [&](size_t i, const Element& e) {
        has_small_order = e.is_neutral;
        babies.meet(group.hash(e), i + 1,
                    [&](size_t j) { has_small_order |= group.multiply(i + 1 + j, step).is_neutral; });
        return !has_small_order;
    });

    std::vector<size_t> zeros;
    if (has_small_order) {
        group.walk(start, step, most + 1, [&](size_t k, const Element& e) {
            if (e.is_neutral) {
                zeros.push_back(k);
            }
            return zeros.size() < 2;
        });
        return zeros;
    }
    const auto at = [&](size_t k) { return group.add(start, group.multiply(k, step)); };
    const auto check = [&](size_t k) {
        if (k <= most && at(k).is_neutral) {
            zeros.push_back(k);
        }
    };
    const size_t stride = 2 * reach + 1;
    group.walk(at(reach), group.multiply(stride, step), most / stride + 1, [&](size_t i, const Element& e) {
        const size_t middle = reach + i * stride;
        if (e.is_neutral) {
            check(middle);
        } else {
            babies.meet(group.hash(e), 0, [&](size_t j) {
                check(middle - j);
                check(middle + j);
            });
        }
        return zeros.size() < 2;
    });
    return zeros;
}

/// The count is least + k spacing, for some k up to `most`. Each point leaves fewer of those.
template <size_t Bits>
Integer count_by_steps(const Equation& e) {
    const Integer radius = sqrt(4 * e.p);
    Integer least = e.p + 1 - radius;
    Integer spacing = 1;
    for (size_t most = 2 * radius.get_ui(), x = 0; most != 0; ++x) {
        // No root is needed: (dx, d^2) is on the twist by d, which is the curve itself if d is a square.
        const Integer d = e.right_side(x);
        if (d == 0) {
            continue;
        }
        const bool is_twist = jacobi(d, e.p) != 1;
        const AffineGroup<Bits> group(e.p, e.a * d * d);
        const Integer y = d * d % e.p;
        const auto start = group.multiply(is_twist ? 2 * e.p + 2 - least : least, group.element(d * x, y));
        const auto step = group.multiply(spacing, group.element(d * x, is_twist ? e.p - y : y));
        const std::vector<size_t> zeros = find_zeros(group, start, step, most);
        least += spacing * zeros.at(0);
        const size_t period = zeros.size() == 1 ? most + 1 : zeros[1] - zeros[0];
        spacing *= period;
        most = (most - zeros[0]) / period;
    }
    return least;
}

}  // namespace

Integer count_points(const Equation& equation) {
    if (equation.p >= summed_below) {
        return bit_length(equation.p) <= 56 ? count_by_steps<56>(equation)
                                            : count_by_steps<most_counted_bits>(equation);
    }
    Integer count = equation.p + 1;
    for (Integer x = 0; x < equation.p; ++x) {
        count += jacobi(equation.right_side(x), equation.p);
    }
    return count;
}

}  // namespace lanewise::curves
