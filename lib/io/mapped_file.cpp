#include "io/mapped_file.hpp"

#include <sys/mman.h>

namespace lanewise::io {

MappedFile::MappedFile(InputFile& file, size_t limit, std::string_view what) {
    const size_t size = file.size().value_or(0);
    if (size != 0 && size <= limit && lseek(file.descriptor(), 0, SEEK_CUR) == 0) {
        if (void* const pages = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor(), 0);
            pages != MAP_FAILED) {
            mapping_ = {static_cast<uint8_t*>(pages), size};
            return;
        }
    }
    copy_ = file.read_all(limit, what);
}

MappedFile::~MappedFile() {
    if (!mapping_.empty()) {
        munmap(mapping_.data(), mapping_.size());
    }
}

}  // namespace lanewise::io
