// A step of the build: it writes the constants and tables of columns.hpp to the file that it is given. They
// follow from the curve's equation by affine formulas, and owe nothing to the kernels.
#include <vector>

#include "arith/integer.hpp"
#include "crypto/curve25519/columns.hpp"
#include "source_file.hpp"

namespace lanewise::curve25519 {
namespace {

using arith::Integer;

struct Curve {
    struct Point {
        Integer x, y;
    };

    Integer p = arith::power_of_two(255) - 19;
    Integer d = over(-121665, 121666);

    [[nodiscard]] Integer over(const Integer& a, const Integer& b) const {
        return arith::divide_mod(a, b, p);
    }

    /// y = 4 / 5, and x is even.
    [[nodiscard]] Point base() const {
        const Integer y = over(4, 5);
        const Integer x = arith::sqrt_mod(over(y * y - 1, d * y * y + 1), p).value();
        return {arith::has_bit(x, 0) ? p - x : x, y};
    }

    [[nodiscard]] Point add(const Point& a, const Point& b) const {
        const Integer cross = d * a.x * a.y * b.x * b.y;
        return {over(a.x * b.y + a.y * b.x, 1 + cross), over(a.y * b.y + a.x * b.x, 1 - cross)};
    }

    [[nodiscard]] Point twice(Point a, size_t times) const {
        while (times-- > 0) {
            a = add(a, a);
        }
        return a;
    }

    [[nodiscard]] std::vector<Integer> addend(const Point& a) const {
        return {over(a.y + a.x, 2), over(a.y - a.x, 2), 1, arith::mod(d * a.x * a.y, p)};
    }
};

/// The words of a Columns, or of one Number.
std::string columns(const std::vector<Integer>& numbers) {
    std::string text;
    for (size_t word = 0; word < 4; ++word) {
        text += numbers.size() == 1 ? "" : "{";
        for (const Integer& number : numbers) {
            text += std::to_string(arith::words_of(number).at_bit(64 * word)) + "U,";
        }
        text += numbers.size() == 1 ? "" : "},";
    }
    return "{{" + text + "}},\n";
}

void write_comb(std::ostream& out, const Curve& curve) {
    out << "alignas(64) const CombRow base_comb[] = {\n";
    Curve::Point power = curve.base();
    for (size_t row = 0; row < comb_rows; ++row, power = curve.twice(power, comb_bits)) {
        std::vector fields(4, std::vector<Integer>(16));
        Curve::Point multiple = power;
        for (size_t k = 1; k <= 16; ++k, multiple = curve.add(multiple, power)) {
            for (size_t i = 0; const Integer& value : curve.addend(multiple)) {
                fields[i++][k % 16] = value;
            }
        }
        out << '{' << columns(fields[0]) << columns(fields[1]) << columns(fields[3]) << "},";
    }
    out << "};\n";
}

void write_addends(std::ostream& out, const Curve& curve) {
    out << "alignas(64) const Quad base_addends[] = {\n";
    for (Curve::Point multiple : {curve.base(), curve.twice(curve.base(), 128)}) {
        const Curve::Point stride = curve.twice(multiple, 1);
        for (size_t i = 0; i < base_odd_multiples; ++i, multiple = curve.add(multiple, stride)) {
            out << columns(curve.addend(multiple));
        }
    }
    out << "};\n";
}

}  // namespace
}  // namespace lanewise::curve25519

int main(int argc, char** argv) {
    using namespace lanewise;
    using namespace curve25519;
    return lanewise::write_source_file(argc, argv, [&](std::ostream& out) {
        const Curve curve;
        out << "// Written by crypto/curve25519/write_tables.cpp.\n"
               "#include \"crypto/curve25519/columns.hpp\"\n"
               "namespace lanewise::curve25519 {\n"
            << "const Constants constants = {\n"
            << columns({curve.d}) << columns({arith::mod(2 * curve.d, curve.p)})
            << columns({curve.over(1, 2)}) << columns({arith::power_mod(2, (curve.p - 1) / 4, curve.p)})
            << "};\n";
        write_comb(out, curve);
        write_addends(out, curve);
        out << "}\n";
    });
}
