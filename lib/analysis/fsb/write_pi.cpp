// A step of the build: it writes the constants of parameters.hpp to the file that it is given.
#include <cmath>

#include "analysis/fsb/parameters.hpp"
#include "arith/fixed_point.hpp"
#include "source_file.hpp"

int main(int argc, char** argv) {
    using namespace lanewise;
    return lanewise::write_source_file(argc, argv, [&](std::ostream& out) {
        constexpr size_t decimals = 8 * fsb::pi_bytes;
        const size_t bits = static_cast<size_t>(decimals * std::log2(10)) + 64;
        arith::Integer scaled;
        mpz_ui_pow_ui(scaled.get_mpz_t(), 10, decimals);
        scaled = scaled * arith::FixedPoint(bits).pi() >> bits;
        const std::string digits = scaled.get_str().substr(1);

        out << "// Written by analysis/fsb/write_pi.cpp.\n"
               "#include \"analysis/fsb/parameters.hpp\"\n"
               "const std::uint8_t lanewise::fsb::pi_parities[] = {\n";
        for (size_t i = 0; i < fsb::pi_bytes; ++i) {
            int byte = 0;
            for (const char digit : digits.substr(8 * i, 8)) {
                byte = 2 * byte + (digit - '0') % 2;
            }
            out << byte << (i % 32 == 31 ? ",\n" : ",");
        }
        out << "};\n";
    });
}
