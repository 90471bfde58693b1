// An input file that shows its progress.
#pragma once

#include "io/input_file.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {

class MeteredSource : public Source {
public:
    MeteredSource(io::InputFile& in, bool quiet) : in_(in), progress_(Progress::bytes, in.size(), quiet) {}

    size_t read(ByteSpan out) override {
        const size_t size = in_.read(out);
        count(size);
        return size;
    }

    void cancel() noexcept override { in_.cancel(); }

    /// For bytes that were read in another way. Whole megabytes are reported, so that the clock does not run
    /// while a passphrase is typed.
    void count(size_t size) {
        unreported_ += size;
        if (unreported_ >= size_t{1} << 20) {
            progress_.advance(std::exchange(unreported_, 0));
        }
    }

private:
    io::InputFile& in_;
    Progress progress_;
    size_t unreported_ = 0;
};

}  // namespace lanewise::cli
