// A small matrix times scattered rows. The inputs are gathered once, and a tile of outputs stays in
// registers. That takes the place of the buckets of Chou's thesis (section 10.4.1), which pass through
// memory.
//
// A *ring* R says how one vector of columns is worked on:
//   Vec, height, depth     As in Multiplier.
//   tile                   So many blocks of outputs fit the registers.
//   run                    After so many steps, sums must be folded.
//   Block block(field, rows, column), Operand pack(inputs), Sum
//   add(sum, block, operand), fold(sum)
//   Vec output(sum, i)     Row i of the block.
//   Vec plus(a, b), minus(a, b)
#pragma once

#include "analysis/xl/kernels.hpp"
#include "arith/lanes.hpp"

namespace lanewise::xl {

using arith::as;

/// Characteristic 2. A byte holds as many inputs as it has room for, and a linear map takes it to as many
/// outputs.
template <class L, size_t Bits>
struct BinaryRing {
    using Vec = typename L::Vec;
    using Block = typename L::ByteMap;
    using Operand = typename L::Operand;
    using Sum = Vec;
    static constexpr size_t height = 8 / Bits;
    static constexpr size_t depth = height;
    static constexpr size_t tile = 8;
    static constexpr size_t run = ~size_t{0};

    LANEWISE_INLINE static Block block(const Field& field, const uint8_t* const* rows, size_t column) {
        uint64_t images = 0;
        LANEWISE_UNROLL
        for (size_t i = 0; i < height; ++i) {
            if constexpr (Bits == 1) {
                images |= load<uint64_t>(rows[i] + column) << i;
            } else {
                LANEWISE_UNROLL
                for (size_t k = 0; k < depth; ++k) {
                    images |= field.images[rows[i][column + k]] << Bits * (8 * k + i);
                }
            }
        }
        return L::byte_map(images);
    }

    LANEWISE_INLINE static Operand pack(const Vec* in) {
        Vec all = in[0];
        LANEWISE_UNROLL
        for (size_t k = 1; k < depth; ++k) {
            all |= in[k] << Bits * k;
        }
        return L::operand(all);
    }

    LANEWISE_INLINE static void add(Sum& sum, const Block& map, const Operand& in) {
        sum ^= L::apply(map, in);
    }
    LANEWISE_INLINE static void fold(Sum& /*sum*/) {}

    LANEWISE_INLINE static Vec output(Sum sum, size_t i) {
        return sum >> Bits * i & (pow2(Bits) - 1) * arith::byte_ones;
    }

    LANEWISE_INLINE static Vec plus(Vec a, Vec b) { return a ^ b; }
    LANEWISE_INLINE static Vec minus(Vec a, Vec b) { return a ^ b; }
};

/// GF(31), with the sums of a vector in two of 16 bits. Back ends have better multipliers than this one.
template <class L>
struct PrimeRing {
    using Vec = typename L::Vec;
    using U16 = typename L::U16;
    using Block = uint16_t;

    struct Operand {
        U16 part[2];
    };

    using Sum = Operand;
    static constexpr size_t height = 1;
    static constexpr size_t depth = 1;
    static constexpr size_t tile = 6;

    /// A product is at most 900, and a folded sum 1086.
    static constexpr size_t run = 70;

    LANEWISE_INLINE static Block block(const Field& /*field*/, const uint8_t* const* rows, size_t column) {
        return rows[0][column];
    }

    LANEWISE_INLINE static Operand pack(const Vec* in) { return {{as<U16>(*in) & 0xff, as<U16>(*in) >> 8}}; }

    LANEWISE_INLINE static void add(Sum& sum, Block factor, const Operand& in) {
        sum.part[0] += in.part[0] * factor;
        sum.part[1] += in.part[1] * factor;
    }

    /// 1024 is 1.
    template <class Parts>
    LANEWISE_INLINE static void fold(Parts& sum) {
        LANEWISE_UNROLL
        for (auto& part : sum.part) {
            part = (part & 1023) + (part >> 10);
        }
    }

    LANEWISE_INLINE static Vec output(const Sum& sum, size_t /*i*/) {
        return as<Vec>(sum.part[0] % 31 | sum.part[1] % 31 << 8);
    }

    /// b may be 31.
    LANEWISE_INLINE static Vec plus(Vec a, Vec b) {
        constexpr uint64_t ones = arith::byte_ones;
        return (a + b + ((a + b + ones) >> 5 & ones)) & 31 * ones;
    }

    LANEWISE_INLINE static Vec minus(Vec a, Vec b) { return plus(a, b ^ 31 * arith::byte_ones); }
};

template <class R>
class Products {
public:
    static constexpr Multiplier multiplier() {
        return {R::height, R::depth, sizeof(Block), sizeof(Operand), prepare, multiply};
    }

private:
    using Vec = typename R::Vec;
    using Block = typename R::Block;
    using Operand = typename R::Operand;

    /// The last row stands in for those that a block lacks.
    static void prepare(const Field& field, void* memory, Rows<const uint8_t> factors, size_t rows,
                        size_t columns) {
        auto* blocks = static_cast<Block*>(memory);
        for (size_t r = 0; r < rows; r += R::height) {
            const uint8_t* some[R::height];
            for (size_t i = 0; i < R::height; ++i) {
                some[i] = factors[lesser(r + i, rows - 1)];
            }
            for (size_t k = 0; k < columns; k += R::depth) {
                *blocks++ = R::block(field, some, k);
            }
        }
    }

    static void multiply(const Product& product, const void* memory, size_t rows, size_t columns,
                         void* work) {
        const size_t steps = ceil_div(columns, R::depth);
        const Rows<const uint8_t>& in = product.in;
        for (size_t offset = 0; offset < product.width; offset += sizeof(Vec)) {
            const uint8_t* const base = in.base + offset;
            const size_t stride = in.stride;
            auto* const operands = static_cast<Operand*>(work);
            if (const uint32_t* const index = in.index; index != nullptr) {
                gather(operands, columns,
                       [=](size_t k) LANEWISE_INLINE_LAMBDA { return base + index[k] * stride; });
            } else {
                gather(operands, columns, [=](size_t k) LANEWISE_INLINE_LAMBDA { return base + k * stride; });
            }

            // No CPU follows so many streams, or any scattered rows. So each step of a tile fetches a row.
            // With nothing to fetch, the stride is 0 and any index will do.
            const bool is_last = offset + strip >= product.width;
            const uint32_t* const next = is_last ? product.next_index : in.index;
            const uint32_t* const ahead = next != nullptr ? next : static_cast<const uint32_t*>(work);
            Tile tile = {product,  static_cast<const Block*>(memory),
                         operands, {is_last ? in.base : base + strip, next != nullptr ? stride : 0},
                         steps,    offset,
                         0,        rows};
            size_t fetched = offset % strip / sizeof(Vec) * (columns / (strip / sizeof(Vec)));
            for (size_t rest = ceil_div(rows, R::height); rest > 0; fetched += steps) {
                // Small tiles are slow, so the last two share what is left.
                const size_t count = rest <= R::tile ? rest : lesser(R::tile, rest / 2);
                tile.ahead.index = ahead + lesser(fetched, columns - steps);
                unrolled<R::tile>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                    if (count == I + 1) {
                        run_tile<I + 1>(tile);
                    }
                });
                tile.blocks += count * steps;
                tile.first_row += count * R::height;
                rest -= count;
            }
        }
    }

    template <class Row>
    LANEWISE_INLINE static void gather(Operand* __restrict out, size_t count, Row row) {
        const auto step = [&](auto which) LANEWISE_INLINE_LAMBDA {
            Vec some[R::depth];
            LANEWISE_UNROLL
            for (size_t i = 0; i < R::depth; ++i) {
                some[i] = load<Vec>(row(which(i)));
            }
            *out++ = R::pack(some);
        };
        size_t k = 0;
        for (; k + R::depth <= count; k += R::depth) {
            step([&](size_t i) LANEWISE_INLINE_LAMBDA { return k + i; });
        }
        if (k < count) {
            step([&](size_t i) LANEWISE_INLINE_LAMBDA { return lesser(k + i, count - 1); });
        }
    }

    struct Tile {
        const Product& product;
        const Block* blocks;
        const Operand* operands;
        Rows<const uint8_t> ahead;
        size_t steps;
        size_t offset;
        size_t first_row;
        size_t rows;
    };

    template <size_t Groups>
    LANEWISE_OUTLINED static void run_tile(const Tile& tile) {
        const auto [product, blocks, operands, ahead, steps, offset, first_row, rows] = tile;
        const size_t end_row = lesser(first_row + Groups * R::height, rows);
        for (size_t r = first_row; r < end_row && product.addend.base != nullptr; ++r) {
            __builtin_prefetch(product.addend[r] + offset);
            __builtin_prefetch(product.out[r] + offset, 1);
        }
        typename R::Sum sums[Groups] = {};
        for (size_t k = 0; k < steps;) {
            for (const size_t end = k + lesser(R::run, steps - k); k < end; ++k) {
                __builtin_prefetch(ahead.base + ahead.index[k] * ahead.stride, 0, 2);
                const Operand in = operands[k];
                LANEWISE_UNROLL
                for (size_t g = 0; g < Groups; ++g) {
                    R::add(sums[g], blocks[g * steps + k], in);
                }
            }
            LANEWISE_UNROLL
            for (auto& sum : sums) {
                R::fold(sum);
            }
        }
        Vec results[Groups * R::height];
        LANEWISE_UNROLL
        for (size_t g = 0; g < Groups; ++g) {
            LANEWISE_UNROLL
            for (size_t i = 0; i < R::height; ++i) {
                results[g * R::height + i] = R::output(sums[g], i);
            }
        }
        scatter(product, results, first_row, end_row, offset);
    }

    LANEWISE_INLINE static void scatter(Product p, const Vec* results, size_t first, size_t end,
                                        size_t offset) {
        for (size_t r = first; r < end; ++r) {
            Vec result = results[r - first];
            if (p.addend.base != nullptr) {
                const Vec addend = load<Vec>(p.addend[r] + offset);
                result = p.subtracts ? R::minus(result, addend) : R::plus(result, addend);
            }
            store(p.out[r] + offset, result);
        }
    }
};

}  // namespace lanewise::xl
