// The curve's part of a transfer (Chou's thesis, sections 7.1 and 7.2), with the cofactor written out:
//
//   sender     S = yB
//   receiver   R = xB + c 8S              shares x 8S
//   sender     for each j                 shares y 8R - jU, where U = 64 y^2 B
//
// Each party multiplies the other's point by 8 before any secret meets it, so no part of low order can leak
// one.
#pragma once

#include <functional>

#include "crypto/curve25519/batch.hpp"
#include "lanewise/ot.hpp"

namespace lanewise::ot {

/// What is hashed to a key. The thesis hashes 8S where this has the first three, so a point that was sent
/// twice gave the same keys twice.
struct KeyInput {
    std::array<char, 8> label;
    Digest session;
    uint64_t transfer;
    curve25519::Encoding point;  ///< 8R.
    curve25519::Encoding shared;
};

/// Gets the inputs of the next keys, without their label and session.
using TakeInputs = std::function<void(std::span<KeyInput>)>;

class SenderExchange {
public:
    SenderExchange(uint32_t options, const RandomSource& random);

    [[nodiscard]] const curve25519::Encoding& point() const { return point_; }

    /// For at most `batch_size` points, of which the first is that transfer's. Throws Error at a bad one.
    void answer(uint64_t first, ByteView points, const TakeInputs& take) const;

private:
    size_t options_;
    SecretVector<curve25519::Number> y_;
    curve25519::Encoding point_;
    SecretVector<curve25519::Point> offsets_;  // -jU, for the first j.
};

class ReceiverExchange {
public:
    /// Throws Error if the sender's point is bad.
    ReceiverExchange(uint32_t options, const uint8_t* sender_point);

    /// For at most `batch_size` choices, each below n.
    void choose(uint64_t first, ByteSpan points, std::span<const uint32_t> choices,
                const RandomSource& random, const TakeInputs& take) const;

private:
    size_t choice_bits_;
    std::vector<curve25519::CombRow> comb_;  // Of 8S.
};

void hash_inputs(uint8_t* keys, const Digest& session, std::span<KeyInput> inputs);

}  // namespace lanewise::ot
