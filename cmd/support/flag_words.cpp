#include "support/flag_words.hpp"

namespace lanewise::cli {

bool needs_a_verb(const CLI::App* command) {
    return command != nullptr && command->get_require_subcommand_min() != 0;
}

const CLI::Option* find_flag(const CLI::App& command, const std::string& name) {
    std::vector<const CLI::App*> owners = command.get_subcommands(nullptr);
    owners.insert(owners.begin(), &command);
    if (needs_a_verb(command.get_parent())) {
        owners.push_back(command.get_parent());
    }
    for (const CLI::App* const owner : owners) {
        if (const CLI::Option* const flag = owner->get_option_no_throw(name)) {
            return flag;
        }
    }
    return nullptr;
}

FlagWord flags_in(const CLI::App& command, const std::string& word) {
    const auto with_value = [&](const std::string& name) {
        const CLI::Option* const flag = find_flag(command, name);
        return flag != nullptr && flag->get_items_expected_min() > 0 ? flag : nullptr;
    };
    if (word.starts_with("--")) {
        return {{word.substr(0, word.find('='))}, with_value(word)};
    }
    std::vector<std::string> names;
    for (size_t i = 1; word.starts_with('-') && i < word.size(); ++i) {
        if (const CLI::Option* const flag = with_value(names.emplace_back(std::string{'-', word[i]}))) {
            return {names, i + 1 == word.size() ? flag : nullptr};
        }
    }
    return {names};
}

}  // namespace lanewise::cli
