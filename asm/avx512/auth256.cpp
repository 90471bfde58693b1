// Hash256 on bytes, with GFNI. crypto/auth256/kernels.hpp describes the layout and the tree.
//
// Here a product costs no more than a sum, which pays for turning the planes into bytes of Rijndael's field.
// For the same reason the FFT leaves out its last layer: the even and the odd coefficients are transformed
// apart, and the linear polynomials that they form are multiplied as at school. Stores are what a wide vector
// pays most for, so there are two passes of two layers, and only the first writes its results.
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

/// After two layers: by node, column, side and coefficient. The spare vector spreads the nodes over the
/// cache.
struct Node {
    V coefficients[columns][2][8];
    V spare;
};

using Work = Node[8];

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

/// Loads a constant of the FFT. If the compiler knew it, it would build it in a general register, and move
/// it over on a busy port.
LANEWISE_INLINE V twiddle(size_t node) {
    const uint32_t* factors = twiddles.of;
    asm("" : "+r"(factors));
    return _mm512_set1_epi32(static_cast<int>(factors[node]));
}

template <bool Trivial>
LANEWISE_INLINE void butterfly(V& a, V& b, V factor) {
    if constexpr (!Trivial) {
        a ^= times(b, factor);
    }
    b ^= a;
}

/// On four coefficients, in place. The factors are those of a node and its two children.
template <bool Leftmost>
LANEWISE_INLINE void two_layers(V* x, const V* factors) {
    butterfly<Leftmost>(x[0], x[2], factors[0]);
    butterfly<Leftmost>(x[1], x[3], factors[0]);
    butterfly<Leftmost>(x[0], x[1], factors[1]);
    butterfly<false>(x[2], x[3], factors[2]);
}

/// Gives the four columns of one coefficient. Three shuffles bring a byte of each of its planes into one
/// word, which is then transposed.
LANEWISE_INLINE void to_bytes(V* out, const uint8_t* message, const uint8_t* key, V basis) {
    const V join = Lanes::raw(Lanes::iota<Lanes::U32>() / 2 + Lanes::iota<Lanes::U32>() % 2 * 8);
    const V units = Lanes::raw(Lanes::splat(0x8040201008040201));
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
        out[C] = _mm512_gf2p8affine_epi64_epi8(bytes, basis, 0);
    });
}

void first_layers(Work& work, const uint8_t* message, const uint8_t* key) {
    const V basis = Lanes::raw(Lanes::splat(Lanes::byte_map(into_rijndael).rows));
    const V factors[2][3] = {{V{}, V{}, twiddle(1)}, {twiddle(1), twiddle(2), twiddle(3)}};
    _Pragma("GCC unroll 1") for (size_t i = 0; i < 16; ++i) {
        V bytes[4][columns];
        unrolled<4>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
            const size_t offset = 256 * (i / 8 * 32 + i % 8 + 8 * J);
            to_bytes(bytes[J], message + offset, key + offset, basis);
        });
        unrolled<2 * columns>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            constexpr size_t column = I / 2;
            constexpr size_t root = I % 2;
            V x[4] = {bytes[0][column], bytes[1][column], bytes[2][column], bytes[3][column]};
            two_layers<root == 0>(x, factors[root]);
            unrolled<4>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
                (&work[4 * root + J].coefficients[column][0][0])[i] = x[J];
            });
        });
    }
}

/// The two further layers below a node, and the products. Meanwhile an eighth of the next unit is fetched.
template <bool Leftmost>
LANEWISE_INLINE void add_products(V (*sums)[3], const Node& node, size_t index, const uint8_t* next) {
    const V factors[3] = {twiddle(index), twiddle(2 * index), twiddle(2 * index + 1)};
    V kept[4][3];
    unrolled<12>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { kept[I / 3][I % 3] = sums[I / 3][I % 3]; });
    _Pragma("GCC unroll 1") for (size_t column = 0; column < columns; ++column) {
        V x[2][2][4];  // By side and parity.
        unrolled<4>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
            const V* const from = node.coefficients[column][I / 2] + I % 2;
            unrolled<4>([&]<size_t J>() LANEWISE_INLINE_LAMBDA { x[I / 2][I % 2][J] = from[2 * J]; });
            two_layers<Leftmost>(x[I / 2][I % 2], factors);
        });
        prefetch(next + 512 * column, 512);
        unrolled<4>([&]<size_t J>() LANEWISE_INLINE_LAMBDA {
            kept[J][0] ^= times(x[0][0][J], x[1][0][J]);
            kept[J][1] = sum3(kept[J][1], times(x[0][0][J], x[1][1][J]), times(x[0][1][J], x[1][0][J]));
            kept[J][2] ^= times(x[0][1][J], x[1][1][J]);
        });
    }
    unrolled<12>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { sums[I / 3][I % 3] = kept[I / 3][I % 3]; });
}

void add(void* sum_memory, void* work_memory, const uint8_t* message, const uint8_t* key, size_t units) {
    using auth256::unit_bytes;
    Sums& sums = *static_cast<Sums*>(sum_memory);
    Work& work = *static_cast<Work*>(work_memory);
    for (; units != 0; --units, message += unit_bytes, key += unit_bytes) {
        const uint8_t* const next = units > 1 ? message + unit_bytes : message;
        first_layers(work, message, key);
        add_products<true>(sums, work[0], 0, next);
        _Pragma("GCC unroll 1") for (size_t index = 1; index < 8; ++index) {
            add_products<false>(sums + 4 * index, work[index], index, next + index * unit_bytes / 8);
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
