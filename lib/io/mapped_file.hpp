// A whole file in memory, of which only the pages that are touched are read.
#pragma once

#include "io/input_file.hpp"

namespace lanewise::io {

/// A file that cannot be mapped, such as a pipe, is read. If another process shortens a mapped file, touching
/// what was cut off raises SIGBUS.
class MappedFile {
public:
    /// The rest of the file. The other arguments are those of InputFile::read_all.
    MappedFile(InputFile& file, size_t limit, std::string_view what);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    [[nodiscard]] ByteView bytes() const { return mapping_.empty() ? ByteView(copy_) : mapping_; }

private:
    ByteSpan mapping_;
    SecretBytes copy_;
};

}  // namespace lanewise::io
