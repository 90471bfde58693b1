// Instantiates CFS for one lane type.
#pragma once

#include "crypto/cfs/kernels.hpp"
#include "crypto/cfs/key_maker.hpp"
#include "crypto/cfs/search.hpp"

namespace lanewise::cfs {

template <class L>
consteval Kernels make_kernels() {
    return {
        .backend = L::backend,
        .scratch_bytes =
            [](const Code& code) {
                return with_shape(
                    code, [&]<class F, size_t T>() { return KeyMaker<L, F, T>::scratch_bytes(code); });
            },
        .state_bytes =
            [](const Code& code) {
                return with_shape(code, []<class F, size_t T>() { return sizeof(Search<L, F, T>); });
            },
        .make_key =
            [](const Code& code, uint8_t* rows, uint8_t* g, uint8_t* support, const uint8_t* words,
               void* scratch) {
                return with_shape(code, [&]<class F, size_t T>() {
                    return KeyMaker<L, F, T>::make(code, rows, g, support, words, scratch);
                });
            },
        .start =
            [](const Code& code, void* state, const uint8_t* g, const uint8_t* support,
               const uint8_t* syndrome, const uint8_t* first_guesses) {
                with_shape(code, [&]<class F, size_t T>() {
                    static_cast<Search<L, F, T>*>(state)->start(g, support, syndrome, first_guesses);
                });
            },
        .attempt =
            [](const Code& code, void* state, uint32_t* positions, uint32_t word) {
                return with_shape(code, [&]<class F, size_t T>() {
                    return static_cast<Search<L, F, T>*>(state)->attempt(positions, word);
                });
            },
    };
}

}  // namespace lanewise::cfs
