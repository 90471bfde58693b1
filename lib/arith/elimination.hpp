// Blocked Gauss-Jordan elimination of a secret matrix over GF(2), in constant time.
//
// The caller feeds the matrix from left to right, one strip of L::bits columns at a time, so it never exists
// as a whole. Each panel of 64 columns becomes two small matrices: `gather` combines rows into the panel's 64
// pivot rows, and `spread` adds those to all other rows. Replayed on later strips, they are products of byte
// maps, in which nearly all the time goes.
//
// Pivots are sought in a window of 192 rows. 64 random columns of that height are dependent with probability
// 2^-128, and only then can a panel be called singular although rows further down would have saved it.
#pragma once

#include "arith/bit_matrix.hpp"
#include "base/scratch.hpp"

namespace lanewise::arith {

template <class L>
class Elimination {
public:
    using Vec = typename L::Vec;

    static constexpr size_t panel_size = 64;

    /// `rows` is a multiple of panel_size.
    LANEWISE_INLINE static constexpr size_t scratch_bytes(size_t rows) {
        return sizeof(Operand) * window_rows + sizeof(ByteMap) * (rows / panel_size) * (window_rows + rows);
    }

    Elimination(size_t rows, void* scratch)
        : rows_(rows),
          operands_(static_cast<Operand*>(scratch)),
          maps_(reinterpret_cast<ByteMap*>(operands_ + window_rows)) {}

    /// Converts a strip between rows and byte form, which all other functions take.
    /// It is its own inverse.
    void transpose_strip(Vec* strip) const {
        for (size_t row = 0; row < rows_; row += 8) {
            transpose<L, 1>(strip + row);
        }
    }

    /// Word `word` of `count` rows of the strip, from row `first` on. Both are multiples of 8.
    static void read_rows(uint64_t* out, const Vec* strip, size_t word, size_t first, size_t count) {
        for (size_t row = 0; row < count; ++row) {
            out[row] = strip[first + row][word];
        }
        for (size_t row = 0; row < count; row += 8) {
            transpose<L, 1>(out + row);
        }
    }

    /// Applies all panels so far to a new strip.
    void catch_up(Vec* strip) {
        for (size_t panel = 0; panel < panels_; ++panel) {
            apply(strip, panel);
        }
    }

    /// Makes word `word` of an up-to-date strip the next panel, and applies it to the strip. Returns false if
    /// the panel is singular; that verdict is public.
    [[nodiscard]] bool add_panel(Vec* strip, size_t word) {
        const size_t first = panels_ * panel_size;
        Window window{};
        read_rows(window.word[0], strip, word, first, window_height(panels_));
        // A singular matrix is discarded whole, so the verdict says nothing about the one that is kept.
        const bool regular = ct::declassified(window.reduce()) != 0;
        if (regular) {
            record(window, strip, word);
            apply(strip, panels_++);
        }
        wipe_objects(window);
        return regular;
    }

private:
    using ByteMap = typename L::ByteMap;
    using Operand = typename L::Operand;

    static constexpr size_t window_rows = 192;

    /// For each row of the window, its 64 bits of the panel, then which of the original rows it is the sum
    /// of.
    struct Window {
        static constexpr size_t width = 1 + window_rows / 64;

        alignas(64) uint64_t word[width][window_rows];

        /// Turns the first 64 rows into the identity, and returns the mask of success. Those rows receive
        /// only each other and later rows, so the whole step stays invertible when the later rows are left
        /// as they were.
        uint64_t reduce() {
            for (size_t row = 0; row < window_rows; ++row) {
                word[1 + row / 64][row] = pow2(row % 64);
            }
            uint64_t regular = ~uint64_t{0};
            for (size_t column = 0; column < panel_size; ++column) {
                uint64_t pivot[width];
                find_pivot(pivot, column);
                regular &= ct::bit_mask(pivot[0] >> column);
                for (size_t row = 0; row < window_rows; row += L::words) {
                    const Vec has_bit = L::bit_mask(load<Vec>(word[0] + row), column);
                    LANEWISE_UNROLL
                    for (size_t k = 0; k < width; ++k) {
                        store(word[k] + row,
                              L::xor_and(load<Vec>(word[k] + row), has_bit, L::splat(pivot[k])));
                    }
                }
                for (size_t k = 0; k < width; ++k) {
                    word[k][column] = pivot[k];
                }
            }
            return regular;
        }

        /// Row `column`, plus later rows until it has a one in that column. Each lane searches its own share
        /// of them, and then the lanes' finds are added in the same way.
        LANEWISE_INLINE void find_pivot(uint64_t* pivot, size_t column) const {
            Vec found[width] = {};
            Vec missing = ~Vec{};
            Vec eligible = L::bit_mask(column % L::words - L::template iota<Vec>(), 63);
            for (size_t row = column - column % L::words; row < window_rows; row += L::words) {
                const Vec take = L::bit_mask(load<Vec>(word[0] + row), column) & eligible & missing;
                missing ^= take;
                eligible = ~Vec{};
                LANEWISE_UNROLL
                for (size_t k = 0; k < width; ++k) {
                    found[k] = L::xor_and(found[k], take, load<Vec>(word[k] + row));
                }
            }
            for (size_t k = 0; k < width; ++k) {
                pivot[k] = word[k][column];
            }
            LANEWISE_UNROLL
            for (size_t lane = 0; lane < L::words; ++lane) {
                const uint64_t take = ct::bit_mask(~pivot[0] >> column);
                LANEWISE_UNROLL
                for (size_t k = 0; k < width; ++k) {
                    pivot[k] ^= take & found[k][lane];
                }
            }
        }
    };

    [[nodiscard]] size_t window_height(size_t panel) const {
        return lesser(window_rows, rows_ - panel * panel_size);
    }

    /// 8 rows of window_height / 8 maps.
    [[nodiscard]] ByteMap* gather(size_t panel) const { return maps_ + panel * (window_rows + rows_); }

    /// rows_ / 8 rows of 8 maps.
    [[nodiscard]] ByteMap* spread(size_t panel) const { return gather(panel) + window_rows; }

    void record(Window& window, const Vec* strip, size_t word) {
        ByteMap* map = gather(panels_);
        for (size_t row = 0; row < panel_size; row += 8) {
            for (size_t k = 1; k <= window_height(panels_) / 64; ++k) {
                transpose<L, 8>(window.word[k] + row);
                for (size_t i = 0; i < 8; ++i) {
                    *map++ = L::byte_map(transpose_bits(window.word[k][row + i]));
                }
            }
        }
        map = spread(panels_);
        for (size_t row = 0; row < rows_; row += 8) {
            uint64_t columns[8];
            for (size_t i = 0; i < 8; ++i) {
                columns[i] = strip[row + i][word];
            }
            transpose<L, 8>(columns);
            for (const uint64_t block : columns) {
                *map++ = L::byte_map(block);
            }
        }
    }

    void apply(Vec* strip, size_t panel) {
        const size_t first = panel * panel_size;
        const size_t end = first + panel_size;
        const size_t height = window_height(panel);
        load_operands(strip + first, height);
        for (size_t row = first; row < end; ++row) {
            strip[row] = Vec{};
        }
        add_map_products<L>(strip + first, panel_size, gather(panel), operands_, height / 8);
        load_operands(strip + first, panel_size);
        add_map_products<L>(strip, first, spread(panel), operands_, 8);
        add_map_products<L>(strip + end, rows_ - end, spread(panel) + end, operands_, 8);
    }

    void load_operands(const Vec* rows, size_t count) {
        for (size_t row = 0; row < count; ++row) {
            operands_[row] = L::operand(rows[row]);
        }
        // They may be nibbles, and Valgrind is slow on bytes that are only half poisoned.
        ct::poison(operands_, count * sizeof(Operand));
    }

    size_t rows_;
    size_t panels_ = 0;
    Operand* operands_;
    ByteMap* maps_;
};

}  // namespace lanewise::arith
