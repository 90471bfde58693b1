// With a static libpari, the linker's --wrap sends its calls of two functions here. They give the same
// results by bada55::power_modulo, which is several times as fast.
#include "analysis/bada55/powers.hpp"
#include "bada55/pari.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker has chosen these
// names.
extern "C" {
GEN __real_FpXQ_pow(GEN base, GEN exponent, GEN modulus, GEN p);
GEN __real_FpX_Frobenius(GEN modulus, GEN p);
GEN __wrap_FpXQ_pow(GEN base, GEN exponent, GEN modulus, GEN p);
GEN __wrap_FpX_Frobenius(GEN modulus, GEN p);
}

namespace {

using lanewise::arith::Polynomial;
using lanewise::cli::from_pari;

/// PARI is as fast for primes of one word, and for low degrees and exponents.
bool pays(GEN exponent, GEN modulus, GEN p) {
    const long degree = get_FpX_degree(modulus);
    return expi(p) >= 64 && expi(p) < 1024 && signe(exponent) > 0 && expi(exponent) >= 32 && degree >= 3 &&
           degree <= static_cast<long>(lanewise::bada55::most_power_degree);
}

Polynomial polynomial_of(GEN f) {
    Polynomial coefficients;
    for (long i = 2; i < lg(f); ++i) {
        coefficients.push_back(from_pari(gel(f, i)));
    }
    return coefficients;
}

GEN power(GEN base, GEN exponent, GEN modulus, GEN p) noexcept {
    const pari_sp top = avma;
    GEN monic = FpX_normalize(FpX_red(get_FpX_mod(modulus), p), p);
    GEN reduced = FpX_rem(FpX_red(base, p), monic, p);
    // It is not on the stack, since PARI may leave by longjmp while it is copied.
    thread_local Polynomial result;
    result = lanewise::bada55::power_modulo(polynomial_of(reduced), from_pari(exponent), polynomial_of(monic),
                                            from_pari(p));
    set_avma(top);
    GEN f = cgetg(static_cast<long>(result.size()) + 2, t_POL);
    f[1] = evalsigne(result.empty() ? 0 : 1) | evalvarn(get_FpX_var(modulus));
    for (size_t i = 0; i < result.size(); ++i) {
        gel(f, i + 2) = lanewise::cli::to_pari(result[i]);
    }
    return f;
}

}  // namespace

GEN __wrap_FpXQ_pow(GEN base, GEN exponent, GEN modulus, GEN p) {
    return (pays(exponent, modulus, p) ? power : __real_FpXQ_pow)(base, exponent, modulus, p);
}

GEN __wrap_FpX_Frobenius(GEN modulus, GEN p) {
    if (!pays(p, modulus, p)) {
        return __real_FpX_Frobenius(modulus, p);
    }
    const pari_sp top = avma;
    return gerepileupto(top, power(pol_x(get_FpX_var(modulus)), p, modulus, p));
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
