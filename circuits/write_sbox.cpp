// A step of the build: it derives a circuit for the S-box of AES, and writes it to the file that it is given.
// With a number after that, it tries so many seeds and lists the records.
//
// In a field of q^2 elements write x = a u + b v, with a and b in the subfield. The norm N = x^(q + 1) is a
// multiple of a b plus a linear function of x, and 1 / x = (a / N) u^q + (b / N) v^q. So an inverse is three
// products and one inverse in the subfield; in the field of four it is linear. Karatsuba's product is one AND
// for each of some linear forms of its factors. All that lies between the ANDs is left to Circuit::sums. The
// seed chooses u, v and the forms.
#include <algorithm>
#include <array>
#include <iostream>

#include "arith/gf256.hpp"
#include "circuit.hpp"
#include "source_file.hpp"

namespace lanewise::arith {
namespace {

using Truths = std::vector<Circuit::Truth>;
using Wires = Circuit::Wires;

/// The best of the first 5000.
constexpr uint64_t best_seed = 1118;

/// An element of the field that depends on the circuit's input.
using Element = std::array<uint8_t, 256>;

uint8_t times(uint8_t a, uint8_t b) {
    return rijndael::multiply_vartime(a, b);
}

uint8_t power(uint8_t a, unsigned exponent) {
    return rijndael::power_vartime(a, exponent);
}

Element power(Element x, unsigned exponent) {
    std::ranges::for_each(x, [=](uint8_t& a) { a = power(a, exponent); });
    return x;
}

class Derivation {
public:
    explicit Derivation(uint64_t seed) : circuit_(seed) {
        Element x{};
        std::ranges::generate(x, [next = uint8_t{0}]() mutable { return next++; });
        Wires linear = Circuit::inputs();
        Wires products = invert(x, 16, linear);
        const auto sbox = [](uint8_t a) { return rijndael::sbox_vartime(a) ^ rijndael::sbox_constant; };
        outputs_ = circuit_.sums(products, Circuit::bits_of(sbox, 8));
    }

    [[nodiscard]] size_t gates() const { return circuit_.gates(); }
    [[nodiscard]] std::string code() const { return circuit_.code(outputs_); }

private:
    /// Of the field of q elements. 3 generates the whole group.
    uint8_t random_unit(unsigned q) {
        return power(3, 255 / (q - 1) * static_cast<unsigned>(circuit_.below(q - 1)));
    }

    /// The forms are the traces of the multiples of a factor by these: all units in the field of four, and
    /// three of the five lines over it in the field of 16.
    std::vector<uint8_t> choose_forms(unsigned q) {
        std::vector<uint8_t> multipliers;
        while (multipliers.size() < (q == 4 ? 3 : 9)) {
            const uint8_t first = random_unit(q);
            if (std::ranges::count(multipliers, first) == 0) {
                multipliers.insert(multipliers.end(),
                                   {first, times(first, power(3, 85)), times(first, power(3, 170))});
            }
        }
        return multipliers;
    }

    static Truths forms(const Element& a, const std::vector<uint8_t>& multipliers, unsigned q) {
        Truths result;
        for (const uint8_t multiplier : multipliers) {
            result.push_back(Circuit::truth_of([&](uint8_t input) {
                uint8_t trace = 0;
                for (unsigned exponent = 1; exponent < q; exponent *= 2) {
                    trace ^= power(times(a[input], multiplier), exponent);
                }
                return trace != 0;
            }));
        }
        return result;
    }

    /// a and b, for a random u and v.
    std::array<Element, 2> halves(const Element& x, unsigned q) {
        const auto cross = [&](uint8_t s, uint8_t t) -> uint8_t {
            return times(s, power(t, q)) ^ times(t, power(s, q));
        };
        uint8_t u = 0;
        uint8_t v = 0;
        while (cross(u, v) == 0) {
            u = random_unit(q * q);
            v = random_unit(q * q);
        }
        const uint8_t scale = power(cross(u, v), 254);
        std::array<Element, 2> result{};
        std::ranges::transform(x, result[0].begin(), [&](uint8_t c) { return times(cross(c, v), scale); });
        std::ranges::transform(x, result[1].begin(), [&](uint8_t c) { return times(cross(c, u), scale); });
        return result;
    }

    /// x lies in the field of q^2 elements, and its bits are sums of the pool. Those of 1 / x are sums of the
    /// result.
    Wires invert(const Element& x, unsigned q, Wires& pool) {
        const std::vector<uint8_t> multipliers = choose_forms(q);
        const size_t count = multipliers.size();
        const auto [a, b] = halves(x, q);
        Truths wanted = forms(a, multipliers, q);
        std::ranges::copy(forms(b, multipliers, q), std::back_inserter(wanted));
        const Wires factors = circuit_.sums(pool, wanted);
        Wires for_norm = q == 4 ? factors : pool;  // Any wire may help, but the span must stay small.
        for (size_t i = 0; i < count; ++i) {
            for_norm.push_back(circuit_.both(factors[i], factors[count + i]));
        }
        const Element norm = power(x, q + 1);
        Wires for_inverse = q == 4 ? for_norm : invert(norm, 4, for_norm);
        const Wires inverse = circuit_.sums(for_inverse, forms(power(norm, 254), multipliers, q));
        Wires products;
        for (size_t i = 0; i < 2 * count; ++i) {
            products.push_back(circuit_.both(factors[i], inverse[i % count]));
        }
        return products;
    }

    Circuit circuit_;
    Wires outputs_;
};

void search(uint64_t seeds) {
    size_t record = SIZE_MAX;
    for (uint64_t seed = 0; seed < seeds; ++seed) {
        if (const size_t gates = Derivation(seed).gates(); gates < record) {
            record = gates;
            std::cout << "seed " << seed << ": " << gates << " gates\n" << std::flush;
        }
    }
}

}  // namespace
}  // namespace lanewise::arith

int main(int argc, char** argv) {
    using namespace lanewise::arith;
    return lanewise::write_source_file(argc, argv, [&](std::ostream& out) {
        search(argc == 3 ? std::stoull(argv[2]) : 0);
        const Derivation sbox(best_seed);
        out << "// Written by write_sbox.cpp.\n"
               "#pragma once\n"
               "#include \"base/compiler.hpp\"\n"
               "namespace lanewise::aes {\n"
               "/// The S-box without its constant, on bit planes, in "
            << sbox.gates()
            << " gates.\n"
               "template <class V, class Put>\n"
               "LANEWISE_INLINE void sbox_circuit(const V* in, Put put) {\n"
            << sbox.code() << "}\n}\n";
    });
}
