#include "products.hpp"

#include <algorithm>
#include <array>

#include "base/bits.hpp"

namespace lanewise::arith {
namespace {

using Wires = Routine::Wires;

/// Up to this length a routine makes no calls.
constexpr size_t longest_leaf = 12;

Wires piece(const Wires& a, size_t index, size_t length) {
    const auto at = [&](size_t i) {
        return a.begin() + static_cast<ptrdiff_t>(lesser(i * length, a.size()));
    };
    return {at(index), at(index + 1)};
}

}  // namespace

/// In each method t is x^n, for pieces of n coefficients. The last piece may be shorter.
class Products::Builder {
public:
    Builder(const Products& products, Method method, size_t length)
        : products_(products),
          is_leaf_(length <= longest_leaf),
          routine_("product_" + std::to_string(length)) {
        const Wires a = routine_.array("a", length);
        routine_.finish(by(method, a, routine_.array("b", length), 0), piece_length(method, length));
    }

    static size_t piece_length(Method method, size_t length) {
        return method <= Method::peel ? 1 : ceil_div(length, pieces(method));
    }

    static bool applies(Method method, size_t length) {
        return method == Method::schoolbook ? length <= longest_leaf
                                            : length > piece_length(method, length) * (pieces(method) - 1) &&
                                                  (method != Method::thirds || length > longest_leaf);
    }

    [[nodiscard]] const Routine& routine() const { return routine_; }

private:
    using Place = std::optional<size_t>;  ///< In `out`.

    static size_t pieces(Method method) {
        return method == Method::quarters ? 4 : (method == Method::thirds ? 3 : 2);
    }

    static Place after(Place at, size_t offset) { return at ? Place(*at + offset) : at; }

    /// a + x^shift b.
    Wires add(Wires a, const Wires& b, size_t shift = 0) {
        a.resize(std::max(a.size(), shift + b.size()));
        for (size_t i = 0; i < b.size(); ++i) {
            a[shift + i] = routine_.sum(a[shift + i], b[i]);
        }
        return a;
    }

    Wires multiply(const Wires& a, const Wires& b, Place at = {}) {
        if (!is_leaf_) {
            return routine_.call(products_[a.size()], a, b, at);
        }
        Wires product = by(products_.best_[a.size() - 1].method, a, b, at);
        routine_.settle(product);
        return product;
    }

    Wires by(Method method, const Wires& a, const Wires& b, Place at) {
        const size_t n = piece_length(method, a.size());
        Wires product;
        switch (method) {
            case Method::schoolbook:
                product = add_terms({}, a, b, 0);
                break;
            case Method::peel:
                product = add_terms(multiply(piece(a, 0, a.size() - 1), piece(b, 0, a.size() - 1), at), a, b,
                                    a.size() - 1);
                break;
            case Method::halves:
                product = halves(a, b, n, at);
                break;
            case Method::quarters:
                product = quarters(a, b, n, at);
                break;
            case Method::thirds:
                product = thirds(a, b, n, at);
                break;
        }
        product.resize(2 * a.size() - 1);
        return product;
    }

    /// Adds the a_i b_j in which i or j is at least `least`.
    Wires add_terms(Wires sum, const Wires& a, const Wires& b, size_t least) {
        sum.resize(2 * a.size() - 1);
        for (size_t i = 0; i < a.size(); ++i) {
            for (size_t j = i < least ? least : 0; j < b.size(); ++j) {
                sum[i + j] = routine_.sum(sum[i + j], routine_.both(a[i], b[j]));
            }
        }
        return sum;
    }

    Wires multiply_pieces(const Wires& a, const Wires& b, size_t index, size_t n, Place at) {
        return multiply(piece(a, index, n), piece(b, index, n), at);
    }

    Wires sum_of_two(const Wires& a, size_t first, size_t n) {
        return add(piece(a, first, n), piece(a, first + 1, n));
    }

    /// Karatsuba's: (1 + t) (a0 b0 + t a1 b1) + t (a0 + a1) (b0 + b1).
    Wires halves(const Wires& a, const Wires& b, size_t n, Place at) {
        const Wires low = multiply_pieces(a, b, 0, n, at);
        const Wires outer = add(low, multiply_pieces(a, b, 1, n, after(at, 2 * n)), n);
        const Wires left = sum_of_two(a, 0, n);
        return add(add(outer, outer, n), multiply(left, sum_of_two(b, 0, n)), n);
    }

    /// Two levels of that, which share their factor 1 + t.
    Wires quarters(const Wires& a, const Wires& b, size_t n, Place at) {
        Wires outer;
        for (size_t i = 0; i < 4; ++i) {
            outer = add(outer, multiply_pieces(a, b, i, n, after(at, 2 * n * i)), n * i);
        }
        outer = add(outer, outer, n);
        for (const size_t first : {0U, 2U}) {
            const Wires left = sum_of_two(a, first, n);
            outer = add(outer, multiply(left, sum_of_two(b, first, n)), n * (first + 1));
        }
        const Wires left = sum_of_two(a, 0, 2 * n);
        return add(add(outer, outer, 2 * n), halves(left, sum_of_two(b, 0, 2 * n), n, {}), 2 * n);
    }

    /// At t = 1, x and x + 1.
    std::array<Wires, 3> evaluate(const Wires& a, size_t n) {
        const Wires at_one = add(piece(a, 0, n), sum_of_two(a, 1, n));
        const Wires rise = add(add({}, piece(a, 1, n), 1), piece(a, 2, n), 2);
        return {at_one, add(piece(a, 0, n), rise), add(at_one, rise)};
    }

    /// Toom's. The line u passes through the product at 0 and 1, and v at x and x + 1. With its top piece h,
    /// the product is u + h (t^4 + t) + (t^2 + t) (u + v + h (x^4 + x)) / (x^2 + x).
    Wires thirds(const Wires& a, const Wires& b, size_t n, Place at) {
        const std::array<Wires, 3> left = evaluate(a, n);
        const std::array<Wires, 3> right = evaluate(b, n);
        const Wires at_zero = multiply_pieces(a, b, 0, n, at);
        const Wires top = multiply_pieces(a, b, 2, n, after(at, 4 * n));
        const Wires u = add(at_zero, add(at_zero, multiply(left[0], right[0])), n);
        const Wires at_x = multiply(left[1], right[1]);
        const Wires slope = add(at_x, multiply(left[2], right[2]));
        const Wires dividend = add(add(add(u, add(add(at_x, slope, 1), slope, n)), top, 1), top, 4);

        Wires quotient(3 * n - 1);
        for (size_t i = 0; i < quotient.size(); ++i) {
            quotient[i] = routine_.sum(dividend[i + 1], i == 0 ? Routine::zero : quotient[i - 1]);
        }
        routine_.settle(quotient);
        return add(add(add(u, add(top, quotient), n), quotient, 2 * n), top, 4 * n);
    }

    const Products& products_;
    bool is_leaf_;
    Routine routine_;
};

Products::Products(size_t longest) {
    for (size_t length = 1; length <= longest; ++length) {
        std::vector<Choice> choices;
        for (const Method method :
             {Method::schoolbook, Method::halves, Method::quarters, Method::thirds, Method::peel}) {
            if (Builder::applies(method, length)) {
                choices.push_back({method, Builder(*this, method, length).routine()});
            }
        }
        best_.push_back(
            *std::ranges::min_element(choices, {}, [](const Choice& c) { return c.routine.gates(); }));
    }
}

}  // namespace lanewise::arith
