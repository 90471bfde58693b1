// The lane type for a pair of NEON registers, for the kernels that need 256 bits.
#pragma once

#include "neon/register.hpp"

namespace lanewise::neon {

struct Lanes : arith::BasicLanes<32> {
    static constexpr Backend backend = Backend::neon;

    template <size_t Which, class V, size_t... I>
    LANEWISE_INLINE static auto half(V v, std::index_sequence<I...> /*lanes*/) {
        return __builtin_shufflevector(v, v, (Which * sizeof...(I) + I)...);
    }

    template <class V>
    LANEWISE_INLINE static auto low(V v) {
        return half<0>(v, std::make_index_sequence<16 / sizeof(v[0])>());
    }

    template <class V>
    LANEWISE_INLINE static auto high(V v) {
        return half<1>(v, std::make_index_sequence<16 / sizeof(v[0])>());
    }

    template <class Half>
    LANEWISE_INLINE static auto join(Half first, Half second) {
        return [&]<size_t... I>(std::index_sequence<I...>) LANEWISE_INLINE_LAMBDA {
            return __builtin_shufflevector(first, second, I...);
        }(std::make_index_sequence<32 / sizeof(first[0])>());
    }

    LANEWISE_INLINE static Vec splat(uint64_t word) {
        return join(Register::splat(word), Register::splat(word));
    }

    LANEWISE_INLINE static Vec xor_and(Vec sum, Vec a, Vec b) {
        return join(Register::xor_and(low(sum), low(a), low(b)),
                    Register::xor_and(high(sum), high(a), high(b)));
    }

    LANEWISE_INLINE static U64 bit_mask(U64 v, size_t index) {
        return join(Register::bit_mask(low(v), index), Register::bit_mask(high(v), index));
    }

    LANEWISE_INLINE static Vec equal_bytes(Vec v, uint8_t value) {
        return join(Register::equal_bytes(low(v), value), Register::equal_bytes(high(v), value));
    }

    template <class V>
    LANEWISE_INLINE static void order(V& a, V& b) {
        by_halves(a, b, [](auto& x, auto& y) LANEWISE_INLINE_LAMBDA { Register::order(x, y); });
    }

    template <class V>
    LANEWISE_INLINE static V swap_lanes(V v, size_t distance) {
        const uint8x16x2_t table = {{as<uint8x16_t>(low(v)), as<uint8x16_t>(high(v))}};
        const auto from = Register::iota<Register::U8>() ^ static_cast<uint8_t>(distance * sizeof(v[0]));
        using Half = decltype(low(v));
        return join(as<Half>(vqtbl2q_u8(table, from)), as<Half>(vqtbl2q_u8(table, from ^ 16)));
    }

    LANEWISE_INLINE static Vec shift_in_byte(Vec before, Vec v) {
        return join(Register::shift_in_byte(high(before), low(v)), Register::shift_in_byte(low(v), high(v)));
    }

    template <size_t Stride>
    LANEWISE_INLINE static void exchange(Vec& a, Vec& b) {
        if constexpr (Stride == 128) {
            const Vec first = a;
            a = join(low(first), low(b));
            b = join(high(first), high(b));
        } else {
            by_halves(a, b,
                      [](auto& x, auto& y) LANEWISE_INLINE_LAMBDA { Register::exchange<Stride>(x, y); });
        }
    }

    using ByteMap = Register::ByteMap;

    struct Operand {
        Register::Operand half[2];
    };

    LANEWISE_INLINE static ByteMap byte_map(uint64_t columns) { return Register::byte_map(columns); }

    LANEWISE_INLINE static Operand operand(Vec v) {
        return {{Register::operand(low(v)), Register::operand(high(v))}};
    }

    LANEWISE_INLINE static Vec apply(const ByteMap& map, const Operand& v) {
        return join(Register::apply(map, v.half[0]), Register::apply(map, v.half[1]));
    }

private:
    template <class V, class Change>
    LANEWISE_INLINE static void by_halves(V& a, V& b, Change change) {
        decltype(low(a)) parts[] = {low(a), low(b), high(a), high(b)};
        change(parts[0], parts[1]);
        change(parts[2], parts[3]);
        a = join(parts[0], parts[2]);
        b = join(parts[1], parts[3]);
    }
};

}  // namespace lanewise::neon
