// AES and GHASH on the CPU's own instructions, for vectors of one, two or four blocks.
#pragma once

#include "crypto/aes/counters.hpp"
#include "crypto/aes/polyval.hpp"

namespace lanewise::aes {

/// Beyond a lane type's members, L has these, each on every block of a vector:
///   round(x, key), last_round(x, key)
///   clmul<Words>(a, b)                   The carry-less product of the words that bits 0 and 4 select.
///   pin(x)                               Keeps the compiler from regrouping a sum, which would make it
///   spill. load_part(from, size), store_part(to, size, x)
template <class L>
class Hardware {
public:
    static constexpr Engine engine(const char* name) {
        return {name, sizeof(Cipher), sizeof(Powers), substitute,  prepare_cipher, prepare_powers,
                ctr,  hash,           fused<true>,    fused<false>};
    }

private:
    using V = typename L::Vec;
    using B = Blocks<L>;

    static constexpr size_t batch_bytes = batch_vectors * L::bytes;

    struct Cipher {
        static constexpr size_t period = 1;

        V keys[max_rounds + 1];
        size_t rounds;

        template <size_t N>
        LANEWISE_INLINE static void round(V* x, V key) {
            unrolled<N>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { x[I] = L::round(x[I], key); });
        }

        template <size_t N>
        LANEWISE_INLINE void begin(V* x, const Counter<L>& counter) const {
            unrolled<N>([&]<size_t I>() LANEWISE_INLINE_LAMBDA { x[I] = counter.at(I) ^ keys[0]; });
            round<N>(x, keys[1]);
            round<N>(x, keys[2]);
        }

        /// All further rounds but the last. between<R>() follows each of the seven that every key has.
        template <size_t N, class Between>
        LANEWISE_INLINE void go_on(V* x, Between between) const {
            const V* key = keys + 3;
            for (; key + 7 != keys + rounds; key += 2) {
                round<N>(x, key[0]);
                round<N>(x, key[1]);
            }
            unrolled<7>([&]<size_t R>() LANEWISE_INLINE_LAMBDA {
                round<N>(x, key[R]);
                between.template operator()<R>();
            });
        }

        template <size_t N>
        LANEWISE_INLINE void go_on(V* x) const {
            go_on<N>(x, []<size_t>() LANEWISE_INLINE_LAMBDA {});
        }

        /// The data joins the last round key, so that it need not wait for the rounds.
        template <size_t N>
        LANEWISE_INLINE void end(const V* x, uint8_t* out, const uint8_t* in) const {
            const V key = keys[rounds];
            unrolled<N>([&]<size_t I>() LANEWISE_INLINE_LAMBDA {
                store(out + I * L::bytes, L::last_round(x[I], key ^ load<V>(in + I * L::bytes)));
            });
        }
    };

    /// Two vectors of powers, and their `word_sums`.
    struct Pair {
        V a, b, sums;
    };

    static constexpr size_t group_pairs = group_blocks / B::count / 2;

    struct Powers {
        Polynomial powers[group_blocks + B::count];  ///< Zeros follow the first power.
        Pair pairs[group_pairs];                     ///< The same again.

        [[nodiscard]] LANEWISE_INLINE V from(size_t index) const { return load<V>(powers + index); }
    };

    /// The sum of the two words of each block of a, and then that of b.
    LANEWISE_INLINE static V word_sums(V a, V b) {
        const V low_words = B::template words<0>(a, b);
        return low_words ^ B::template words<1>(a, b);
    }

    /// A sum of products of blocks.
    struct Sum {
        V low{};
        V middle{};
        V high{};

        LANEWISE_INLINE void add(V a, V b) {
            low ^= L::template clmul<0x00>(a, b);
            middle ^= L::template clmul<0x01>(a, b) ^ L::template clmul<0x10>(a, b);  // NOLINT(*-expression)
            high ^= L::template clmul<0x11>(a, b);
        }

        /// Two products by Karatsuba's method, which leaves `middle` to be corrected.
        LANEWISE_INLINE void add_two(V a, V b, const Pair& key) {
            low = L::pin(low ^ L::template clmul<0x00>(a, key.a) ^ L::template clmul<0x00>(b, key.b));
            high = L::pin(high ^ L::template clmul<0x11>(a, key.a) ^ L::template clmul<0x11>(b, key.b));
            const V sums = word_sums(a, b);
            middle = L::pin(middle ^ L::template clmul<0x00>(sums, key.sums) ^
                            L::template clmul<0x11>(sums, key.sums));
        }

        /// Polynomial::reduce, in each block.
        [[nodiscard]] LANEWISE_INLINE V reduced() const {
            const V modulus = L::splat(Polynomial::modulus);
            const V rest = middle ^ B::swap_words(low) ^ L::template clmul<0x00>(low, modulus);
            return high ^ B::swap_words(rest) ^ L::template clmul<0x00>(rest, modulus);
        }

        [[nodiscard]] LANEWISE_INLINE V total() const { return B::first(B::fold(reduced())); }
    };

    /// GHASH on a known number of batches, two vectors at a time.
    class BatchHash {
    public:
        LANEWISE_INLINE BatchHash(const Powers& key, const uint8_t* y, size_t blocks)
            : carry_(load_state(y)),
              first_(key.pairs),
              next_(first_ + (0 - blocks) % group_blocks / B::count / 2) {}

        template <size_t Step>
        LANEWISE_INLINE void add(const uint8_t* batch) {
            const V a = B::reverse(load<V>(batch + 2 * Step * L::bytes));
            const V b = B::reverse(load<V>(batch + (2 * Step + 1) * L::bytes));
            sum_.add_two(Step == 0 ? a ^ carry_ : a, b, next_[Step]);
        }

        LANEWISE_INLINE void end_batch() {
            carry_ = V{};
            next_ += batch_vectors / 2;
            if (group_pairs == batch_vectors / 2 || next_ == first_ + group_pairs) {
                next_ = first_;
                sum_.middle ^= sum_.low ^ sum_.high;
                carry_ = sum_.total();
                sum_ = {};
            }
        }

        LANEWISE_INLINE void finish(uint8_t* y) const { store_state(y, carry_); }

    private:
        Sum sum_;
        V carry_;  // The state, until it has joined a group's first block.
        const Pair* first_;
        const Pair* next_;
    };

    LANEWISE_INLINE static V load_state(const uint8_t* y) { return B::reverse(L::load_part(y, 16)); }
    LANEWISE_INLINE static void store_state(uint8_t* y, V state) { L::store_part(y, 16, B::reverse(state)); }

    /// With equal columns, ShiftRows does nothing.
    static uint32_t substitute(uint32_t word) {
        return static_cast<uint32_t>(L::last_round(as<V>(typename L::U32{} + word), V{})[0]);
    }

    static void prepare_cipher(void* memory, const Schedule& schedule) {
        Cipher& cipher = *static_cast<Cipher*>(memory);
        cipher.rounds = schedule.rounds;
        for (size_t round = 0; round <= schedule.rounds; ++round) {
            cipher.keys[round] = B::repeat(schedule.words + 4 * round);
        }
    }

    static void prepare_powers(void* memory, const uint8_t* h) {
        Powers& key = *static_cast<Powers*>(memory) = {};
        Polynomial* const end = key.powers + group_blocks;
        end[-1] = Polynomial::from_block(h).times_x();
        for (size_t n = 2; n <= group_blocks; ++n) {
            Sum product;
            product.add(B::repeat(end - n / 2), B::repeat(end - (n - n / 2)));
            const V power = product.reduced();
            *(end - n) = {power[0], power[1]};
        }
        for (size_t i = 0; i < group_pairs; ++i) {
            const V a = key.from(2 * i * B::count);
            const V b = key.from((2 * i + 1) * B::count);
            key.pairs[i] = {a, b, word_sums(a, b)};
        }
    }

    /// The vectors that are left after the batches: four, two and one.
    template <size_t N = batch_vectors / 2>
    LANEWISE_INLINE static void ctr_rest(const Cipher& cipher, Counter<L> counter, uint8_t* out,
                                         const uint8_t* in, size_t size) {
        V x[N];
        const size_t taken = size & N * L::bytes;
        if (taken != 0) {
            cipher.template begin<N>(x, counter);
            cipher.template go_on<N>(x);
            cipher.template end<N>(x, out, in);
            counter.advance(N);
        }
        if constexpr (N > 1) {
            ctr_rest<N / 2>(cipher, counter, out + taken, in + taken, size - taken);
        } else if (size != taken) {
            cipher.template begin<1>(x, counter);
            cipher.template go_on<1>(x);
            const V key = cipher.keys[cipher.rounds] ^ L::load_part(in + taken, size - taken);
            L::store_part(out + taken, size - taken, L::last_round(x[0], key));
        }
    }

    static void ctr(const void* memory, const Start& start, uint8_t* out, const uint8_t* in, size_t size) {
        const Cipher& cipher = *static_cast<const Cipher*>(memory);
        V table[Openings<L, Cipher>::table_vectors];
        Openings<L, Cipher> openings(cipher, start, size, table);
        for (; size >= batch_bytes; size -= batch_bytes, in += batch_bytes, out += batch_bytes) {
            V x[batch_vectors];
            openings.next(x);
            cipher.template go_on<batch_vectors>(x);
            cipher.template end<batch_vectors>(x, out, in);
        }
        ctr_rest(cipher, openings.counter(), out, in, size);
    }

    static void hash(const void* memory, uint8_t* y, const uint8_t* data, size_t blocks) {
        const Powers& key = *static_cast<const Powers*>(memory);
        V state = load_state(y);
        while (blocks != 0) {
            size_t index = group_blocks - lesser(blocks, group_blocks);
            blocks -= group_blocks - index;
            Sum sum;
            for (; index + B::count <= group_blocks; index += B::count, data += L::bytes, state = V{}) {
                sum.add(B::reverse(load<V>(data)) ^ state, key.from(index));
            }
            if (index != group_blocks) {
                sum.add(B::reverse(L::load_part(data, 16 * (group_blocks - index))) ^ state, key.from(index));
            }
            state = sum.total();
        }
        store_state(y, state);
    }

    /// When sealing, the hash runs one batch behind the cipher, whose output it needs.
    template <bool Sealing>
    static size_t fused(const void* memory, const void* powers, const Start& start, uint8_t* y, uint8_t* out,
                        const uint8_t* in, size_t size) {
        constexpr size_t lag = Sealing ? batch_bytes : 0;
        size -= size % batch_bytes;
        if (size <= lag) {
            return 0;
        }
        const Cipher& cipher = *static_cast<const Cipher*>(memory);
        V table[Openings<L, Cipher>::table_vectors];
        Openings<L, Cipher> openings(cipher, start, size, table);
        BatchHash ghash(*static_cast<const Powers*>(powers), y, size / 16);
        V x[batch_vectors];
        if constexpr (Sealing) {
            openings.next(x);
            cipher.template go_on<batch_vectors>(x);
            cipher.template end<batch_vectors>(x, out, in);
        }
        for (size_t done = lag; done < size; done += batch_bytes) {
            const uint8_t* const ciphertext = (Sealing ? out : in) + done - lag;
            openings.next(x);
            cipher.template go_on<batch_vectors>(x, [&]<size_t R>() LANEWISE_INLINE_LAMBDA {
                if constexpr (R % 2 == 0) {
                    ghash.template add<R / 2>(ciphertext);
                }
            });
            cipher.template end<batch_vectors>(x, out + done, in + done);
            ghash.end_batch();
        }
        if constexpr (Sealing) {
            unrolled<batch_vectors / 2>(
                [&]<size_t I>() LANEWISE_INLINE_LAMBDA { ghash.template add<I>(out + size - lag); });
            ghash.end_batch();
        }
        ghash.finish(y);
        return size;
    }
};

}  // namespace lanewise::aes
