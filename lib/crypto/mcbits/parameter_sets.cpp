#include <algorithm>

#include "base/fail.hpp"
#include "crypto/mcbits/code.hpp"

namespace lanewise::mceliece {
namespace {

constexpr Code code_348864 = {12, 3488, 64, 2, {3, 1}};
constexpr Code code_460896 = {13, 4608, 96, 1, {10, 9, 6}};
constexpr Code code_6688128 = {13, 6688, 128, 1, {7, 2, 1}};
constexpr Code code_6960119 = {13, 6960, 119, 1, {8}};
constexpr Code code_8192128 = {13, 8192, 128, 1, {7, 2, 1}};

constexpr std::array<ParameterSet, 20> sets = {{
    {"mceliece348864", code_348864, false, false},    {"mceliece348864f", code_348864, true, false},
    {"mceliece348864pc", code_348864, false, true},   {"mceliece348864pcf", code_348864, true, true},
    {"mceliece460896", code_460896, false, false},    {"mceliece460896f", code_460896, true, false},
    {"mceliece460896pc", code_460896, false, true},   {"mceliece460896pcf", code_460896, true, true},
    {"mceliece6688128", code_6688128, false, false},  {"mceliece6688128f", code_6688128, true, false},
    {"mceliece6688128pc", code_6688128, false, true}, {"mceliece6688128pcf", code_6688128, true, true},
    {"mceliece6960119", code_6960119, false, false},  {"mceliece6960119f", code_6960119, true, false},
    {"mceliece6960119pc", code_6960119, false, true}, {"mceliece6960119pcf", code_6960119, true, true},
    {"mceliece8192128", code_8192128, false, false},  {"mceliece8192128f", code_8192128, true, false},
    {"mceliece8192128pc", code_8192128, false, true}, {"mceliece8192128pcf", code_8192128, true, true},
}};

}  // namespace

size_t ParameterSet::public_key_bytes() const {
    return mcbits::redundancy(code) * mcbits::row_bytes(code);
}

size_t ParameterSet::secret_key_bytes() const {
    return mcbits::SecretKeyLayout(code).size;
}

size_t ParameterSet::ciphertext_bytes() const {
    return mcbits::syndrome_bytes(code) + (plaintext_confirmation ? shared_secret_bytes : 0);
}

std::span<const ParameterSet> parameter_sets() {
    return sets;
}

const ParameterSet& parameter_set(std::string_view name) {
    const auto* const found = std::ranges::find(sets, name, &ParameterSet::name);
    if (found == sets.end()) {
        fail(Fault::bad_input,
             "unknown set '{}'; use mceliece348864, mceliece460896, mceliece6688128, mceliece6960119 or "
             "mceliece8192128, with or without f, pc or pcf after it",
             name);
    }
    return *found;
}

}  // namespace lanewise::mceliece
