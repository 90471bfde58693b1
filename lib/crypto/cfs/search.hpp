// The signer's search for T + 2 columns that add up to a syndrome (McBits, section 7), a guess in each lane.
//
// The paper runs Berlekamp-Massey for every guess. We do not. Let S be the sum of 1 / (x - a) modulo g over
// the word's points and a first guess. A polynomial with distinct roots locates an error with that syndrome
// exactly if it solves F S = F' modulo g. That is linear in F, and the monic solutions of degree T + 1 form a
// pencil P + lambda Q. A second guess, taken as a root, picks lambda, and leaves a factor f to be tested.
//
// Guesses are field elements, not positions, so nothing is looked up. They are secret and random, so which
// of them succeed says nothing about the key. There is one chunk of first guesses whatever the vectors'
// width, so every back end finds the same signature.
#pragma once

#include "arith/sliced_system.hpp"
#include "crypto/cfs/kernels.hpp"
#include "crypto/cfs/roots.hpp"
#include "crypto/cfs/squarer.hpp"

namespace lanewise::cfs {

/// It lives in scratch memory, and needs no construction.
template <class L, class F, size_t T>
class Search {
public:
    /// See Kernels::start.
    void start(const uint8_t* g, const uint8_t* support, const uint8_t* syndrome,
               const uint8_t* first_guesses) {
        support_ = support;
        for (size_t i = 0; i < T; ++i) {
            g_[i] = Block::splat(F::from_word(load<uint32_t>(g + 4 * i)));
        }
        // The public matrix begins with the identity, so the word is the syndrome followed by zeros.
        sum_reciprocals(syndrome_, load_block(support, 0), load_at_most<Vec>(syndrome, m * T / 8));
        for (size_t i = 0; i < chunk_size / L::bits; ++i) {
            pencils_[i].guess = load_block(first_guesses, i * L::bits);
            find_pencil(pencils_[i]);
        }
    }

    /// See Kernels::attempt.
    Attempt attempt(uint32_t* positions, uint32_t word) {
        const Block second = Block::splat(F::from_word(word));
        for (const Pencil& pencil : pencils_) {
            Vec usable = pick_member(pencil, second);
            squarer_.prepare();
            const Vec splits = squarer_.splitting_lanes();
            if (arith::first_set_vartime<L>(splits) == L::bits) {
                continue;
            }
            const Residue& f = squarer_.modulus();
            usable &= ~(pencil.guess + second).zeros() & ~evaluate_monic(f, pencil.guess).zeros() &
                      ~evaluate_monic(f, second).zeros() & find_affine_multiple();
            const size_t lane = arith::first_set_vartime<L>(ct::declassified(usable & splits));
            if (lane == L::bits) {
                continue;
            }
            for (size_t i = 0; i < T; ++i) {
                finder_.f[i] = f[i].at(lane);
                finder_.affine[i] = system_[T][i].at(lane);
            }
            finder_.find(errors_);
            errors_[T] = pencil.guess.at(lane);
            errors_[T + 1] = second.at(lane);
            return locate(positions) && adds_up(positions) ? Attempt::found : Attempt::faulty;
        }
        return Attempt::failed;
    }

private:
    using Vec = typename L::Vec;
    using Element = typename F::Element;
    using Block = arith::Sliced<L, F>;
    using Residue = Block[T];
    static constexpr size_t m = F::m;
    static constexpr size_t weight = T + guesses;
    static_assert(m * T % 8 == 0 && m * T <= L::bits && weight <= max_weight);

    /// P = x^(T + 1) + p and Q = x^T + q.
    struct Pencil {
        Block guess;
        Residue p;
        Residue q;
        Vec regular;  ///< Where the pencil has this form.
    };

    LANEWISE_INLINE static Block load_block(const uint8_t* list, size_t first) {
        Block block;
        LANEWISE_UNROLL
        for (size_t b = 0; b < m; ++b) {
            block.plane[b] = load<Vec>(list + plane_offset(m, first, b));
        }
        return block;
    }

    /// Returns the value of leading * x^T + lower at `point`. Horner's steps are the quotient by x - point.
    static Block divide(Residue& quotient, const Residue& lower, const Block& point, const Block& leading) {
        quotient[T - 1].assign(leading);
        Block value;
        for (size_t i = T; i-- > 0;) {
            Block& next = i == 0 ? value : quotient[i - 1];
            next.set_product(quotient[i], point);
            next += lower[i];
        }
        return value;
    }

    /// 1 / (x - a) modulo g is the quotient of g by x - a, over g(a).
    void reciprocal(Residue& out, const Block& points) const {
        Block scale = divide(out, g_, points, Block::splat(1));
        scale.invert();
        for (Block& coefficient : out) {
            coefficient.set_product(coefficient, scale);
        }
    }

    /// Its sum over the chosen lanes.
    void sum_reciprocals(Element* sum, const Block& points, Vec chosen) {
        reciprocal(system_[0], points);
        for (size_t i = 0; i < T; ++i) {
            system_[0][i] &= chosen;
            sum[i] = system_[0][i].total();
        }
    }

    /// Column i of the system is x^i S + (x^i)' modulo g.
    void find_pencil(Pencil& pencil) {
        reciprocal(system_[0], pencil.guess);
        for (size_t i = 0; i < T; ++i) {
            system_[0][i] += syndrome_[i];
        }
        for (size_t i = 1; i < T + 2; ++i) {
            times_x(system_[i], system_[i - 1], g_);
        }
        for (size_t i = 1; i < T; i += 2) {
            system_[i][i - 1] += 1;
        }
        for (size_t i = 0; i < T; ++i) {
            system_[T + 1][i] += g_[i];
        }
        pencil.regular = arith::solve(system_);
        __builtin_memcpy(pencil.q, system_[T], sizeof(Residue));
        __builtin_memcpy(pencil.p, system_[T + 1], sizeof(Residue));
    }

    /// Gives the squarer f = (P + lambda Q) / (x - root), and returns the lanes in which there is a lambda.
    Vec pick_member(const Pencil& pencil, const Block& root) {
        Residue& f = squarer_.modulus();
        Block lambda = divide(system_[0], pencil.q, root, Block::splat(1));
        const Vec usable = pencil.regular & ~lambda.zeros();
        lambda.invert();
        lambda.set_product(lambda, divide(f, pencil.p, root, root));
        for (size_t i = 0; i + 1 < T; ++i) {
            f[i].add_product(lambda, system_[0][i]);
        }
        f[T - 1] += lambda;
        return usable;
    }

    /// Leaves x^(2^(T - 1)) modulo f in system_[T], in terms of 1, x, x^2, x^4, ... The lanes in which those
    /// are dependent are given up: under 2^(T - 1 - m) of all.
    Vec find_affine_multiple() {
        __builtin_memset(system_, 0, sizeof system_);
        system_[0][0] += 1;
        system_[1][1] += 1;
        for (size_t i = 2; i <= T; ++i) {
            squarer_.square(system_[i], system_[i - 1], T);
        }
        return arith::solve(system_);
    }

    /// Compares the errors with the whole support. Returns whether each was there once.
    bool locate(uint32_t* positions) {
        for (size_t i = 0; i < weight; ++i) {
            for (size_t b = 0; b < m; ++b) {
                error_bits_[i][b] = ct::bit_mask(uint64_t{errors_[i]} >> b);
            }
        }
        size_t count = 0;
        for (size_t first = 0; first < F::size; first += L::bits) {
            const Block points = load_block(support_, first);
            Vec hits{};
            for (const auto& error : error_bits_) {
                Vec differ{};
                LANEWISE_UNROLL
                for (size_t b = 0; b < m; ++b) {
                    differ |= points.plane[b] ^ error[b];
                }
                hits |= ~differ;
            }
            // They are the signature. Which error is at which position stays secret.
            ct::declassify(&hits, sizeof hits);
            for (size_t lane = 0; (lane = arith::first_set_vartime<L>(hits)) < L::bits; ++count) {
                hits[lane / 64] ^= pow2(lane % 64);
                positions[lesser(count, weight - 1)] = static_cast<uint32_t>(first + lane);
            }
        }
        return count == weight;
    }

    /// The check before release: the points at these positions must give the secret syndrome.
    bool adds_up(const uint32_t* positions) {
        for (size_t i = 0; i < weight; ++i) {
            errors_[i] = load_block(support_, positions[i] / L::bits * L::bits).at(positions[i] % L::bits);
        }
        Block points;
        points.slice(errors_, weight);
        sum_reciprocals(errors_, points, Vec{pow2(weight) - 1});
        uint64_t difference = 0;
        for (size_t i = 0; i < T; ++i) {
            difference |= errors_[i] ^ syndrome_[i];
        }
        // It is zero unless the key or the machine is at fault.
        return ct::declassified(ct::nonzero_mask(difference)) == 0;
    }

    const uint8_t* support_;
    Residue g_;
    Pencil pencils_[chunk_size / L::bits];
    Residue system_[T + 2];
    Squarer<L, F, T> squarer_;
    RootFinder<L, F, T> finder_;
    Element syndrome_[T];
    Element errors_[weight];
    uint64_t error_bits_[weight][m];
};

}  // namespace lanewise::cfs
