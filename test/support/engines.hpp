// Every engine of AES that this machine can run.
#pragma once

#include "base/dispatch.hpp"
#include "crypto/aes/key.hpp"

namespace lanewise::test {

/// The template of the VAES engines on vectors of two and four blocks, by AES-NI and AVX2. So its wide forms
/// run on CPUs that lack VAES, and under Valgrind.
extern const aes::Engine two_blocks;
extern const aes::Engine four_blocks;

/// With the active back end. The table engine is the last.
[[nodiscard]] inline std::vector<const aes::Engine*> all_engines() {
    std::vector<const aes::Engine*> all;
#ifdef __x86_64__
    if (active_backend() != Backend::portable && has_aesni()) {
        all = {&two_blocks, &four_blocks};
    }
#endif
    for (const aes::Implementation implementation : aes::available_implementations()) {
        for (const aes::Engine* engine : aes::engines_of(implementation)) {
            all.push_back(engine);
        }
    }
    return all;
}

}  // namespace lanewise::test
