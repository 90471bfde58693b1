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

void refuse_overwriting_input(const std::string& output, const std::string& input, bool force) {
    if (!force || !io::is_replaced_whole(output)) {
        refuse_overwriting(output, {&input, 1}, "the input");
    }
}

bool is_stdin(const std::string& path) {
    return path == "-" || path == "/dev/stdin" || path == "/dev/fd/0" || path == "/proc/self/fd/0";
}

void refuse_sharing_stdin(std::span<const std::string> inputs) {
    if (std::ranges::count_if(inputs, is_stdin) > 1) {
        fail(Fault::bad_input, "standard input can serve for one file only; name the others");
    }
}

void refuse_terminal(const io::OutputFile& file, std::string_view hint) {
    if (file.is_terminal()) {
        fail(Fault::bad_input, "binary data is not written to a terminal; {}", hint);
    }
}

void commit_together(std::initializer_list<io::OutputFile*> outputs) {
    for (io::OutputFile* file : outputs) {
        file->flush();
    }
    const io::SignalPause pause;
    for (io::OutputFile* file : outputs) {
        file->commit();
    }
}

void TextOnly::write(ByteView data) {
    for (const std::uint8_t c : data) {
        const auto ones = static_cast<unsigned>(std::countl_one(c));
        // Bytes 0xc0 and 0xc1, and these pairs, begin a control character or a longer spelling of one.
        const bool disguised = (c & 0xfe) == 0xc0 || ((previous_ == 0xc2 || previous_ == 0xe0) && c < 0xa0) ||
                               (previous_ == 0xf0 && c < 0x90);
        const bool control = (c < ' ' && (c < '\t' || c > '\r')) || c == 0x7f;
        if (control || disguised || c > 0xf4 || (ones == 1) != (continuations_ != 0)) {
            fail(Fault::bad_input,
                 "the plaintext is not plain UTF-8, so it is not written to a terminal; use -o FILE");
        }
        continuations_ = ones == 1 ? continuations_ - 1 : std::max(ones, 1U) - 1;
        previous_ = c;
    }
    out_.write(data);
}

}  // namespace lanewise::cli
