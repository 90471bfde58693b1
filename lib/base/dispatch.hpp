// The one place that picks a table of kernels.
#pragma once

#include <array>

#include "lanewise/backend.hpp"

namespace lanewise {

/// In the order of `Backend`, where the faster come later.
inline constexpr std::array backend_names = {"portable", "avx2", "avx512", "neon"};
inline constexpr std::size_t backend_count = backend_names.size();

// Features of x86-64 that do not follow from a back end.
[[nodiscard]] bool is_intel();
[[nodiscard]] bool has_adx();
[[nodiscard]] bool has_fma();
[[nodiscard]] bool has_sha_extensions();
[[nodiscard]] bool has_ssse3();
[[nodiscard]] bool has_aesni();  ///< With PCLMULQDQ and SSSE3.
[[nodiscard]] bool has_vaes();   ///< With VPCLMULQDQ, and all of the last.

/// The active back end's table. A Table is a struct of function pointers with a static instance named for
/// each back end, defined in that back end's translation unit, and a `backend` field that says whose it is.
template <class Table>
const Table& dispatch() {
    switch (active_backend()) {
#ifdef __x86_64__
        case Backend::avx512:
            return Table::avx512;
        case Backend::avx2:
            return Table::avx2;
#elif defined(__aarch64__)
        case Backend::neon:
            return Table::neon;
#endif
        default:
            return Table::portable;
    }
}

}  // namespace lanewise
