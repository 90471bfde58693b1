#include "io/spool.hpp"

#include <fcntl.h>

#include "io/input_file.hpp"
#include "io/output_file.hpp"

namespace lanewise::io {

void Spool::write(ByteView data) {
    if (!file_ && memory_.size() + data.size() <= memory_bytes) {
        memory_.reserve(memory_bytes);
        memory_.insert(memory_.end(), data.begin(), data.end());
        return;
    }
    if (!file_) {
        const char* const chosen = std::getenv("TMPDIR");
        const std::string folder = chosen == nullptr || *chosen == '\0' ? "/tmp" : chosen;
        std::string path = folder + "/.lanewise-XXXXXX";
        name_ = "a temporary file in " + folder;
        const SignalPause pause;
        file_ = Descriptor(mkostemp(path.data(), O_CLOEXEC));
        if (!file_) {
            fail_system(name_, "create");
        }
        unlink(path.c_str());
    }
    write_fully(file_, std::exchange(memory_, {}), name_);
    write_fully(file_, data, name_);
}

void Spool::read_at(uint64_t offset, ByteSpan out) const {
    if (file_) {
        read_exactly(file_, offset, out, name_);
    } else {
        std::ranges::copy(ByteView(memory_).subspan(offset, out.size()), out.begin());
    }
}

}  // namespace lanewise::io
