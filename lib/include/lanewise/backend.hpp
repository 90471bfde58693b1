// The choice of instruction set. All back ends give the same bytes.
#pragma once

#include <string_view>
#include <vector>

namespace lanewise {

enum class Backend {
    portable,  ///< Any 64-bit little-endian CPU.
    avx2,      ///< AVX2, BMI1, BMI2 and PCLMULQDQ: Haswell, Zen and later.
    avx512,    ///< Also AVX-512 up to VBMI2 and IFMA, GFNI and VPCLMULQDQ: Ice Lake, Zen 4 and later.
    neon,      ///< AArch64 with its instructions for AES, PMULL and SHA-256.
};

[[nodiscard]] std::string_view to_string(Backend backend);

/// The back ends that this CPU and operating system can run, slowest first.
[[nodiscard]] std::vector<Backend> available_backends();

/// The available back end of that name. Throws Error if there is none.
[[nodiscard]] Backend parse_backend(std::string_view name);

/// The back end in use: the last one given to set_backend, else the one that the environment variable
/// LANEWISE_BACKEND names, else the fastest. Throws Error if the variable names none that is available.
[[nodiscard]] Backend active_backend();

/// Makes every thread use `backend` from its next operation on. Throws Error if it is not available.
void set_backend(Backend backend);

}  // namespace lanewise
