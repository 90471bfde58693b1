#include "crypto/mcbits/engine.hpp"

#include <algorithm>

#include "base/ct.hpp"
#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "base/scratch.hpp"

namespace lanewise::mcbits {

const Kernels& kernels_for(const ParameterSet& set) {
    const Code& code = set.code;
    const bool exponents_fit = std::ranges::all_of(code.exponents, [&](size_t e) { return e <= code.t / 2; });
    if (code.m < min_m || code.m > max_m || code.t < 3 || code.t > max_t || code.n > pow2(code.m) ||
        code.n < pow2(code.m - 1) || code.n < redundancy(code) + 512 || !exponents_fit) {
        fail(Fault::bad_input, "no kernels for a code with m = {}, n = {} and t = {}", code.m, code.n,
             code.t);
    }
    return dispatch<Kernels>();
}

void fail_padding(const ParameterSet& set, std::string_view what) {
    fail(Fault::bad_input, "padding bits are set, so this is no {} of {}", what, set.name);
}

bool has_padding(const Code& code, const uint8_t* syndrome) {
    return (syndrome[syndrome_bytes(code) - 1] & padding_mask(redundancy(code))) != 0;
}

size_t draw_bytes(const Code& code) {
    return code.n == pow2(code.m) ? 2 * code.t : 4 * code.t;
}

bool try_error(const Kernels& kernels, const Code& code, Word& error, const uint8_t* draw) {
    const size_t draws = draw_bytes(code) / 2;
    const auto low_bits = static_cast<uint16_t>(pow2(code.m) - 1);
    const auto n = static_cast<uint16_t>(code.n);
    std::array<uint16_t, 2 * max_t> values{};
    std::array<uint16_t, 2 * max_t> in_range{};
    for (size_t i = 0; i < draws; ++i) {
        values[i] = load<uint16_t>(draw + 2 * i) & low_bits;
        in_range[i] = static_cast<uint16_t>(values[i] - n) >> 15;
    }
    // Which values are skipped says nothing about the ones that are kept.
    ct::declassify(in_range.data(), 2 * draws);
    size_t count = 0;
    for (size_t i = 0; i < draws && count < code.t; ++i) {
        values[count] = values[i];
        count += in_range[i];
    }
    const bool kept = count == code.t && kernels.place_errors(code, error, values.data());
    wipe_objects(values);
    return kept;
}

void draw_error(const Kernels& kernels, const Code& code, Word& error, const RandomSource& random) {
    Secret<4 * max_t> draw;
    do {
        random(draw.span().first(draw_bytes(code)));
    } while (!try_error(kernels, code, error, draw.data()));
}

}  // namespace lanewise::mcbits
