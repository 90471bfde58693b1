// Throwing errors, and saying where they arose.
#pragma once

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "lanewise/error.hpp"

namespace lanewise {

/// Throws an Error. A hint, where there is one, follows the complaint after a semicolon.
template <class... Args>
[[noreturn]] void fail(Fault fault, fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fault, fmt::format(format, std::forward<Args>(args)...));
}

/// Throws Error unless a `what` of the parameter set has the size that is wanted.
inline void check_size(std::string_view set, std::string_view what, std::size_t size, std::size_t wanted) {
    if (size != wanted) {
        fail(Fault::bad_input, "a {} of {} has {} bytes, not {}", what, set, wanted, size);
    }
}

/// The number of exchanges in a batch, for a KEM with secrets of 32 bytes. Throws Error if its buffers
/// disagree.
template <class Set>
std::size_t count_exchanges(const Set& set, std::size_t secret_bytes, std::size_t ciphertext_bytes) {
    const std::size_t count = secret_bytes / 32;
    if (secret_bytes % 32 != 0 || ciphertext_bytes != count * set.ciphertext_bytes()) {
        fail(Fault::bad_input,
             "a batch of {} takes {} bytes of ciphertext for every 32 of secrets, not {} for {}", set.name,
             set.ciphertext_bytes(), ciphertext_bytes, secret_bytes);
    }
    return count;
}

/// Returns action(), and puts "place: " before any complaint about its input. A failure of the system
/// already names its file, and passes unchanged.
template <class Action>
decltype(auto) located(std::string_view place, Action&& action) {
    try {
        return std::forward<Action>(action)();
    } catch (const Error& error) {
        if (error.fault() == Fault::system) {
            throw;
        }
        fail(error.fault(), "{}: {}", place, error.what());
    }
}

}  // namespace lanewise
