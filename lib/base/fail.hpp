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
