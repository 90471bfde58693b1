// Writes the circuits of the bitsliced Frobenius walk. Without a file's name, it reports their gates instead.
//
// A field of degree m has an element w of order 2m + 1, or its quadratic extension has. With g_i = w^i + w^-i
// and b = g_1, the normal basis b^(2^i) is g_1 ... g_m in another order. Products are taken in the *optimal
// polynomial basis* b, b^2, ..., b^m of Bernstein and Lange.
#include <algorithm>
#include <array>
#include <iomanip>
#include <iostream>
#include <span>

#include "analysis/rho/rules.hpp"
#include "products.hpp"
#include "source_file.hpp"

namespace lanewise::arith {
namespace {

using Wire = Routine::Wire;
using Wires = Routine::Wires;

/// From the coefficients of 1, g_1, g_2, ... to those of 1, b, b^2, ..., or back. For a power k of two, g_k
/// is b^k, and g_(k + i) is b^k g_i + g_(k - i).
void convert(Routine& routine, std::span<Wire> a, bool back) {
    if (a.size() <= 2) {
        return;
    }
    const size_t k = std::bit_floor(a.size() - 1);
    for (const bool is_recursion : {back, !back}) {
        if (is_recursion) {
            convert(routine, a.first(k), back);
            convert(routine, a.subspan(k), back);
        }
        for (size_t i = 1; !is_recursion && k + i < a.size(); ++i) {
            routine.settle({a[k - i] = routine.sum(a[k - i], a[k + i])});
        }
    }
}

struct FieldCircuits {
    size_t m;
    const Routine& product;
    Routine to_polynomial = named("to_polynomial");
    Routine reduce_to_normal = named("reduce_to_normal");
    Routine reduce = named("reduce");
    Routine difference = named("difference");
    Routine weigh = named("weigh");

    FieldCircuits(size_t degree, const Products& products) : m(degree), product(products[degree]) {
        build_to_polynomial();
        build_reduce_to_normal();
        build_reduce();
        build_difference();
        build_weigh();
    }

    [[nodiscard]] Routine named(const std::string& name) const {
        return Routine(name + '_' + std::to_string(m));
    }

    /// The i for which g_i is b^(2^bit).
    [[nodiscard]] size_t index_of(size_t bit) const {
        size_t i = 1;
        for (; bit > 0; --bit) {
            i = std::min(2 * i, 2 * m + 1 - 2 * i);
        }
        return i;
    }

    /// A product's coefficients of 1, b, ..., b^2m.
    [[nodiscard]] Wires powers(Routine& routine) const {
        Wires all = routine.array("a", 2 * m - 1);
        all.insert(all.begin(), 2, Routine::zero);
        return all;
    }

    /// From those to the coefficients of 1, g_1, ..., g_m, since g_i is g_(2m + 1 - i).
    [[nodiscard]] Wires fold(Routine& routine, Wires all) const {
        convert(routine, all, true);
        for (size_t i = 1; i <= m; ++i) {
            all[i] = routine.sum(all[i], all[2 * m + 1 - i]);
        }
        all.resize(m + 1);
        return all;
    }

    void build_to_polynomial() {
        Wires all(m + 1);
        for (size_t bit = 0; const Wire wire : to_polynomial.array("a", m)) {
            all[index_of(bit++)] = wire;
        }
        convert(to_polynomial, all, false);
        to_polynomial.finish({all.begin() + 1, all.end()});
    }

    void build_reduce_to_normal() {
        const Wires all = fold(reduce_to_normal, powers(reduce_to_normal));
        Wires bits;
        for (size_t bit = 0; bit < m; ++bit) {
            bits.push_back(all[index_of(bit)]);
        }
        reduce_to_normal.finish(bits);
    }

    /// The low powers need not go to the normal basis and back.
    void build_reduce() {
        Wires high = powers(reduce);
        Wires low(m + 1);
        std::swap_ranges(low.begin(), low.begin() + static_cast<ptrdiff_t>(std::bit_floor(m)), high.begin());
        high = fold(reduce, high);
        convert(reduce, high, false);
        for (size_t i = 1; i <= m; ++i) {
            high[i] = reduce.sum(high[i], low[i]);
        }
        reduce.finish({high.begin() + 1, high.end()});
    }

    /// a + a^(2^j) in the normal basis, where b has the three bits of j - 3.
    void build_difference() {
        Routine& r = difference;
        const Wires a = r.array("a", m);
        const auto turned = [&](const Wires& bits, size_t count) {
            Wires result = bits;
            std::ranges::rotate(result, result.end() - static_cast<ptrdiff_t>(count));
            return result;
        };
        Wires power = turned(a, rho::least_frobenius_power);
        for (size_t count = 1; const Wire choice : r.array("b", 3)) {
            const auto select = [&](Wire kept, Wire other) {
                return r.sum(kept, r.both(choice, r.sum(kept, other)));
            };
            std::ranges::transform(power, turned(power, count), power.begin(), select);
            count *= 2;
        }
        std::ranges::transform(power, a, power.begin(), [&](Wire x, Wire y) { return r.sum(x, y); });
        r.finish(power);
    }

    /// The eight bits of the number of ones. A column of that sum is added up as soon as it has three wires.
    void build_weigh() {
        std::vector<Wires> columns(9);
        const auto add_up = [&](size_t i) {
            columns[i].resize(3);
            const auto [a, b, c] = std::array{columns[i][0], columns[i][1], columns[i][2]};
            const Wire odd = weigh.sum(a, b);
            columns[i] = {weigh.sum(odd, c)};
            columns[i + 1].push_back(weigh.sum(weigh.both(a, b), weigh.both(odd, c)));
            weigh.settle({columns[i][0], columns[i + 1].back()});
        };
        for (const Wire wire : weigh.array("a", m)) {
            columns[0].push_back(wire);
            for (size_t i = 0; columns[i].size() == 3; ++i) {
                add_up(i);
            }
        }
        Wires bits;
        for (size_t i = 0; i < 8; ++i) {
            add_up(i);
            bits.push_back(columns[i][0]);
        }
        weigh.finish(bits);
    }

    [[nodiscard]] size_t ppp_gates() const { return product.gates() + reduce.gates(); }
    [[nodiscard]] size_t ppn_gates() const { return product.gates() + reduce_to_normal.gates(); }

    void write(std::ostream& out, std::vector<std::string>& written) const {
        const std::pair<const char*, const Routine*> members[] = {
            {"product", &product}, {"to_polynomial", &to_polynomial}, {"reduce_to_normal", &reduce_to_normal},
            {"reduce", &reduce},   {"difference", &difference},       {"weigh", &weigh}};
        for (const auto& [name, routine] : members) {
            routine->write(out, written);
        }
        out << "\ntemplate <class L>\nstruct Circuits<L, " << m << "> {\n";
        for (const auto& [name, routine] : members) {
            out << "    static constexpr auto& " << name << " = " << routine->name() << "<L>;\n";
        }
        out << "};\n";
    }
};

/// Beside table 6.1 of Schwabe's thesis.
void report(const FieldCircuits& field) {
    const std::tuple<const char*, size_t, size_t> rows[] = {
        {"product of polynomials", field.product.gates(), 13087},
        {"product, to the polynomial basis", field.ppp_gates(), 13506},
        {"product, to the normal basis", field.ppn_gates(), 13498},
        {"product, within the normal basis", field.ppn_gates() + 2 * field.to_polynomial.gates(), 14249},
        {"change to the polynomial basis", field.to_polynomial.gates(), 325},
        {"x + sigma^j(x)", field.difference.gates(), 1179 + 131},
        {"weight", field.weigh.gates(), 625}};
    std::cout << "bit operations in GF(2^131)           here  thesis\n";
    for (const auto& [name, here, there] : rows) {
        std::cout << std::left << std::setw(34) << name << std::right << std::setw(8) << here << std::setw(8)
                  << there << '\n';
    }
}

}  // namespace
}  // namespace lanewise::arith

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): it fails the build.
    using namespace lanewise::arith;
    const Products products(131);
    if (argc < 2) {
        report({131, products});
        return 0;
    }
    return lanewise::write_source_file(argc, argv, [&](std::ostream& out) {
        out << "// Written by write_koblitz.cpp.\n"
               "#pragma once\n"
               "#include \"base/compiler.hpp\"\n"
               "namespace lanewise::rho::sliced {\n"
               "template <class L, size_t Degree>\nstruct Circuits;\n";
        std::vector<std::string> written;
        for (const size_t degree : lanewise::rho::sliced_degrees) {
            FieldCircuits(degree, products).write(out, written);
        }
        out << "}\n";
    });
}
