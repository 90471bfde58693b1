#include "analysis/fpga/chapter.hpp"

#include <array>

#include "arith/integer.hpp"

namespace lanewise::fpga::chapter {

Assumptions assumptions() {
    return {.order_bits = arith::log_two(arith::Integer("0x48e1d43f293469e317f7ed728f6b8e6f1")),
            .rows = 1 << 14,
            .mark_bits = 30,
            .days = days_in_a_year,
            .megahertz = 192,
            .watts = 26.9,
            .price = 17400,
            .kwh_price = 0.21};
}

std::span<const Machine> machines() {
    static constexpr std::array<Machine, 5> all = {{{"Virtex-5 LX330T", 20.5e6, 8400, 453},
                                                    {"Virtex-6 LX760", 67.3e6, 12600, 207},
                                                    {"Virtex-7 2000T", 211.2e6, 17400, 91},
                                                    {"RIVYERA V7", 8448e6, 500000, 65},
                                                    {"UltraScale 440", 738e6, 0, 0}}};
    return all;
}

double Rival::years() const {
    return mean_steps(order_bits, negates) * cycles / (cores * megahertz * 1e6) /
           (days_in_a_year * seconds_in_a_day);
}

std::span<const Rival> rivals() {
    static const double secp112r1 = arith::log_two(arith::Integer("0xdb7c2abf62e35e7628dfac6561c5"));
    static const std::array<Rival, 6> all = {
        {{"secp112r1, earlier work", secp112r1, false, 6, 114, 100, 50.4},
         {"secp112r1, not unrolled", secp112r1, true, 11, 225, 125, 30.7},
         {"secp112r1, U = 9", secp112r1, true, 2, 14, 125, 10.5},
         {"160 bits, earlier work", 160, false, 9, 855, 40, 3.6e18},
         {"160 bits, not unrolled", 160, true, 2, 321, 51, 3.6e18},
         {"160 bits, U = 4", 160, true, 1, 41, 48, 9.1e17}}};
    return all;
}

}  // namespace lanewise::fpga::chapter
