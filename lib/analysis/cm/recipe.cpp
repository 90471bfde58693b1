#include "analysis/cm/recipe.hpp"

#include "base/append.hpp"
#include "base/fail.hpp"
#include "curves/equation.hpp"

namespace lanewise::cm {
namespace {

using curves::Form;

constexpr unsigned most_discriminant = 10'000'000;
constexpr unsigned most_cofactor = 1024;

void check_ranges(const curvegen::Options& o) {
    if (o.bits < 64 || o.bits > curves::most_bits) {
        fail(Fault::bad_input, "a field has from 64 to {} bits, not {}", curves::most_bits, o.bits);
    }
    if (o.friendly != 0 && o.friendly != 32 && o.friendly != 64) {
        fail(Fault::bad_input, "a prime is friendly to words of 32 or 64 bits, not {}", o.friendly);
    }
    if (o.bits < 2 * o.friendly + 64) {
        fail(Fault::bad_input, "a prime that is friendly to {} bits needs {} bits or more", o.friendly,
             2 * o.friendly + 64);
    }
    if (o.discriminant > most_discriminant ||
        (o.discriminant % 4 != 3 && o.discriminant != 8 && o.discriminant != 0)) {
        fail(Fault::bad_input, "the discriminant must be 8, or 3 mod 4 and at most {}, not {}",
             most_discriminant, o.discriminant);
    }
    if (std::max(o.max_cofactor, o.max_twist_cofactor) > most_cofactor) {
        fail(Fault::bad_input, "a cofactor's bound is at most {}", most_cofactor);
    }
    if (o.form == Form::twisted_edwards) {
        fail(Fault::bad_input, "twisted Edwards curves are not made; an Edwards curve is one with a = 1");
    }
    if (o.discriminant == 8 && (o.friendly != 0 || o.form != Form::weierstrass)) {
        fail(Fault::bad_input,
             "with discriminant 8, p is 3 mod 8 and the orders are 2 mod 4, so there is no friendly prime, "
             "and no Montgomery or Edwards form");
    }
}

/// If 3 is not inert, it divides p or an order. Leaving the curve free of it puts this much on the twist.
unsigned forced_threes(unsigned d) {
    return d == 0 || d % 3 == 1 ? 1 : d == 3 || d % 3 == 2 || d % 9 == 0 ? 9 : 3;
}

}  // namespace

Recipe::Recipe(const curvegen::Options& options) : Options(options) {
    check_ranges(options);
    max_cofactor = max_cofactor != 0 ? max_cofactor : forced_twos();
    if (!twist_secure) {
        max_twist_cofactor = 0;
    } else if (max_twist_cofactor == 0) {
        max_twist_cofactor = forced_twos() * forced_threes(discriminant);
    }
    if (max_cofactor < forced_twos() || (twist_secure && max_twist_cofactor < forced_twos())) {
        fail(Fault::bad_input,
             "with these options {0} divides both cofactors, so a bound must be {0} or more", forced_twos());
    }
}

unsigned Recipe::forced_twos() const {
    return discriminant == 8 ? 2 : discriminant % 8 == 7 ? 8 : form != Form::weierstrass ? 4 : 1;
}

Bytes Recipe::prefix() const {
    Bytes bytes;
    append(bytes, derivation());
    append_big_endian(bytes, bits, 2);
    append_big_endian(bytes, twist_secure ? 1 : 0, 1);
    append_big_endian(bytes, friendly, 1);
    if (!is_plain()) {
        append_big_endian(bytes, forced_twos(), 1);
        append_big_endian(bytes, discriminant, 4);
        append_big_endian(bytes, max_cofactor, 2);
        append_big_endian(bytes, max_twist_cofactor, 2);
    }
    return bytes;
}

}  // namespace lanewise::cm
