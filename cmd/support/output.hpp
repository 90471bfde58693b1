// The rules that a tool's output follows, on top of io::OutputFile.
#pragma once

#include <span>

#include "io/output_file.hpp"

namespace lanewise::cli {

/// Throws if writing to `output` would destroy one of the files that the tool reads. `what` says what they
/// are.
void refuse_overwriting(const std::string& output, std::span<const std::string> inputs,
                        std::string_view what);

/// The same for a tool that rewrites its input in another form. `force` lets it replace that, but never write
/// into it.
void refuse_overwriting_input(const std::string& output, const std::string& input, bool force);

[[nodiscard]] bool is_stdin(const std::string& path);

/// Throws if more than one of the paths is standard input.
void refuse_sharing_stdin(std::span<const std::string> inputs);

/// Throws, with a hint, if the file is a terminal.
void refuse_terminal(const io::OutputFile& file, std::string_view hint);

/// Commits all the files, unless one of them cannot be written.
void commit_together(std::initializer_list<io::OutputFile*> outputs);

/// Passes on UTF-8 text, and throws at anything else, which could upset or command a terminal.
class TextOnly : public Sink {
public:
    explicit TextOnly(Sink& out) : out_(out) {}

    void write(ByteView data) override;

private:
    Sink& out_;
    unsigned continuations_ = 0;
    std::uint8_t previous_ = 0;
};

}  // namespace lanewise::cli
