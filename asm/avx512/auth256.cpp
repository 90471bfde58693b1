// Hash256 on bytes, with GFNI. crypto/auth256/kernels.hpp describes the layout and the tree.
//
// Here a product costs no more than a sum, which pays for turning the planes into bytes of Rijndael's field.
// For the same reason the FFT leaves out its last layer: the even and the odd coefficients are transformed
// apart, and the linear polynomials that they form are multiplied as at school.
#include "arith/gf256.hpp"
#include "avx512/lanes.hpp"
#include "crypto/auth256/slice.hpp"
#include "hash256_constants.hpp"

namespace lanewise::avx512 {
namespace {

using namespace arith::tower;
using V = __m512i;

struct HalfLanes : arith::BasicLanes<32> {};

/// A column is 64 of the 256 factors of each side.
constexpr size_t columns = 4;

/// By pair of points, the coefficients of a quadratic.
using Sums = V[32][3];

struct Work {
    V coefficients[columns][2][32];  ///< By side.
    V values[16][2][2][2];           ///< Below one root: by column of two, side and parity.
};

struct Twiddles {
    uint32_t of[16];
};

constexpr Twiddles twiddles = [] {
    Twiddles all{};
    for (size_t node = 0; node < 16; ++node) {
        all.of[node] = to_rijndael_vartime(cantor_point(2 * node)) * 0x01010101U;
    }
    return all;
}();

/// The images of the bits that `to_bytes` gives, whose planes are 7, 5, 3, 1, 6, 4, 2, 0.
constexpr uint64_t into_rijndael = [] {
    uint64_t images = 0;
    for (size_t i = 0; i < 8; ++i) {
        images |= (rijndael_basis >> 8 * (7 - i % 4 * 2 - i / 4) & 0xff) << 8 * i;
    }
    return images;
}();

constexpr uint64_t into_tower = [] {
    uint64_t images = 0;
    for (uint64_t x = 1; x < 256; ++x) {
        const uint8_t image = to_rijndael_vartime(static_cast<uint8_t>(x));
        images |= (image & (image - 1)) == 0 ? x << 8 * trailing_zeros(image) : 0;
    }
    return images;
}();

LANEWISE_INLINE V sum3(V a, V b, V c) {
    return _mm512_ternarylogic_epi64(a, b, c, in_a ^ in_b ^ in_c);
}

LANEWISE_INLINE V times(V a, V b) {
    return _mm512_gf2p8mul_epi8(a, b);
}

/// Three shuffles bring a byte of each of a coefficient's planes into one word, which is then transposed.
void to_bytes(Work& work, const uint8_t* message, const uint8_t* key) {
    const V join = Lanes::raw(Lanes::iota<Lanes::U32>() / 2 + Lanes::iota<Lanes::U32>() % 2 * 8);
    const V units = Lanes::raw(Lanes::splat(0x8040201008040201));
    const V basis = Lanes::raw(Lanes::splat(Lanes::byte_map(into_rijndael).rows));
    for (size_t i = 0; i < 64; ++i, message += 256, key += 256) {
        V x[4];
        unrolled<4>([&]<size_t I>()
                        LANEWISE_INLINE_LAMBDA { x[I] = load<V>(message + 64 * I) ^ load<V>(key + 64 * I); });
        const V pairs[4] = {_mm512_unpacklo_epi8(x[0], x[1]), _mm512_unpacklo_epi8(x[2], x[3]),
                            _mm512_unpackhi_epi8(x[0], x[1]), _mm512_unpackhi_epi8(x[2], x[3])};
        unrolled<columns>([&]<size_t C>() LANEWISE_INLINE_LAMBDA {
            const V* const two = pairs + C / 2 * 2;
            const V fours =
                C % 2 == 0 ? _mm512_unpacklo_epi16(two[0], two[1]) : _mm512_unpackhi_epi16(two[0], two[1]);
            const V bytes = _mm512_gf2p8affine_epi64_epi8(units, _mm512_permutexvar_epi32(join, fours), 0);
            work.coefficients[C][i / 32][i % 32] = _mm512_gf2p8affine_epi64_epi8(bytes, basis, 0);
        });
    }
}

/// Four layers on every other coefficient. `out` is the first node's value.
template <size_t Root>
LANEWISE_INLINE void transform(V* out, const V* in, const uint32_t* factors) {
    V x[16];
    unrolled<16>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { x[I] = in[2 * I]; });
    unrolled<32>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
        constexpr size_t half = 8 >> I / 8;
        constexpr size_t block = I % 8 / half;
        constexpr size_t node = (Root << I / 8) + block;
        V& a = x[2 * half * block + I % half];
        V& b = x[2 * half * block + I % half + half];
        if constexpr (node != 0) {
            a ^= times(b, _mm512_set1_epi32(static_cast<int>(factors[node])));
        }
        b ^= a;
        asm("" : "+v"(a), "+v"(b));
    });
    unrolled<16>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { out[8 * I] = x[I]; });
}

/// For two columns. Meanwhile a quarter of the next unit is fetched.
template <size_t Root>
void add_products(Sums& sums, Work& work, size_t column, const uint8_t* next) {
    // Seen as constants, the factors would be built in general registers, and moved over on a busy port.
    const uint32_t* factors = twiddles.of;
    asm("" : "+r"(factors));
    for (size_t i = 0; i < 8; ++i) {
        transform<Root>(&work.values[0][i / 4][i / 2 % 2][i % 2],
                        &work.coefficients[column + i / 4][i / 2 % 2][i % 2], factors);
        prefetch(next + 512 * i, 512);
    }
    for (size_t node = 0; node < 16; ++node) {
        const auto& v = work.values[node];
        const auto add = [&](V sum, size_t i, size_t j) LANEWISE_INLINE_LAMBDA {
            return sum3(sum, times(v[0][0][i], v[0][1][j]), times(v[1][0][i], v[1][1][j]));
        };
        V* const sum = sums[16 * Root + node];
        const V next_sums[3] = {add(sum[0], 0, 0), add(add(sum[1], 0, 1), 1, 0), add(sum[2], 1, 1)};
        unrolled<3>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { sum[I] = next_sums[I]; });
    }
}

void add(void* sum_memory, void* work_memory, const uint8_t* message, const uint8_t* key, size_t units) {
    using auth256::unit_bytes;
    Sums& sums = *static_cast<Sums*>(sum_memory);
    Work& work = *static_cast<Work*>(work_memory);
    for (; units != 0; --units, message += unit_bytes, key += unit_bytes) {
        const uint8_t* next = units > 1 ? message + unit_bytes : message;
        to_bytes(work, message, key);
        for (size_t column = 0; column < columns; column += 2, next += unit_bytes / 2) {
            add_products<0>(sums, work, column, next);
            add_products<1>(sums, work, column, next + unit_bytes / 4);
        }
    }
}

/// Two sums at a time are folded into the two halves of a vector, until each byte of a half has their total.
void finish(uint8_t* hash, void* memory) {
    using Vec = Lanes::Vec;
    Vec* const sums = static_cast<Vec*>(memory);
    V total{};
    for (size_t i = 0; i < sizeof(Sums) / sizeof(V); i += 2) {
        Lanes::exchange<256>(sums[i], sums[i + 1]);
        Vec x = sums[i] ^ sums[i + 1];
        sums[i] = sums[i + 1] = Vec{};
        x ^= Lanes::swap_lanes(x, 2);
        x ^= Lanes::swap_lanes(x, 1);
        unrolled<3>([&]<size_t Step>()
                        LANEWISE_INLINE_LAMBDA { x ^= as<Vec>(_mm512_rol_epi64(Lanes::raw(x), 8 << Step)); });
        total ^= times(Lanes::raw(x), load<V>(auth256::paired_weights + i));
    }
    const Vec halves = Lanes::apply(Lanes::byte_map(into_tower), as<Vec>(total));
    store(hash, _mm512_castsi512_si256(Lanes::raw(halves ^ Lanes::swap_lanes(halves, 4))));
}

}  // namespace
}  // namespace lanewise::avx512

namespace lanewise::auth256 {

constinit const Kernels Kernels::avx512 = {Backend::avx512,      sizeof(avx512::Sums),
                                           sizeof(avx512::Work), avx512::add,
                                           avx512::finish,       auth256::slice<avx512::HalfLanes>};

}  // namespace lanewise::auth256
