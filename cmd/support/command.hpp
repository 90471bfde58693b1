// The command line of a tool. It wraps CLI11, so that the verbs do not pay for compiling that.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lanewise/error.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace lanewise::cli {

/// Nothing unless all of the text is digits, of a number that fits.
[[nodiscard]] std::optional<std::uint64_t> to_number(std::string_view text, int base);

/// Of things that last as long as the program.
using Names = std::vector<std::string_view>;

template <class Range>
[[nodiscard]] Names names_of(const Range& things) {
    Names names;
    for (const auto& thing : things) {
        names.push_back(thing.name);
    }
    return names;
}

/// A flag or operand that has been declared.
class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option required();
    Option excludes(std::initializer_list<Option> others);
    Option needs(Option other);

    /// Values for a shell to complete. It checks nothing.
    Option offers(Names values);

    /// The same for a list that is made only if a shell asks.
    Option offers_from(std::function<Names()> list);

private:
    CLI::Option* option_;
};

/// A tool, or one of its verbs. `names` is like "-o,--output", or one word for an operand. `value` is what
/// the help calls the argument. The variables must outlive the parsing.
class Command {
public:
    explicit Command(CLI::App* app) : app_(app) {}

    /// The tool's own flags are accepted after the verb too.
    Command verb(const std::string& name, const std::string& summary);

    /// Call it after the last verb. The tool's own action, flags and operands are then for a call without
    /// one.
    void allow_no_verb();

    /// The end of the help: lines of shell.
    void examples(const std::string& lines);

    /// What to do once all is parsed, if this tool or verb was called.
    void action(std::function<void()> action);

    Option flag(const std::string& names, bool& set, const std::string& help);
    Option text(const std::string& names, const std::string& value, std::string& text,
                const std::string& help);

    /// A flag that may be repeated, or any number of operands.
    Option list(const std::string& names, const std::string& value, std::vector<std::string>& list,
                const std::string& help);

    /// A decimal number from `least` to `most`.
    Option number(const std::string& names, std::optional<std::uint64_t>& number, std::uint64_t least,
                  std::uint64_t most, const std::string& help);

    /// -o and --force, for a verb that opens the file itself.
    void output_flags(std::string& path, bool& force);

    /// The same for a verb that prints its result. It may not replace any other FILE of the verb.
    void output_flags();

    /// For Progress::log_every.
    void progress_flag(std::optional<double>& seconds);

    void time_limit_flag(double& seconds);

    void threads_flag(std::optional<std::uint64_t>& threads);

    /// --backend, which takes effect before any action.
    void backend_flag();

    /// The same for a tool that also has the back end "cuda". Its work on the CPU then uses the fastest.
    void backend_flag(bool& cuda);

private:
    CLI::App* app_;
};

/// Thrown to end a tool with a status and no further message.
struct AlreadyReported {
    Fault fault;
};

/// The whole of a main. `declare` adds the tool's flags and actions. Returns the exit status, after printing
/// one line for any error.
int run_tool(int argc, char** argv, const std::string& name, const std::string& summary,
             const std::function<void(Command)>& declare);

}  // namespace lanewise::cli
