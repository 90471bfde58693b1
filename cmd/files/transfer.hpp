// What encrypting and decrypting share: one input, one output, and the flags for them.
#pragma once

#include "io/input_file.hpp"
#include "lanewise/age.hpp"
#include "support/command.hpp"
#include "support/output.hpp"

namespace lanewise::cli {

struct Transfer {
    using Work = std::function<age::Summary(Sink&, Source&, age::Options)>;

    std::string input = "-";
    std::string output = "-";
    std::optional<std::uint64_t> threads;
    bool force = false;
    bool quiet = false;
    bool verbose = false;
    std::string_view last_typed_line;  ///< If not empty, it ends input from a terminal.

    void declare(Command command);

    /// Throws if the output would destroy the input or a key file, or standard input is wanted twice.
    void check_paths(std::vector<std::string> key_files) const;

    /// Runs the work with progress, and commits the output if it succeeds. A terminal gets text only.
    void run(io::OutputFile& out, io::InputFile& in, const Work& work) const;
};

}  // namespace lanewise::cli
