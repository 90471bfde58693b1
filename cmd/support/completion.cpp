#include "support/completion.hpp"

#include <fmt/core.h>

#include <map>

#include "support/flag_words.hpp"

namespace lanewise::cli {
namespace {

constexpr std::string_view files = ":files\n";

/// The tool, or the verb that the words name.
const CLI::App* verb_after(const CLI::App* command, const std::string& word) {
    const auto verbs =
        command->get_subcommands([&](const CLI::App* verb) { return verb->get_name() == word; });
    return verbs.empty() ? command : verbs[0];
}

/// If a tool needs a verb, the flags of either may stand on each side of it.
std::vector<const CLI::Option*> flags_of(const CLI::App* command) {
    std::vector<const CLI::App*> owners = {command};
    if (needs_a_verb(command)) {
        std::ranges::copy(command->get_subcommands(nullptr), std::back_inserter(owners));
    } else if (needs_a_verb(command->get_parent())) {
        owners.push_back(command->get_parent());
    }
    std::vector<const CLI::Option*> flags;
    for (const CLI::App* const owner : owners) {
        for (const CLI::Option* const option : owner->get_options()) {
            const auto is_same = [&](const CLI::Option* other) {
                return other->get_name() == option->get_name();
            };
            if (option->nonpositional() && std::ranges::none_of(flags, is_same)) {
                flags.push_back(option);
            }
        }
    }
    return flags;
}

/// By what the help calls its value.
bool takes_a_path(const CLI::Option& flag) {
    const std::string value = flag.get_type_name();
    return std::ranges::any_of(std::array{"BASE", "DIR", "FILE", "KEY", "OUT", "PUB"},
                               [&](const char* name) { return value.substr(0, value.find(':')) == name; });
}

/// Where the finished words have led.
struct Context {
    const CLI::App* command;
    const CLI::Option* flag = nullptr;  ///< That which waits for its value.
    bool has_flags_ended = false;

    void read(const std::string& word) {
        if (flag != nullptr) {
            flag = nullptr;
            return;
        }
        has_flags_ended = has_flags_ended || word == "--";
        flag = flags_in(*command, word).waiting;
        command = verb_after(command, word);
    }
};

}  // namespace

std::function<Names()>& offered_values(const CLI::Option& flag) {
    static std::map<const CLI::Option*, std::function<Names()>> values;
    return values[&flag];
}

std::string completions(const CLI::App& tool, std::span<const std::string> words) {
    const std::string typed = words.empty() ? "" : words.back();
    Context context = {&tool};
    for (size_t i = 0; i + 1 < words.size(); ++i) {
        context.read(words[i]);
    }
    const auto [command, flag, has_flags_ended] = context;
    if (has_flags_ended) {
        return std::string(files);
    }

    std::string lines;
    const auto offer = [&](std::string_view word, std::string_view help) {
        lines += word.starts_with(typed) ? fmt::format("{}\t{}\n", word, help) : "";
    };
    if (flag != nullptr) {
        lines = takes_a_path(*flag) ? files : "";
        if (const auto& list = offered_values(*flag)) {
            std::ranges::for_each(list(), [&](std::string_view value) { offer(value, ""); });
        }
    } else if (typed.starts_with('-')) {
        for (const CLI::Option* const option : flags_of(command)) {
            offer(option->get_name(), option->get_description());
        }
    } else {
        for (const CLI::App* const verb : command->get_subcommands(nullptr)) {
            offer(verb->get_name(), verb->get_description());
        }
        const bool has_operands = std::ranges::any_of(command->get_options(), &CLI::Option::get_positional);
        lines += has_operands || (lines.empty() && !needs_a_verb(command)) ? files : "";
    }
    return lines;
}

}  // namespace lanewise::cli
