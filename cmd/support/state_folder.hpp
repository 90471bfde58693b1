// Where long runs keep the checkpoints that nobody has asked for.
#pragma once

#include <filesystem>

#include "base/fail.hpp"

namespace lanewise::cli {

/// It is made if it can be. Throws Error if there is no home.
[[nodiscard]] inline std::string state_folder() {
    const char* const state = std::getenv("XDG_STATE_HOME");
    const char* const home = std::getenv("HOME");
    const auto is_absolute = [](const char* path) { return path != nullptr && *path == '/'; };
    if (!is_absolute(state) && !is_absolute(home)) {
        fail(Fault::bad_input, "HOME is not set");
    }
    std::string folder = (is_absolute(state) ? state : home + std::string("/.local/state")) + "/lanewise";
    std::error_code ignored;  // Opening a file in it will tell.
    std::filesystem::create_directories(folder, ignored);
    return folder;
}

}  // namespace lanewise::cli
