// In a residue system a product of two coefficients costs as many multiplications as there are primes, and
// not the square of a number of limbs. At the degrees of SEA that makes the schoolbook method faster than
// Kronecker's.
#include "analysis/bada55/powers.hpp"

#include <algorithm>

#include "analysis/bada55/residue_kernels.hpp"
#include "arith/small_primes.hpp"
#include "base/buffer.hpp"
#include "base/dispatch.hpp"

namespace lanewise::bada55 {
namespace {

using namespace arith;

/// Rows with zeros around them.
class Residues {
public:
    Residues(size_t most, size_t width) : width_(width), buffer_(8 * (most + 2 * margin) * width) {}

    [[nodiscard]] uint64_t* row(size_t i) const {
        return reinterpret_cast<uint64_t*>(buffer_.data()) + (margin + i) * width_;
    }
    [[nodiscard]] Rows rows() const { return {row(0), count_}; }

    /// It clears the rows from `first` on, with the margin after the new end.
    void resize(size_t count, size_t first) {
        std::fill(row(first), row(count + margin), 0);
        count_ = count;
    }

private:
    size_t width_;
    Buffer buffer_;
    size_t count_ = 0;
};

class Field {
public:
    /// A sum has up to 2^11 products of numbers below 2^34 p, and must stay below M / 4.
    explicit Field(const Integer& p)
        : p_(p),
          width_(round_up(ceil_div(2 * (bit_length(p) + 34) + 14, residue_bits), 8)),
          tables_(width_ + 5, width_) {
        static const std::vector<uint32_t> all =
            primes_between(pow2(residue_bits) - 4096, pow2(residue_bits));
        primes_.assign(all.end() - static_cast<ptrdiff_t>(width_), all.end());
        for (const uint32_t m : primes_) {
            product_ *= m;
        }
        for (size_t j = 0; j < width_; ++j) {
            const uint64_t m = primes_[j];
            const Integer others = product_ / m;
            units_.emplace_back(others * divide_mod(1, others, m));
            tables_.row(0)[j] = m;
            tables_.row(1)[j] = static_cast<uint32_t>(0 - inverse_of_odd(m));
            tables_.row(2)[j] = divide_mod(power_of_two(64), others, m).get_ui();
            tables_.row(3)[j] = pow2(56) / m;
            split(tables_.row(4 + j), others % p << 64);
        }
        split(tables_.row(4 + width_), mod(-product_, p) << 64);
    }

    [[nodiscard]] const Integer& p() const { return p_; }

    [[nodiscard]] ResidueSystem system() const {
        return {width_, tables_.row(0), tables_.row(1), tables_.row(2), tables_.row(3), tables_.row(4)};
    }

    [[nodiscard]] Residues enter(const Polynomial& f, size_t most) const {
        Residues out(most, width_);
        out.resize(f.size(), f.size());
        for (size_t i = 0; i < f.size(); ++i) {
            split(out.row(i), mod(f[i], p_));
        }
        return out;
    }

    [[nodiscard]] Polynomial leave(Rows rows) const {
        Polynomial f(rows.count);
        for (size_t i = 0; i < rows.count; ++i) {
            for (size_t j = 0; j < width_; ++j) {
                f[i] += units_[j] * rows.data[i * width_ + j];
            }
            f[i] %= product_;
        }
        reduce(f, p_);
        return f;
    }

private:
    void split(uint64_t* row, const Integer& n) const {
        std::ranges::transform(primes_, row, [&](uint32_t m) { return residue(n, m); });
    }

    Integer p_;
    size_t width_;
    Residues tables_;
    std::vector<uint32_t> primes_;
    Integer product_ = 1;
    std::vector<Integer> units_;  ///< Each is 1 modulo its prime, and 0 modulo the others.
};

/// Products modulo a polynomial of degree d, by Barrett's method.
class Ring {
public:
    Ring(const Field& field, const Polynomial& modulus)
        : system_(field.system()),
          degree_(modulus.size() - 1),
          inverse_(field.enter(inverse_of(modulus, field.p()), degree_)),
          negated_(field.enter(add_product({}, modulus, {-1}, field.p()), degree_ + 1)),
          sums_(2 * degree_, system_.width),
          quotient_sums_(degree_, system_.width),
          quotient_(degree_, system_.width) {}

    void multiply(Residues& a, Rows b) {
        const size_t count = a.rows().count + b.count - 1;
        sums_.resize(count, 0);
        kernels_.add_product(sums_.row(0), a.rows(), b, 0, count, system_.width);
        if (count > degree_) {
            const size_t high = count - degree_;
            reduce(quotient_, {sums_.row(degree_), high});
            quotient_sums_.resize(high, 0);
            kernels_.add_product(quotient_sums_.row(0), quotient_.rows(), inverse_.rows(), degree_ - 1,
                                 count - 1, system_.width);
            reduce(quotient_, quotient_sums_.rows());
            kernels_.add_product(sums_.row(0), quotient_.rows(), negated_.rows(), 0, degree_, system_.width);
        }
        reduce(a, {sums_.row(0), std::min(count, degree_)});
    }

private:
    /// The quotient of x^(2d - 1).
    static Polynomial inverse_of(const Polynomial& modulus, const Integer& p) {
        Polynomial power(2 * modulus.size() - 2);
        power.back() = 1;
        return divide(power, modulus, p);
    }

    void reduce(Residues& out, Rows sums) const {
        out.resize(sums.count, sums.count);
        kernels_.reduce(out.row(0), sums, system_);
    }

    const ResidueKernels& kernels_ = dispatch<ResidueKernels>();
    ResidueSystem system_;
    size_t degree_;
    Residues inverse_;
    Residues negated_;
    Residues sums_;
    Residues quotient_sums_;
    Residues quotient_;
};

}  // namespace

Polynomial power_modulo(const Polynomial& base, const Integer& exponent, const Polynomial& modulus,
                        const Integer& p) {
    if (base.empty()) {
        return {};
    }
    thread_local std::optional<Field> field;
    if (!field || field->p() != p) {
        field.emplace(p);
    }
    Ring ring(*field, modulus);
    const Residues factor = field->enter(base, base.size());
    Residues power = field->enter(base, modulus.size());
    for (size_t bit = bit_length(exponent) - 1; bit-- > 0;) {
        ring.multiply(power, power.rows());
        if (has_bit(exponent, bit)) {
            ring.multiply(power, factor.rows());
        }
    }
    return field->leave(power.rows());
}

}  // namespace lanewise::bada55
