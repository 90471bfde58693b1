#include <fmt/core.h>

#include "analysis/cm/generator.hpp"
#include "base/append.hpp"
#include "bench/harness.hpp"
#include "bench/thesis_sieve.hpp"
#include "curves/validity.hpp"
#include "lanewise/ecdh.hpp"

namespace lanewise::bench {
namespace {

/// A search takes a time that is about geometric, so a run has many seeds, and the runs have different ones.
constexpr size_t search_runs = 5;

using Maker = std::function<curves::Curve(uint64_t seed)>;

Implementation searching(std::string name, size_t seeds, const Maker& make) {
    require(std::holds_alternative<curves::Group>(curves::validate(make(0))), name);
    return {std::move(name), [=, seed = uint64_t{0}]() mutable {
                for (size_t i = 0; i < seeds; ++i) {
                    (void)make(++seed);
                }
            }};
}

curves::Curve generate(const curvegen::Options& options, uint64_t seed) {
    Bytes bytes;
    append_big_endian(bytes, seed, 8);
    return cm::Generator(options).generate(bytes).curve;
}

struct Agreement {
    ecdh::Domain domain;
    SecretBytes scalar = domain.generate_scalar();
    Bytes peer;
    SecretBytes secret;

    explicit Agreement(unsigned bits) : domain(curves::trusted_group(generate({bits}, 0))) {
        const SecretBytes other = domain.generate_scalar();
        peer = domain.public_point(other);
        require(domain.derive(scalar, peer) == domain.derive(other, domain.public_point(scalar)), our_name);
    }

    void derive() { secret = domain.derive(scalar, peer); }
};

}  // namespace

void add_curve_cases(std::vector<Case>& cases) {
    for (const unsigned bits : {128U, 256U, 384U, 521U}) {
        for (const bool twist : {false, true}) {
            const size_t seeds = bits == 256 ? 100 : bits == 521 && twist ? 4 : 20;
            const curvegen::Options options = {bits, twist};
            const auto prepare = [=] {
                return std::vector{searching(std::string(our_name), seeds,
                                             [=](uint64_t seed) { return generate(options, seed); }),
                                   searching("thesis-sieve", seeds, [=](uint64_t seed) {
                                       return thesis_sieve(cm::Recipe(options), seed);
                                   })};
            };
            cases.push_back({fmt::format("curvegen-{}/{}", bits, twist ? "twist-secure" : "prime-order"),
                             "op", seeds, prepare, search_runs});
        }
        cases.push_back(peerless_case(fmt::format("curvegen-{}/derive", bits), 1, &Agreement::derive, bits));
    }
}

}  // namespace lanewise::bench
