#include "support/output.hpp"

#include <bit>

namespace lanewise::cli {

void refuse_overwriting(const std::string& output, std::span<const std::string> inputs,
                        std::string_view what) {
    for (const std::string& input : inputs) {
        if (io::overwrites(output, input)) {
            fail(Fault::bad_input, "{}: it is also {}; write to another file",
                 output == "-" ? "standard output" : output, what);
        }
    }
}

void refuse_sharing_stdin(std::span<const std::string> inputs) {
    if (std::ranges::count(inputs, "-") > 1) {
        fail(Fault::bad_input, "standard input can serve for one file only; name the others");
    }
}

void refuse_terminal(const io::OutputFile& file, std::string_view hint) {
    if (file.is_terminal()) {
        fail(Fault::bad_input, "binary data is not written to a terminal; {}", hint);
    }
}

void commit_together(std::initializer_list<io::OutputFile*> files) {
    for (io::OutputFile* file : files) {
        file->flush();
    }
    const io::SignalPause pause;
    for (io::OutputFile* file : files) {
        file->commit();
    }
}

void TextOnly::write(ByteView data) {
    for (const std::uint8_t c : data) {
        const auto ones = static_cast<unsigned>(std::countl_one(c));
        const bool control =
            (c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0x7f || (previous_ == 0xc2 && c < 0xa0);
        if (control || ones > 4 || (ones == 1) != (continuations_ != 0)) {
            fail(Fault::bad_input,
                 "the plaintext is binary, which is not written to a terminal; use -o FILE");
        }
        continuations_ = ones == 1 ? continuations_ - 1 : std::max(ones, 1U) - 1;
        previous_ = c;
    }
    out_.write(data);
}

}  // namespace lanewise::cli
