#include "support/command.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "lanewise/backend.hpp"
#include "support/completion.hpp"
#include "support/console.hpp"
#include "support/flag_words.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "support/process.hpp"
#include "support/values.hpp"

namespace lanewise::cli {
namespace {

/// CLI11 takes "[a,b]" for a list of two. A NUL at its end, which no argument can hold, keeps it whole.
std::string protect(const std::string& word) {
    return word.starts_with('[') && word.ends_with(']') ? word + '\0' : word;
}

std::string unprotect(const std::string& word) {
    return word.ends_with('\0') ? word.substr(0, word.size() - 1) : word;
}

/// A verb's flags may come before it, so this moves the verb to the front.
void put_verb_first(const CLI::App& app, std::vector<std::string>& words) {
    bool has_verbs_flag = false;
    size_t at = 0;
    while (at < words.size() && words[at].starts_with('-') && words[at] != "--") {
        const auto [names, waiting] = flags_in(app, words[at]);
        for (const std::string& name : names) {
            if (find_flag(app, name) == nullptr) {
                if (has_verbs_flag) {
                    fail(Fault::bad_input, "there is no flag {}; see {} --help", name, app.get_name());
                }
                return;
            }
            has_verbs_flag = has_verbs_flag || app.get_option_no_throw(name) == nullptr;
        }
        at += waiting != nullptr ? 2 : 1;
    }
    const std::vector<const CLI::App*> verbs = app.get_subcommands(nullptr);
    if (at < words.size() && std::ranges::count(verbs, words[at], &CLI::App::get_name) != 0) {
        std::rotate(words.begin(), words.begin() + at, words.begin() + at + 1);
    }
}

/// CLI11's complaint in our words. A misspelt flag is named first, since it explains what else is amiss.
std::string complaint(const CLI::App& app, const CLI::App& verb, const CLI::ParseError& error,
                      std::span<char* const> words) {
    const bool lacks_verb = needs_a_verb(&verb);
    const std::vector<std::string> extras = app.remaining(true);
    for (const std::string word : words) {
        if (word == "--") {
            break;
        }
        if (word.size() > 1 && word.starts_with('-') && std::ranges::count(extras, word) != 0) {
            const std::string name = flags_in(app, word).names[0];
            if (!lacks_verb || find_flag(verb, name) == nullptr) {
                return "there is no flag " + name;
            }
        }
    }
    std::string problem;
    if (lacks_verb) {
        for (const CLI::App* choice : verb.get_subcommands(nullptr)) {
            problem += (problem.empty() ? "it needs a verb: " : ", ") + choice->get_name();
        }
        return problem;
    }
    const auto operand = std::ranges::find_if(extras, [](const std::string& word) { return word != "--"; });
    if (operand != extras.end() && dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr) {
        return fmt::format("'{}' was not expected", unprotect(*operand));
    }
    problem = error.what();
    if (std::isupper(problem[1]) == 0) {  // Not the name of an operand.
        problem[0] = static_cast<char>(std::tolower(problem[0]));
    }
    return problem;
}

/// Prints the help or the version if one was asked for.
void parse(CLI::App& app, int argc, char** argv) {
    try {
        std::vector<std::string> words;
        std::transform(argv + 1, argv + argc, std::back_inserter(words), protect);
        put_verb_first(app, words);
        std::ranges::reverse(words);
        app.parse(words);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text, text);
        print(text.str());
    } catch (const CLI::ParseError& error) {
        const CLI::App* last = &app;
        std::string called = app.get_name();
        while (!last->get_subcommands().empty()) {
            last = last->get_subcommands()[0];
            called += " " + last->get_name();
        }
        fail(Fault::bad_input, "{}; see {} --help", complaint(app, *last, error, {argv + 1, argv + argc}),
             called);
    }
}

/// CLI11 lets a verb have all that the tool takes. If the tool also works alone, that would be ignored.
void refuse_what_only_the_tool_takes(const CLI::App& verb) {
    const CLI::App* const tool = verb.get_parent();
    if (tool == nullptr || needs_a_verb(tool)) {
        return;
    }
    for (const CLI::Option* const option : tool->get_options()) {
        const std::string name = option->get_name();
        if (option->count() != 0 && (option->get_positional() || verb.get_option_no_throw(name) == nullptr)) {
            fail(Fault::bad_input, "{}; see {} {} --help",
                 option->get_positional() ? fmt::format("'{}' was not expected", option->results()[0])
                                          : "there is no flag " + name,
                 tool->get_name(), verb.get_name());
        }
    }
}

/// An empty argument is usually an unset shell variable, and must not pass for an absent flag.
std::string refuse_empty(const std::string& value) {
    return value.empty() ? "the value is empty" : "";
}

/// A shell is offered `names`, and the back ends of this CPU.
void add_backend_flag(CLI::App& app, const std::function<void(const std::string&)>& choose,
                      std::string_view end_of_help, Names names) {
    for (const Backend backend : available_backends()) {
        names.push_back(to_string(backend));
    }
    const std::string help = fmt::format("One of {}{}", fmt::join(backend_names, ", "), end_of_help);
    Option(app.add_option_function<std::string>("--backend", choose, help)->type_name("NAME")).offers(names);
}

/// What `output_flags` declares. Only one verb runs.
struct {
    std::string path;
    bool force = false;
} printing;

void run_printing_to_file(const CLI::App& verb, const std::function<void()>& action) {
    for (const CLI::Option* option : verb.get_options()) {
        const std::string type = option->get_type_name();
        if ((type == "FILE" || type == "DIR") && !option->check_lname("output")) {
            const bool is_input = option->get_positional();
            const bool reads_stdin = is_input && option->count() == 0;
            refuse_overwriting(printing.path, reads_stdin ? std::vector<std::string>{"-"} : option->results(),
                               is_input ? "the input" : option->get_name());
        }
    }
    refuse_replacing_secret_key(printing.path, printing.force);
    print_to(printing.path);
    // "No" replaces an old answer even if nothing was printed. "Not yet" keeps what was found so far.
    const auto keep_result = [](Fault fault) {
        if (fault == Fault::rejected) {
            print("");
        }
        if (fault == Fault::rejected || fault == Fault::undecided) {
            commit_printed();
        }
    };
    try {
        action();
    } catch (const Error& error) {
        keep_result(error.fault());
        throw;
    } catch (const AlreadyReported& error) {
        keep_result(error.fault);
        throw;
    }
    commit_printed();
}

}  // namespace

Option Option::required() {
    return Option(option_->required());
}

Option Option::excludes(std::initializer_list<Option> others) {
    for (const Option other : others) {
        option_->excludes(other.option_);
    }
    return *this;
}

Option Option::needs(Option other) {
    return Option(option_->needs(other.option_));
}

Option Option::offers(Names values) {
    return offers_from([values = std::move(values)] { return values; });
}

Option Option::offers_from(std::function<Names()> list) {
    offered_values(*option_) = std::move(list);
    return *this;
}

Command Command::verb(const std::string& name, const std::string& summary) {
    app_->require_subcommand(1);
    return Command(app_->add_subcommand(name, summary)->fallthrough()->require_subcommand(0, 0));
}

void Command::allow_no_verb() {
    app_->require_subcommand(0, 1);
}

void Command::examples(const std::string& lines) {
    // Given as a function, the text is not inherited by the verbs.
    app_->footer([lines] { return "Examples:\n" + lines; });
}

void Command::action(std::function<void()> action) {
    app_->final_callback([app = app_, action = std::move(action)] {
        if (!app->get_subcommands().empty()) {
            return;
        }
        refuse_what_only_the_tool_takes(*app);
        (void)active_backend();  // Report a bad LANEWISE_BACKEND on its own, before any work.
        if (printing.path.empty()) {
            action();
        } else {
            run_printing_to_file(*app, action);
        }
    });
}

Option Command::flag(const std::string& names, bool& set, const std::string& help) {
    return Option(app_->add_flag(names, set, help)->disable_flag_override());
}

Option Command::text(const std::string& names, const std::string& value, std::string& text,
                     const std::string& help) {
    return Option(
        app_->add_option(names, text, help)->type_name(value)->transform(unprotect)->check(refuse_empty));
}

Option Command::list(const std::string& names, const std::string& value, std::vector<std::string>& list,
                     const std::string& help) {
    CLI::Option* const option =
        app_->add_option(names, list, help)->type_name(value)->transform(unprotect)->check(refuse_empty);
    return Option(option->allow_extra_args(!names.starts_with('-')));
}

std::optional<uint64_t> to_number(std::string_view text, int base) {
    uint64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    return error == std::errc() && stop == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

Option Command::number(const std::string& names, std::optional<std::uint64_t>& number, std::uint64_t least,
                       std::uint64_t most, const std::string& help) {
    const auto read = [=, &number](const std::string& text) {
        number = to_number(text, 10);
        if (!number || *number < least || *number > most) {
            fail(Fault::bad_input, "{} takes a whole number from {} to {}, not '{}'", names, least, most,
                 unprotect(text));
        }
    };
    return Option(app_->add_option_function<std::string>(names, read, help)->type_name("N"));
}

void Command::output_flags(std::string& path, bool& force) {
    text("-o,--output", "FILE", path, "Write to FILE");
    flag("--force", force, "Let -o replace a secret key");
}

void Command::output_flags() {
    output_flags(printing.path, printing.force);
}

void Command::progress_flag(std::optional<double>& seconds) {
    const auto read = [&seconds](const std::string& text) { seconds = parse_seconds(text, "--progress"); };
    app_->add_option_function<std::string>("--progress", read,
                                           "Write a line of progress so often, as for a log")
        ->type_name("SECONDS");
}

void Command::time_limit_flag(double& seconds) {
    const auto read = [&seconds](const std::string& text) { seconds = parse_seconds(text, "--time-limit"); };
    app_->add_option_function<std::string>("--time-limit", read, "Stop after so long")->type_name("SECONDS");
}

void Command::threads_flag(std::optional<std::uint64_t>& threads) {
    number("--threads", threads, 1, 4096, "Use at most N threads, and not one for each CPU");
}

void Command::backend_flag() {
    const auto choose = [](const std::string& name) { set_backend(parse_backend(name)); };
    add_backend_flag(*app_, choose, "; by default the fastest", {});
}

void Command::backend_flag(bool& cuda) {
    const auto choose = [&cuda](const std::string& name) {
        cuda = name == "cuda";
        set_backend(cuda ? available_backends().back() : parse_backend(name));
    };
    if (const char* name = std::getenv("LANEWISE_BACKEND");
        name != nullptr && name == std::string_view("cuda")) {
        choose(name);
    }
    add_backend_flag(*app_, choose, ", cuda; by default the CPU's fastest", {"cuda"});
}

int run_tool(int argc, char** argv, const std::string& name, const std::string& summary,
             const std::function<void(Command)>& declare) {
    try {
        prepare_process();
        set_tool_name(name);
        CLI::App app(summary, name);
        app.get_formatter()->column_width(34);
        app.set_help_flag("-h,--help", "Show this help");
        app.set_version_flag("--version", name + " (lanewise) " LANEWISE_VERSION, "Show the version");
        declare(Command(&app));
        if (argc > 1 && argv[1] == std::string_view("--complete")) {
            print(completions(app, std::vector<std::string>(argv + 2, argv + argc)));
        } else {
            parse(app, argc, argv);
        }
        return 0;
    } catch (const Error& error) {
        report(error.what());
        return static_cast<int>(error.fault());
    } catch (const AlreadyReported& error) {
        return static_cast<int>(error.fault);
    } catch (const std::bad_alloc&) {
        report_no_memory();
    } catch (const std::system_error& error) {
        report(error.code() == std::errc::resource_unavailable_try_again
                   ? "cannot start a thread; there is too little memory, or there are too many processes"
                   : error.what());
    } catch (const std::exception& error) {
        report(error.what());
    }
    return static_cast<int>(Fault::system);
}

}  // namespace lanewise::cli
