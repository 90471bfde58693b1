// Instantiates the McBits engine for one lane type.
#pragma once

#include "arith/control_bits.hpp"
#include "crypto/mcbits/batch_decoder.hpp"
#include "crypto/mcbits/batch_encoder.hpp"
#include "crypto/mcbits/encoder.hpp"
#include "crypto/mcbits/error_vector.hpp"
#include "crypto/mcbits/goppa_code.hpp"
#include "crypto/mcbits/kernels.hpp"
#include "crypto/mcbits/public_matrix.hpp"

namespace lanewise::mcbits {

template <class L>
consteval Kernels make_kernels() {
    return {
        .backend = L::backend,
        .scratch_bytes =
            [](const Code& code) {
                // The field ordering needs less than the control bits do.
                const size_t network = arith::ControlBits<L>::scratch_bytes(code.m);
                const size_t matrix =
                    with_field(code, [&]<class F>() { return PublicMatrix<L, F>::scratch_bytes(code); });
                return matrix > network ? matrix : network;
            },
        .irreducible =
            [](const Code& code, uint16_t* g, const uint8_t* words) {
                return with_field(code, [&]<class F>() { return irreducible<L, F>(code, g, words); });
            },
        .field_ordering = field_ordering<L>,
        .public_matrix =
            [](const Code& code, uint8_t* rows, uint16_t* pi, uint64_t* pivots, const uint16_t* g,
               void* scratch) {
                return with_field(code, [&]<class F>() {
                    return PublicMatrix<L, F>::compute(code, rows, pi, pivots, g, scratch);
                });
            },
        .control_bits = [](const Code& code, uint8_t* control, const uint16_t* pi,
                           void* scratch) { arith::ControlBits<L>::compute(control, pi, code.m, scratch); },
        .place_errors = place_errors<L>,
        .encode = encode<L>,
        .decode =
            [](const Code& code, Word& error, const uint8_t* syndrome, const uint8_t* g,
               const uint8_t* control) {
                return with_field(code, [&]<class F>() {
                    return Decoder<L, F>::decode(code, error, syndrome, g, control);
                });
            },
        .scaling =
            [](const Code& code, uint8_t* scaling, const uint8_t* g) {
                with_field(code, [&]<class F>() { Decoder<L, F>::prepare(code, scaling, g); });
            },
        .decode_prepared =
            [](const Code& code, Word& error, const uint8_t* syndrome, const DecodingKey& key) {
                return with_field(
                    code, [&]<class F>() { return Decoder<L, F>::decode(code, error, syndrome, key); });
            },
        .lanes = L::bits,
        // Turning the key into byte maps is what a batch must pay for.
        .least_to_encode = 16 + sizeof(typename L::ByteMap),
        .batch_scratch_bytes =
            [](const Code& code) {
                const size_t decoder = with_field(code, []<class F>() { return sizeof(BatchDecoder<L, F>); });
                return decoder > sizeof(BatchEncoder<L>) ? decoder : sizeof(BatchEncoder<L>);
            },
        .encode_batch =
            [](const Code& code, Strided<uint8_t> syndromes, const uint8_t* rows,
               Strided<const uint8_t> errors, size_t count, void* scratch) {
                static_cast<BatchEncoder<L>*>(scratch)->encode(code, syndromes, rows, errors, count);
            },
        .decode_batch =
            [](const Code& code, Strided<uint8_t> errors, uint64_t* decoded, Strided<const uint8_t> syndromes,
               const DecodingKey* const* keys, size_t count, void* scratch) {
                with_field(code, [&]<class F>() {
                    static_cast<BatchDecoder<L, F>*>(scratch)->decode(code, errors, decoded, syndromes, keys,
                                                                      count);
                });
            },
    };
}

}  // namespace lanewise::mcbits
