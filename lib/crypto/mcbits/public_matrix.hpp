// The public key: the reduced echelon form of the parity-check matrix H, whose entry (im + b, j) is bit b of
// a_j^i / g(a_j). Strips of H are generated as the elimination asks for them, so an attempt that fails has
// paid for the square part only.
//
// An identity matrix is put before and above H, to make the number of rows a multiple of 64. Panels are then
// all alike, and T begins on a word boundary.
#pragma once

#include "arith/elimination.hpp"
#include "arith/sliced_field.hpp"
#include "crypto/mcbits/code.hpp"

namespace lanewise::mcbits {

template <class L, class F>
class PublicMatrix {
public:
    using Element = typename F::Element;

    static size_t scratch_bytes(const Code& code) {
        const size_t rows = round_up(redundancy(code), panel_size);
        return rows * L::bytes + Elimination::scratch_bytes(rows);
    }

    /// See Kernels::public_matrix.
    static bool compute(const Code& code, uint8_t* out, Element* pi, uint64_t* pivots, const Element* g,
                        void* scratch) {
        PublicMatrix matrix(code, pi, g, scratch);
        const size_t last_panel = matrix.rows_ - panel_size;
        for (size_t column = 0; column < last_panel; column += L::bits) {
            matrix.load_strip(column);
            for (size_t word = 0; word < L::words && column + word * panel_size < last_panel; ++word) {
                if (!matrix.elimination_.add_panel(matrix.strip_, word)) {
                    return false;
                }
            }
        }
        matrix.load_strip(last_panel);
        if (pivots != nullptr) {
            *pivots = matrix.move_pivots(pi + redundancy(code) - 32);
        }
        if (!matrix.elimination_.add_panel(matrix.strip_, 0)) {
            return false;
        }
        size_t done = matrix.write_strip(out, 0, panel_size / 8);
        while (done < row_bytes(code)) {
            matrix.load_strip(matrix.rows_ + 8 * done);
            done += matrix.write_strip(out, done, 0);
        }
        return true;
    }

private:
    using Vec = typename L::Vec;
    using Block = arith::Sliced<L, F>;
    using Elimination = arith::Elimination<L>;
    static constexpr size_t panel_size = Elimination::panel_size;

    PublicMatrix(const Code& code, const Element* pi, const Element* g, void* scratch)
        : code_(code),
          pi_(pi),
          g_(g),
          rows_(round_up(redundancy(code), panel_size)),
          padding_(rows_ - redundancy(code)),
          strip_(static_cast<Vec*>(scratch)),
          elimination_(rows_, strip_ + rows_) {}

    /// Generates the strip that begins at `column`, and applies all panels so far to it.
    void load_strip(size_t column) {
        Element support[L::bits] = {};
        Vec present{};
        for (size_t i = column < padding_ ? padding_ : 0; i < lesser(L::bits, padding_ + code_.n - column);
             ++i) {
            support[i] = pi_[column + i - padding_];
            present[i / 64] |= pow2(i % 64);
        }
        Block entry;
        Block point;
        entry.slice(support, L::bits);
        for (size_t b = 0; b < F::m; ++b) {
            point.plane[b] = entry.plane[F::m - 1 - b];
        }

        entry = point;
        for (size_t i = code_.t - 1; i > 0; --i) {
            entry += g_[i];
            entry.set_product(entry, point);
        }
        entry += g_[0];
        entry.invert();
        entry &= present;

        for (size_t row = 0; row < padding_; ++row) {
            strip_[row] = Vec{column == 0 ? pow2(row) : 0};
        }
        auto* const powers = reinterpret_cast<Block*>(strip_ + padding_);
        powers[0] = entry;
        for (size_t i = 1; i < code_.t; ++i) {
            powers[i].set_product(powers[i - 1], point);
        }
        elimination_.transpose_strip(strip_);
        elimination_.catch_up(strip_);
        wipe_objects(support, entry, point);
    }

    /// The strip begins with the last panel. Finds the last 32 pivots among the columns 32 to 95, swaps them
    /// into place in the strip and in those 64 entries of pi, and returns their mask. If the matrix has no
    /// such form, the panel is still singular afterwards.
    uint64_t move_pivots(Element* pi) {
        uint64_t pivot[32];
        find_pivots(pivot);
        uint64_t mask = 0;
        for (size_t i = 0; i < 32; ++i) {
            mask |= pivot[i];
            for (size_t j = i + 1; j < 64; ++j) {
                const auto swap = static_cast<Element>((pi[i] ^ pi[j]) & ct::bit_mask(pivot[i] >> j));
                pi[i] ^= swap;
                pi[j] ^= swap;
            }
        }
        elimination_.transpose_strip(strip_);
        for (size_t first = 0; first < rows_; first += L::words) {
            swap_columns(strip_ + first, pivot);
        }
        elimination_.transpose_strip(strip_);
        wipe_objects(pivot);
        return mask;
    }

    /// pivot[i] gets one bit, which counts from column 32, for the column of the panel's pivot 32 + i.
    void find_pivots(uint64_t* pivot) const {
        uint64_t low[panel_size];
        uint64_t high[panel_size];
        Elimination::read_rows(low, strip_, 0, rows_ - panel_size, panel_size);
        Elimination::read_rows(high, strip_, 1, rows_ - panel_size, panel_size);
        for (size_t i = 0; i < panel_size; ++i) {
            uint64_t any_low = 0;
            uint64_t any_high = 0;
            for (size_t j = i; j < panel_size; ++j) {
                any_low |= low[j];
                any_high |= high[j] & 0xffffffff;
            }
            const uint64_t bit_low = any_low & (0 - any_low);
            const uint64_t bit_high = any_high & (0 - any_high) & ~ct::nonzero_mask(any_low);
            const auto has_pivot = [&](size_t row) {
                return ct::nonzero_mask((low[row] & bit_low) | (high[row] & bit_high));
            };
            for (size_t j = i + 1; j < panel_size; ++j) {
                const uint64_t repair = ~has_pivot(i);
                low[i] ^= low[j] & repair;
                high[i] ^= high[j] & repair;
            }
            for (size_t j = i + 1; j < panel_size; ++j) {
                const uint64_t clear = has_pivot(j);
                low[j] ^= low[i] & clear;
                high[j] ^= high[i] & clear;
            }
            pivot[i % 32] = bit_low >> 32 | bit_high << 32;
        }
        wipe_objects(low, high);
    }

    /// In L::words rows, swaps column 32 + i with the one that pivot[i] marks, for each i in turn.
    static void swap_columns(Vec* rows, const uint64_t* pivot) {
        const auto columns = [&](size_t row) { return reinterpret_cast<uint8_t*>(rows + row) + 4; };
        Vec bits{};
        for (size_t row = 0; row < L::words; ++row) {
            bits[row] = load<uint64_t>(columns(row));
        }
        for (size_t i = 0; i < 32; ++i) {
            const Vec marked = bits & pivot[i];
            const Vec differ = L::bit_mask(marked | (0 - marked), 63) ^ L::bit_mask(bits, i);
            bits = L::xor_and(bits, differ, L::splat(pivot[i] ^ pow2(i)));
        }
        for (size_t row = 0; row < L::words; ++row) {
            store<uint64_t>(columns(row), bits[row]);
        }
    }

    /// Copies the strip from its byte `skip` on to byte `offset` of every row of T. Returns the bytes in a
    /// row.
    size_t write_strip(uint8_t* out, size_t offset, size_t skip) {
        elimination_.transpose_strip(strip_);
        const size_t stride = row_bytes(code_);
        const size_t size = lesser(L::bytes - skip, stride - offset);
        out += offset;
        for (size_t row = padding_; row < rows_; ++row, out += stride) {
            if (size == L::bytes) {
                store(out, strip_[row]);
            } else {
                __builtin_memcpy(out, reinterpret_cast<const uint8_t*>(strip_ + row) + skip, size);
            }
        }
        return size;
    }

    const Code& code_;
    const Element* pi_;
    const Element* g_;
    size_t rows_;
    size_t padding_;
    Vec* strip_;
    Elimination elimination_;
};

}  // namespace lanewise::mcbits
