// The first two rounds of counter mode, nearly for free: the counter caching of Schwabe's thesis, section
// 3.3.1, in a form that suits any cipher on vectors.
//
// The counter's last byte reaches one column in the first round, and one byte of each column in the second.
// So the state after two rounds is a function of that byte plus a function of the other 15, as long as bytes
// 0, 5 and 10, which share its column, stay the same. Here only the last four bytes ever change. Hence the
// states of the first 256 blocks are kept, and each later one is the state 256 k blocks before it plus a
// difference, which changes only with a carry. That needs a public counter.
#pragma once

#include "base/scratch.hpp"
#include "crypto/aes/blocks.hpp"
#include "crypto/aes/engine.hpp"

namespace lanewise::aes {

/// All ciphers work on so many vectors at once.
inline constexpr size_t batch_vectors = 8;

/// Gives the counter blocks in turn.
template <class L>
class Counter {
public:
    using V = typename L::Vec;

    LANEWISE_INLINE explicit Counter(const uint8_t* block)
        : next_(as<U32>(swap(Blocks<L>::repeat(block))) + in_last_word(L::template iota<U32>() / 4)) {}

    /// The blocks of the vector that is `ahead` places on.
    [[nodiscard]] LANEWISE_INLINE V at(size_t ahead) const { return swap(as<V>(next_ + step(ahead))); }

    LANEWISE_INLINE void advance(size_t vectors) { next_ += step(vectors); }

private:
    using U32 = typename L::U32;

    LANEWISE_INLINE static V swap(V v) { return Blocks<L>::template shuffle<0xcdefba9876543210>(v); }
    LANEWISE_INLINE static U32 in_last_word(U32 v) { return v & as<U32>(L::template iota<U32>() % 4 == 3); }

    LANEWISE_INLINE static U32 step(size_t vectors) {
        return in_last_word(U32{} + static_cast<uint32_t>(vectors * Blocks<L>::count));
    }

    U32 next_;
};

/// Gives each batch's state after two rounds. Cipher::begin<N>(x, counter) computes its first N vectors. The
/// difference between two states repeats after Cipher::period vectors.
template <class L, class Cipher>
class Openings {
public:
    using V = typename L::Vec;

    /// The states, and then the difference.
    static constexpr size_t table_vectors = 256 / Blocks<L>::count + Cipher::period;

    /// The table is the caller's so that the rest can stay in registers.
    LANEWISE_INLINE Openings(const Cipher& cipher, const Start& start, size_t size, V* table)
        : counter_(start.block),
          cipher_(cipher),
          table_(table),
          caching_(start.is_public && size >= 16 * 256 + 4 * batch_vectors * L::bytes),
          first_byte_(caching_ ? start.block[15] : 0) {}

    Openings(const Openings&) = delete;
    Openings& operator=(const Openings&) = delete;
    LANEWISE_INLINE ~Openings() {
        if (caching_) {
            wipe(table_, table_vectors * L::bytes);
        }
    }

    [[nodiscard]] LANEWISE_INLINE const Counter<L>& counter() const { return counter_; }

    LANEWISE_INLINE void next(V* x) {
        const size_t byte = (first_byte_ + done_) % 256;
        V* const kept = table_ + done_ % 256 / Blocks<L>::count;
        V* const difference = table_ + 256 / Blocks<L>::count;
        if (caching_ && done_ >= 256 && byte + batch_blocks <= 256) {
            if (byte < batch_blocks || kept == table_) {
                cipher_.template begin<Cipher::period>(difference, counter_);
                unrolled<Cipher::period>([&]<size_t I>()
                                             LANEWISE_INLINE_LAMBDA { difference[I] ^= kept[I]; });
            }
            unrolled<batch_vectors>(
                [&]<size_t I>() LANEWISE_INLINE_LAMBDA { x[I] = kept[I] ^ difference[I % Cipher::period]; });
        } else {
            cipher_.template begin<batch_vectors>(x, counter_);
            if (caching_ && done_ < 256) {
                unrolled<batch_vectors>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { kept[I] = x[I]; });
            }
        }
        counter_.advance(batch_vectors);
        done_ += batch_blocks;
    }

private:
    static constexpr size_t batch_blocks = batch_vectors * Blocks<L>::count;

    Counter<L> counter_;
    const Cipher& cipher_;
    V* table_;
    bool caching_;
    size_t first_byte_;
    size_t done_ = 0;
};

}  // namespace lanewise::aes
