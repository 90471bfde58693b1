// CFS key generation: that of Classic McEliece's "f" sets, on the whole field and with wider random words.
#pragma once

#include "arith/sliced_system.hpp"
#include "arith/sorting_network.hpp"
#include "crypto/cfs/profile.hpp"
#include "crypto/mcbits/public_matrix.hpp"

namespace lanewise::cfs {

template <class L, class F, size_t T>
class KeyMaker {
public:
    static size_t scratch_bytes(const Code& code) {
        return F::size * sizeof(Element) + F::size / L::words * sizeof(Entry) + Matrix::scratch_bytes(code);
    }

    /// See Kernels::make_key.
    static bool make(const Code& code, uint8_t* rows, uint8_t* g, uint8_t* support, const uint8_t* words,
                     void* scratch) {
        auto* const pi = static_cast<Element*>(scratch);
        auto* const entries = reinterpret_cast<Entry*>(pi + F::size);
        Element goppa[T];
        uint64_t pivots = 0;
        const uint64_t usable =
            minimal_polynomial(code, goppa, words + 8 * F::size) & order_field(pi, words, entries);
        // A failed attempt is discarded whole, so the number of attempts says nothing about the key.
        const bool made = ct::declassified(usable) != 0 &&
                          Matrix::compute(code, rows, pi, &pivots, goppa, entries + F::size / L::words);
        for (size_t i = 0; i < T; ++i) {
            store<uint32_t>(g + 4 * i, goppa[i]);
        }
        Block block;
        for (size_t first = 0; first < F::size; first += L::bits) {
            block.slice(pi + first, L::bits);
            for (size_t b = 0; b < F::m; ++b) {
                store(support + plane_offset(F::m, first, b), block.plane[F::m - 1 - b]);
            }
        }
        wipe_objects(goppa, pivots, block);
        return made;
    }

private:
    using Element = typename F::Element;
    using Block = arith::Sliced<L, F>;
    using Entry = arith::Keyed<L>;
    using Matrix = mcbits::PublicMatrix<L, F>;

    /// Solves sum g_i beta^i = beta^t, with the same system in every lane. Returns the mask of success.
    static uint64_t minimal_polynomial(const Code& code, Element* g, const uint8_t* words) {
        Block powers[T + 1][T];
        Element power[T] = {1};
        Element product[2 * T];
        for (auto& column : powers) {
            __builtin_memset(product, 0, sizeof product);
            for (size_t i = 0; i < T; ++i) {
                column[i] = Block::splat(power[i]);
                for (size_t j = 0; j < T; ++j) {
                    product[i + j] ^= F::multiply(power[i], F::from_word(load<uint32_t>(words + 4 * j)));
                }
            }
            for (size_t i = T; i-- > 0;) {
                product[i] ^= F::multiply(product[T + i], code.constant);
                for (const size_t e : code.exponents) {
                    product[i + e] ^= e != 0 ? product[T + i] : Element{0};
                }
            }
            __builtin_memcpy(power, product, sizeof power);
        }
        const uint64_t regular = arith::solve(powers)[0];
        for (size_t i = 0; i < T; ++i) {
            g[i] = powers[T][i].at(0);
        }
        wipe_objects(powers, power, product);
        return regular;
    }

    /// The permutation that sorts q 64-bit words. Returns the mask of their being distinct.
    static uint64_t order_field(Element* pi, const uint8_t* words, Entry* entries) {
        using U64 = typename L::U64;
        constexpr size_t rows = F::size / L::words;
        for (size_t row = 0; row < rows; ++row) {
            entries[row] = {load<U64>(words + row * L::bytes), L::template iota<U64>() + row * L::words};
        }
        arith::SortingNetwork<L, Entry>::sort(entries, ceil_log2(rows), 0);

        uint64_t distinct = ~uint64_t{0};
        uint64_t previous = ~entries[0].key[0];
        for (size_t column = 0; column < L::words; ++column) {
            for (size_t row = 0; row < rows; ++row) {
                pi[column * rows + row] = static_cast<Element>(entries[row].value[column]);
                distinct &= ct::nonzero_mask(entries[row].key[column] ^ previous);
                previous = entries[row].key[column];
            }
        }
        return distinct;
    }
};

}  // namespace lanewise::cfs
