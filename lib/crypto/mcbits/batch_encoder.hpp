// Encodes a batch of errors as one matrix product, so that the public key is read once.
#pragma once

#include "arith/bit_matrix.hpp"
#include "crypto/mcbits/encoder.hpp"

namespace lanewise::mcbits {

/// It lives in scratch memory, and needs no construction.
template <class L>
class BatchEncoder {
public:
    /// See Kernels::encode_batch.
    void encode(const Code& code, Strided<uint8_t> syndromes, const uint8_t* rows,
                Strided<const uint8_t> errors, size_t count) {
        const size_t r = redundancy(code);
        const size_t width = row_bytes(code);
        __builtin_memset(sums_, 0, round_up(r, L::bits) * L::bytes);
        for (size_t offset = 0; offset < width; offset += L::bytes) {
            const size_t bytes = lesser(L::bytes, width - offset);
            product_.set_strings(count, [&](size_t i) LANEWISE_INLINE_LAMBDA {
                return load_bits<L>(errors[i], r + 8 * offset);
            });
            product_.add_to(sums_, r, bytes, [&](size_t row) LANEWISE_INLINE_LAMBDA {
                const size_t first = row * width + offset;
                __builtin_prefetch(rows + lesser(row + arith::tile_rows, r - 1) * width + offset + bytes - 1);
                return load_at_most<Vec>(rows + first, r * width - first);
            });
        }
        for (size_t offset = 0; offset < syndrome_bytes(code); offset += L::bytes) {
            write_syndromes(syndromes, errors, count, offset,
                            lesser(L::bytes, syndrome_bytes(code) - offset));
        }
        for (size_t i = 0; i < count; ++i) {
            syndromes[i][(r - 1) / 8] &= static_cast<uint8_t>(~padding_mask(r));
        }
    }

private:
    using Vec = typename L::Vec;

    /// Writes `size` bytes of each from `offset` on, with the identity matrix's share added.
    void write_syndromes(Strided<uint8_t> syndromes, Strided<const uint8_t> errors, size_t count,
                         size_t offset, size_t size) const {
        for (size_t group = 0; group * L::bytes < count; ++group) {
            arith::transpose_bytes<L>([&](size_t k)
                                          LANEWISE_INLINE_LAMBDA { return sums_[8 * (offset + k) + group]; },
                                      [&](size_t b, Vec sum) LANEWISE_INLINE_LAMBDA {
                                          if (const size_t i = group * L::bytes + b; i < count) {
                                              sum ^= load<Vec>(errors[i] + offset);
                                              __builtin_memcpy(syndromes[i] + offset, &sum, size);
                                          }
                                      });
        }
    }

    arith::StripProduct<L> product_;
    Vec sums_[round_up(max_m * max_t, L::bits)];
};

}  // namespace lanewise::mcbits
