// What a tool says.
#pragma once

#include <string>
#include <string_view>

namespace lanewise::cli {

void set_tool_name(const std::string& name);

/// Text from outside made safe for one line of a terminal: control characters are escaped, and anything that
/// looks like a secret key is left out.
[[nodiscard]] std::string printable(std::string_view text);

/// Writes "tool: message" as one line to standard error.
void report(std::string_view message);

/// The same for "out of memory", without asking for any.
void report_no_memory();

/// Writes to standard output, or throws.
void print(std::string_view text);

/// From now on, `print` writes to that file. It appears with `commit_printed`, if anything was printed, and
/// then takes no more.
void print_to(const std::string& path);
void commit_printed();

}  // namespace lanewise::cli
