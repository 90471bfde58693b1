// The field of field.hpp on GMP's limbs. R is 1, and every result is canonical.
#include <gmp.h>

#include <algorithm>

#include "analysis/dlp/instance.hpp"
#include "analysis/rho/passes.hpp"

namespace lanewise::rho {
namespace {

template <size_t Limbs>
class WideField {
public:
    using Word = uint64_t;
    using Multiplier = Single<arith::ScalarMultiplier>;
    static constexpr size_t lanes = 1;
    static constexpr size_t limbs = Limbs;
    static constexpr size_t radix = 64;
    static constexpr size_t bits = limbs * radix;
    static constexpr size_t r_bits = 0;

    struct Number {
        Word limb[limbs];
    };

    explicit WideField(const Number& p) : p_(p) {
        while (p.limb[size_ - 1] == 0) {
            --size_;
        }
    }

    [[nodiscard]] const Number& modulus() const { return p_; }

    [[nodiscard]] LANEWISE_OUTLINED Number multiply(const Number& a, const Number& b) const {
        Word product[2 * limbs];
        Word quotient[limbs + 1];
        Number result{};
        mpn_mul_n(product, a.limb, b.limb, size_);
        mpn_tdiv_qr(quotient, result.limb, 0, product, 2 * size_, p_.limb, size_);
        return result;
    }

    template <class... Numbers>
    [[nodiscard]] Number dot(const Number& a, const Number& b, const Numbers&... more) const {
        if constexpr (sizeof...(more) == 0) {
            return multiply(a, b);
        } else {
            return sum(multiply(a, b), dot(more...));
        }
    }

    [[nodiscard]] LANEWISE_OUTLINED Number sum(Number a, const Number& b) const {
        if (mpn_add_n(a.limb, a.limb, b.limb, size_) != 0 || mpn_cmp(a.limb, p_.limb, size_) >= 0) {
            mpn_sub_n(a.limb, a.limb, p_.limb, size_);
        }
        return a;
    }

    template <size_t K>
    [[nodiscard]] LANEWISE_OUTLINED Number difference(Number a, const Number& b) const {
        if (mpn_sub_n(a.limb, a.limb, b.limb, size_) != 0) {
            mpn_add_n(a.limb, a.limb, p_.limb, size_);
        }
        return a;
    }

    [[nodiscard]] Number multiply_cold(const Number& a, const Number& b) const { return multiply(a, b); }
    [[nodiscard]] Number plain_square(const Number& a) const { return multiply(a, a); }
    [[nodiscard]] static Number leave(const Number& a) { return a; }
    [[nodiscard]] static Number tidy(const Number& a) { return a; }
    [[nodiscard]] static Word low(const Number& a) { return a.limb[0]; }
    [[nodiscard]] static Number select(Word mask, const Number& a, const Number& b) {
        return mask != 0 ? a : b;
    }

    template <size_t K>
    [[nodiscard]] static Number canonical(const Number& a) {
        return a;
    }

private:
    Number p_;
    mp_size_t size_ = limbs;
};

using Middle = WideField<9>;
using Widest = WideField<dlp::max_field_bits / 64 + 1>;

constexpr Kernel kernels[] = {prime_kernel<Middle, 1>(), prime_kernel<Widest, 1>(),
                              prime_kernel<Widest, 2>()};

}  // namespace

constinit const WalkKernels WalkKernels::wide = {Backend::portable, kernels, std::size(kernels)};

}  // namespace lanewise::rho
