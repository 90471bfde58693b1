// A step of the build: it writes the source of tabulated_split_primes to the file that it is given.

#include "analysis/cm/rows.hpp"
#include "analysis/cm/split_primes.hpp"
#include "source_file.hpp"

int main(int argc, char** argv) {
    using namespace lanewise::cm;
    return lanewise::write_source_file(argc, argv, [&](std::ostream& out) {
        out << "// Written by write_tables.cpp.\n"
               "#include \"analysis/cm/split_primes.hpp\"\n"
               "std::span<const lanewise::cm::SplitPrime> lanewise::cm::tabulated_split_primes(size_t row) "
               "{\n"
               "static constexpr SplitPrime all[] = {\n";
        std::string starts = "0";
        for (size_t count = 0; const Row& row : rows) {
            for (const auto [prime, root] : find_split_primes(norm_coefficient(row.d), tabulated_below)) {
                out << '{' << prime << ',' << root << (++count % 8 == 0 ? "},\n" : "},");
            }
            starts += ',' + std::to_string(count);
        }
        out << "};\nstatic constexpr size_t starts[] = {" << starts << "};\n"
            << "return {all + starts[row], all + starts[row + 1]};\n}\n";
    });
}
