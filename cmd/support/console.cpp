#include "support/console.hpp"

#include <cstdio>
#include <optional>
#include <utility>

#include "crypto/age/key_files.hpp"
#include "io/output_file.hpp"

namespace lanewise::cli {
namespace {

std::string tool_name;
std::optional<io::OutputFile> print_file;
bool has_printed = false;

/// The length of the secret key at the start of the text, or 0. The plugin's own name begins like one.
size_t secret_key_length(std::string_view text) {
    if (!age::looks_secret(text)) {
        return 0;
    }
    // A key that was copied from paper may have spaces and line ends in it.
    const std::string_view key = text.substr(0, text.find_first_of(":;'"));
    return key.substr(0, 24).find("-1") == std::string_view::npos ? 0 : key.size();
}

}  // namespace

void set_tool_name(const std::string& name) {
    tool_name = name;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const auto c = static_cast<unsigned char>(text[0]);
        const size_t secret = secret_key_length(text);
        const bool c1_control = c == 0xc2 && text.size() > 1 && static_cast<unsigned char>(text[1]) < 0xa0;
        if (secret != 0) {
            safe += "(a secret key)";
        } else if (c < ' ' || c == 0x7f || c1_control) {
            safe += fmt::format("\\x{:02x}", c1_control ? static_cast<unsigned char>(text[1]) : c);
        } else {
            safe += text[0];
        }
        text.remove_prefix(secret != 0 ? secret : c1_control ? 2 : 1);
    }
    return safe;
}

void report(std::string_view message) {
    (void)std::fputs(fmt::format("{}: {}\n", tool_name, printable(message)).c_str(), stderr);
}

void report_no_memory() {
    (void)std::fprintf(stderr, "%s: out of memory\n", tool_name.c_str());
}

void print(std::string_view text) {
    if (!print_file) {
        print_file.emplace("-");
    }
    print_file->write(as_bytes(text));
    has_printed = true;
}

void print_to(const std::string& path) {
    print_file.emplace(path);
}

void commit_printed() {
    if (std::exchange(has_printed, false)) {
        print_file->commit();
    }
}

}  // namespace lanewise::cli
