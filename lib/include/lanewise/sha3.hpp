// SHA-3 and SHAKE (FIPS 202). Time depends on lengths only.
#pragma once

#include <initializer_list>

#include "lanewise/bytes.hpp"

namespace lanewise::sha3 {

struct Kernels;

/// A hash in progress: absorb any number of times, then squeeze any number of times. Wiped when destroyed.
class Sponge {
public:
    [[nodiscard]] static Sponge sha3_256() { return {136, 0x06}; }
    [[nodiscard]] static Sponge sha3_384() { return {104, 0x06}; }
    [[nodiscard]] static Sponge sha3_512() { return {72, 0x06}; }
    [[nodiscard]] static Sponge shake128() { return {168, 0x1f}; }
    [[nodiscard]] static Sponge shake256() { return {136, 0x1f}; }

    /// With the padding that Keccak had before it became SHA-3. Throws Error unless the digest is to have
    /// 224, 256, 384 or 512 bits.
    [[nodiscard]] static Sponge keccak(std::size_t digest_bits);

    Sponge(const Sponge&) = delete;
    Sponge& operator=(const Sponge&) = delete;
    ~Sponge();

    /// Throws Error once squeezing has begun.
    Sponge& absorb(ByteView input);
    Sponge& squeeze(ByteSpan output);

    /// Each of two different sponges absorbs its input. That can be twice as fast as one after the other.
    static void absorb_both(Sponge& a, ByteView for_a, Sponge& b, ByteView for_b);

private:
    Sponge(std::size_t rate, std::uint8_t suffix);

    [[nodiscard]] std::size_t room() const;

    /// Takes what fits into the block from the front of `input`.
    void take(ByteView& input);

    std::array<std::uint64_t, 25> state_{};
    const Kernels* kernels_;
    std::size_t rate_;
    std::size_t position_ = 0;
    std::uint8_t suffix_;
    bool squeezing_ = false;
};

// Each hashes the concatenation of the parts. The output may overlap them.
void sha3_256(std::span<std::uint8_t, 32> out, std::initializer_list<ByteView> parts);
void sha3_512(std::span<std::uint8_t, 64> out, std::initializer_list<ByteView> parts);
void shake256(ByteSpan out, std::initializer_list<ByteView> parts);

}  // namespace lanewise::sha3
