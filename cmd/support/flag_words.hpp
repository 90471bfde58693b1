// Which flags a word of a command line names, for those who must know before CLI11 has parsed it.
#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

namespace lanewise::cli {

[[nodiscard]] bool needs_a_verb(const CLI::App* command);

/// A flag of the tool or verb, of one of its verbs, or of a tool that needs this verb. Otherwise null.
[[nodiscard]] const CLI::Option* find_flag(const CLI::App& command, const std::string& name);

struct FlagWord {
    std::vector<std::string> names;
    const CLI::Option* waiting = nullptr;  ///< The last of them, if the next word is its value.
};

/// Of a word such as "--seed=01" or "-qo". An operand names none.
[[nodiscard]] FlagWord flags_in(const CLI::App& command, const std::string& word);

}  // namespace lanewise::cli
