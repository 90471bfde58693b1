#include "crypto/aes/hardware.hpp"
#include "sse/aes_lanes.hpp"

namespace lanewise::test {
namespace {

using One = sse::AesLanes;

template <size_t Bytes>
struct Wide : arith::BasicLanes<Bytes> {
    using Vec = typename arith::BasicLanes<Bytes>::Vec;

    template <class Operation>
    LANEWISE_INLINE static Vec each(Vec a, Vec b, Operation operation) {
        for (size_t i = 0; i < Bytes / 8; i += 2) {
            const One::Vec block = operation(One::Vec{a[i], a[i + 1]}, One::Vec{b[i], b[i + 1]});
            a[i] = block[0];
            a[i + 1] = block[1];
        }
        return a;
    }

    LANEWISE_OUTLINED static Vec round(Vec x, Vec key) {
        return each(x, key, [](One::Vec a, One::Vec b) { return One::round(a, b); });
    }

    LANEWISE_OUTLINED static Vec last_round(Vec x, Vec key) {
        return each(x, key, [](One::Vec a, One::Vec b) { return One::last_round(a, b); });
    }

    template <int Words>
    LANEWISE_OUTLINED static Vec clmul(Vec x, Vec y) {
        return each(x, y, [](One::Vec a, One::Vec b) { return One::clmul<Words>(a, b); });
    }

    static Vec pin(Vec x) { return x; }
    static Vec load_part(const uint8_t* from, size_t size) { return load_at_most<Vec>(from, size); }
    static void store_part(uint8_t* to, size_t size, Vec x) { __builtin_memcpy(to, &x, size); }
};

}  // namespace

extern constinit const aes::Engine two_blocks = aes::Hardware<Wide<32>>::engine("two blocks");
extern constinit const aes::Engine four_blocks = aes::Hardware<Wide<64>>::engine("four blocks");

}  // namespace lanewise::test
