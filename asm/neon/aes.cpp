// The lane type of AES, for both of its engines. crypto/aes has the contracts.
#include "crypto/aes/bitsliced.hpp"
#include "crypto/aes/hardware.hpp"
#include "neon/register.hpp"

namespace lanewise::neon {
namespace {

struct AesLanes : Register {
    static constexpr bool shuffles_bytes = true;

    LANEWISE_INLINE static Vec multiply(Vec a, Vec b) { return product(a, b); }

    // AESE adds its key first. Given zero there, compilers move the last round's key in.
    LANEWISE_INLINE static Vec round(Vec x, Vec key) {
        return as<Vec>(vaesmcq_u8(vaeseq_u8(as<U8>(x), U8{})) ^ as<U8>(key));
    }
    LANEWISE_INLINE static Vec last_round(Vec x, Vec key) {
        return as<Vec>(vaeseq_u8(as<U8>(x), U8{})) ^ key;
    }

    template <int Words>
    LANEWISE_INLINE static Vec clmul(Vec a, Vec b) {
        return Register::clmul<Words % 16, Words / 16>(a, b);
    }

    LANEWISE_INLINE static Vec load_part(const uint8_t* from, size_t size) {
        return load_at_most<Vec>(from, size);
    }
    LANEWISE_INLINE static void store_part(uint8_t* to, size_t size, Vec x) {
        __builtin_memcpy(to, &x, size);
    }
};

}  // namespace
}  // namespace lanewise::neon

namespace lanewise::aes {

constinit const Engine Engine::armv8_neon = Hardware<neon::AesLanes>::engine("armv8/neon");
constinit const Engine Engine::bitsliced_neon = Bitsliced<neon::AesLanes>::engine("bitsliced/neon");

}  // namespace lanewise::aes
