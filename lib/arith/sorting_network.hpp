// Batcher's bitonic sorting network on the lanes of vectors. The values are secret; their number is not.
//
// An array of vectors is seen as a matrix with a vector in each row, and is sorted down its columns. Nearly
// all comparators then join whole vectors, and several layers of them run on one load into registers.
#pragma once

#include "arith/lanes.hpp"

namespace lanewise::arith {

/// 64-bit keys of any size, and values that go where they go.
template <class L>
struct Keyed {
    typename L::U64 key;
    typename L::U64 value;
};

/// What the network asks of its rows.
template <class L, class V>
struct SortedRow {
    using Mask = V;

    LANEWISE_INLINE static void order(V& a, V& b) { L::order(a, b); }
    LANEWISE_INLINE static V swap_lanes(V v, size_t distance) { return L::swap_lanes(v, distance); }
    LANEWISE_INLINE static V select(V mask, V if_set, V if_clear) {
        return L::select(mask, if_set, if_clear);
    }
};

template <class L>
struct SortedRow<L, Keyed<L>> {
    using V = Keyed<L>;
    using Mask = typename L::U64;

    LANEWISE_INLINE static void order(V& a, V& b) {
        // The borrow of b - a.
        const Mask swap = L::bit_mask(L::select(a.key ^ b.key, a.key, b.key - a.key), 63);
        const V least = select(swap, b, a);
        b = select(swap, a, b);
        a = least;
    }

    LANEWISE_INLINE static V swap_lanes(const V& v, size_t distance) {
        return {L::swap_lanes(v.key, distance), L::swap_lanes(v.value, distance)};
    }

    LANEWISE_INLINE static V select(Mask mask, const V& if_set, const V& if_clear) {
        return {L::select(mask, if_set.key, if_clear.key), L::select(mask, if_set.value, if_clear.value)};
    }
};

/// V is L::U32 or L::U64, with the top bit of every value clear, or Keyed<L>.
template <class L, class V>
class SortingNetwork {
    using Row = SortedRow<L, V>;
    using Mask = typename Row::Mask;

public:
    static constexpr size_t lanes = L::bytes / sizeof(Mask{}[0]);

    /// Sorts interleaved lists that lie in 2^log_rows vectors. Value x of the array belongs to the list
    /// x % 2^log_lists. A list's values ascend down its first column, then down its next one, and so on.
    static void sort(V* rows, size_t log_rows, size_t log_lists) {
        // Otherwise only the low bits of small values would be poisoned, and Valgrind is slow on split bytes.
        ct::poison(rows, sizeof(V) << log_rows);
        const size_t first = log_lists > log_lanes ? log_lists - log_lanes : 0;
        const size_t start = lesser(log_rows - first, depth);
        with_depth(start, [&]<size_t D>() { sort_runs<D>(rows, log_rows, first); });
        for (size_t top = first + start + 1; top <= log_rows; ++top) {
            merge<true>(rows, log_rows, first, top);
        }
        for (size_t top = log_lists; top < log_lanes; ++top) {
            merge_columns(rows, log_rows, log_lists, top);
            merge<false>(rows, log_rows, 0, log_rows);
        }
    }

private:
    static constexpr size_t log_lanes = ceil_log2(lanes);

    /// The number of layers in one pass, which holds 2^depth vectors in registers.
    static constexpr size_t depth = L::bytes == 64 && sizeof(V) == L::bytes ? 4 : 3;

    template <class Body>
    LANEWISE_INLINE static void with_depth(size_t layers, Body body) {
        unrolled<depth>([&]<size_t D>() LANEWISE_INLINE_LAMBDA {
            if (layers == D + 1) {
                body.template operator()<D + 1>();
            }
        });
    }

    /// The layers of a merge of runs of 2^D among Count registers. With Mirror, the first layer compares i
    /// with 2^D - 1 - i, which merges two ascending halves and spares the network its descending comparators.
    template <size_t Count, size_t D, bool Mirror>
    LANEWISE_INLINE static void merge_registers(V* v) {
        unrolled<D>([&]<size_t Layer>() LANEWISE_INLINE_LAMBDA {
            constexpr size_t bit = pow2(D - 1 - Layer);
            LANEWISE_UNROLL
            for (size_t i = 0; i < Count; ++i) {
                if ((i & bit) == 0) {
                    Row::order(v[i], v[i ^ (Mirror && Layer == 0 ? 2 * bit - 1 : bit)]);
                }
            }
        });
    }

    /// Calls body on every set of 2^D rows whose indices differ in the bits from `low` up. In the upper half
    /// of a set, the index is also XORed with `flip` < 2^low.
    template <size_t D, class Body>
    LANEWISE_INLINE static void pass(V* rows, size_t log_rows, size_t low, size_t flip, Body body) {
        constexpr size_t half = pow2(D - 1);
        const size_t stride = pow2(low);
        for (size_t set = 0; set < pow2(log_rows - D); ++set) {
            const size_t index = (set & (stride - 1)) | (set & (0 - stride)) << D;
            V* const lower = rows + index;
            V* const upper = rows + (index ^ flip) + half * stride;
            V v[2 * half];
            LANEWISE_UNROLL
            for (size_t i = 0; i < half; ++i) {
                v[i] = lower[i * stride];
                v[half + i] = upper[i * stride];
            }
            body(v);
            LANEWISE_UNROLL
            for (size_t i = 0; i < half; ++i) {
                lower[i * stride] = v[i];
                upper[i * stride] = v[half + i];
            }
        }
    }

    template <size_t D>
    static void sort_runs(V* rows, size_t log_rows, size_t low) {
        pass<D>(rows, log_rows, low, 0, [](V* v) LANEWISE_INLINE_LAMBDA {
            unrolled<D>([&]<size_t Size>()
                            LANEWISE_INLINE_LAMBDA { merge_registers<pow2(D), Size + 1, true>(v); });
        });
    }

    /// The layers for the bits top - 1 down to `first` of the row index.
    template <bool Mirror>
    static void merge(V* rows, size_t log_rows, size_t first, size_t top) {
        // Passes of nearly equal depth keep the vector units busier than deep ones and a shallow rest.
        const size_t left = top - first;
        const size_t layers = left <= depth ? left : left <= 2 * depth ? (left + 1) / 2 : 3;
        const size_t low = top - layers;
        with_depth(layers, [&]<size_t D>() {
            pass<D>(rows, log_rows, low, Mirror ? pow2(low) - pow2(first) : 0,
                    [](V* v) LANEWISE_INLINE_LAMBDA { merge_registers<pow2(D), D, Mirror>(v); });
        });
        if (low > first) {
            merge<false>(rows, log_rows, first, low);
        }
    }

    /// The mask of the lanes whose index has the given bit.
    LANEWISE_INLINE static Mask lanes_with(size_t bit) { return 0 - ((L::template iota<Mask>() >> bit) & 1); }

    /// The layers for the bits `top` down to `first` of the column index. The first one mirrors the rows too.
    static void merge_columns(V* rows, size_t log_rows, size_t first, size_t top) {
        const size_t count = pow2(log_rows);
        const size_t mirror = pow2(top + 1) - pow2(first);
        const Mask later = lanes_with(top);
        for (size_t i = 0; i < count / 2; ++i) {
            V least = rows[i];
            V most = Row::swap_lanes(rows[count - 1 - i], mirror);
            Row::order(least, most);
            rows[i] = Row::select(later, most, least);
            rows[count - 1 - i] = Row::swap_lanes(Row::select(later, least, most), mirror);
        }
        for (size_t bit = top; bit-- > first;) {
            const Mask upper = lanes_with(bit);
            for (size_t i = 0; i < count; ++i) {
                V least = rows[i];
                V most = Row::swap_lanes(least, pow2(bit));
                Row::order(least, most);
                rows[i] = Row::select(upper, most, least);
            }
        }
    }
};

}  // namespace lanewise::arith
