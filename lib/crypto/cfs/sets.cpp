#include "crypto/cfs/sets.hpp"

#include <algorithm>

#include "base/fail.hpp"

namespace lanewise::cfs {
namespace {

constexpr std::array<ParameterSet, 2> sets = {{
    {"cfs-20-8", {20, pow2(20), 8, 14, {3, 1}}},
    {"cfs-12-6", {12, pow2(12), 6, 12, {3, 2}}},
}};

}  // namespace

size_t ParameterSet::public_key_bytes() const {
    return mcbits::redundancy(code) * mcbits::row_bytes(code);
}

size_t ParameterSet::secret_key_bytes() const {
    return SecretKeyLayout(code).size;
}

size_t ParameterSet::signature_bytes() const {
    return ceil_div(parts * (code.t + guesses) * code.m, 8);
}

std::span<const ParameterSet> parameter_sets() {
    return sets;
}

const ParameterSet& parameter_set(std::string_view name) {
    const auto* const found = std::ranges::find(sets, name, &ParameterSet::name);
    if (found == sets.end()) {
        fail(Fault::bad_input, "unknown set '{}'; use cfs-20-8, or the toy cfs-12-6", name);
    }
    return *found;
}

const ParameterSet& known(const ParameterSet& set) {
    const ParameterSet& own = parameter_set(set.name);
    if (set.code.m != own.code.m || set.code.n != own.code.n || set.code.t != own.code.t ||
        set.code.constant != own.code.constant ||
        !std::ranges::equal(set.code.exponents, own.code.exponents)) {
        fail(Fault::bad_input, "no kernels for a changed copy of {}", set.name);
    }
    return own;
}

}  // namespace lanewise::cfs
