// What a shell may offer for the word that is being typed. The scripts in completions/ ask the tool itself,
// so that they cannot fall behind its flags.
#pragma once

#include <span>
#include <string>

#include "support/command.hpp"

namespace lanewise::cli {

/// CLI11 has no room for them in the flag itself.
[[nodiscard]] std::function<Names()>& offered_values(const CLI::Option& flag);

/// The words follow the tool's name, and the last is unfinished. The result has a line for each candidate,
/// with its help after a tab; and a last line ":files", if the shell should offer those too.
[[nodiscard]] std::string completions(const CLI::App& tool, std::span<const std::string> words);

}  // namespace lanewise::cli
