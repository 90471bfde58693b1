// A step of the build: it writes the constants of Hash256 to the file that it is given. They are a circuit
// for each factor of the FFT, and what each of the kernels' sums adds to the hash.
#include <algorithm>
#include <array>

#include "arith/gf256.hpp"
#include "circuit.hpp"
#include "source_file.hpp"

namespace lanewise::arith {
namespace {

using tower::cantor_point;

/// An element of K = F256[x] / (x^32 + x^17 + x^2 + a8).
using Element = std::array<uint8_t, 32>;

constexpr uint8_t a8 = 0x10;

uint8_t times(uint8_t a, uint8_t b) {
    return tower::multiply_vartime(a, b);
}

/// a s + b t.
Element combine(Element a, uint8_t s, const Element& b = {}, uint8_t t = 0) {
    std::ranges::transform(a, b, a.begin(), [=](uint8_t x, uint8_t y) { return times(x, s) ^ times(y, t); });
    return a;
}

/// The polynomial that is 1 at point k and 0 at the other 63. The differences of the points multiply to 1.
Element weight_of(size_t k) {
    Element product = {1};
    for (size_t j = 0; j < 64; ++j) {
        Element shifted = product;
        std::ranges::rotate(shifted, shifted.end() - 1);
        shifted[17] ^= shifted[0];
        shifted[2] ^= shifted[0];
        shifted[0] = times(shifted[0], a8);
        product = j == k ? product : combine(shifted, 1, product, cantor_point(j));
    }
    return product;
}

void write(std::ostream& out, const Element& element) {
    out << '{';
    std::ranges::for_each(element, [&](uint8_t c) { out << unsigned{c} << ','; });
    out << "},\n";
}

/// A butterfly needs the product with either of its two points, which differ by 1.
void write_twiddle(std::ostream& out, size_t node) {
    const size_t bits = cantor_point(2 * node) < 16 ? 4 : 8;
    size_t fewest = SIZE_MAX;
    size_t best_point = 0;
    std::string code;
    for (uint64_t seed = 0; seed < 100; ++seed) {
        const uint8_t factor = cantor_point(2 * node + seed % 2);
        Circuit circuit(seed);
        Circuit::Wires pool = Circuit::inputs();
        pool.resize(bits);
        const auto product = [&](uint8_t x) { return times(factor, bits == 4 ? x & 15 : x); };
        const Circuit::Wires outputs = circuit.sums(pool, Circuit::bits_of(product, bits));
        if (circuit.gates() < fewest) {
            fewest = circuit.gates();
            best_point = seed % 2;
            code = circuit.code(outputs);
        }
    }
    out << "template <> struct Twiddle<" << node << "> {  // " << fewest << " gates\n"
        << "static constexpr size_t bits = " << bits << ";\n"
        << "static constexpr bool odd = " << (best_point == 0 ? "false" : "true") << ";\n"
        << "template <class V, class Put> LANEWISE_INLINE static void multiply(const V* in, Put put) {\n"
        << code << "}};\n";
}

/// By point; then by the product of the low nibbles, the high ones, and their sums; then by bit.
void write_sliced_weights(std::ostream& out) {
    out << "inline constexpr uint8_t sliced_weights[64 * 12][32] = {\n";
    for (size_t k = 0; k < 64; ++k) {
        const Element weight = weight_of(k);
        for (const uint8_t share : std::array<uint8_t, 3>{1 ^ a8, times(a8, 1 ^ a8), a8}) {
            for (const uint8_t bit : std::array<uint8_t, 4>{1, 2, 4, 8}) {
                write(out, combine(weight, times(share, bit)));
            }
        }
    }
    out << "};\n";
}

/// By pair of points, and then by the coefficient of a quadratic that has their values. In Rijndael's field.
void write_paired_weights(std::ostream& out) {
    out << "inline constexpr uint8_t paired_weights[32 * 3][32] = {\n";
    for (size_t k = 0; k < 64; k += 2) {
        std::array<uint8_t, 2> powers = {1, 1};
        for (size_t degree = 0; degree < 3; ++degree) {
            Element weight = combine(weight_of(k), powers[0], weight_of(k + 1), powers[1]);
            std::ranges::transform(weight, weight.begin(),
                                   [](uint8_t c) { return tower::to_rijndael_vartime(c); });
            write(out, weight);
            powers = {times(powers[0], cantor_point(k)), times(powers[1], cantor_point(k + 1))};
        }
    }
    out << "};\n";
}

}  // namespace
}  // namespace lanewise::arith

int main(int argc, char** argv) {
    using namespace lanewise::arith;
    return lanewise::write_source_file(argc, argv, [&](std::ostream& out) {
        out << "// Written by write_hash256.cpp.\n"
               "#pragma once\n"
               "#include \"base/compiler.hpp\"\n"
               "namespace lanewise::auth256 {\n"
               "/// The product of so many bit planes with point 2 Node of the FFT, or if `odd` the next.\n"
               "template <size_t Node> struct Twiddle;\n";
        for (size_t node = 1; node < 32; ++node) {
            write_twiddle(out, node);
        }
        write_sliced_weights(out);
        write_paired_weights(out);
        out << "}\n";
    });
}
