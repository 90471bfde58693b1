#include "analysis/wagner/list.hpp"

#include <fcntl.h>

#include <algorithm>

#include "io/input_file.hpp"
#include "io/output_file.hpp"

namespace lanewise::wagner {

List::List(const Level& level, size_t slots, std::string path, const std::vector<uint32_t>& counts)
    : capacity_(level.capacity),
      entry_bytes_(level.stored_bytes),
      region_bytes_(region_bytes(level, !path.empty())),
      offered_(slots),
      path_(std::move(path)),
      memory_(path_.empty() ? slots * region_bytes_ : 0) {
    std::ranges::copy(counts, offered_.begin());
    if (path_.empty()) {
        return;
    }
    const int fresh = counts.empty() ? O_CREAT | O_TRUNC : 0;
    file_ = io::Descriptor(open(path_.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | fresh, 0666));
    if (!file_) {
        io::fail_system(path_, "open");
    }
}

bool List::append(size_t slot, ByteView entries) {
    const size_t wanted = entries.size() / entry_bytes_;
    const size_t first = lesser(offered_[slot].fetch_add(wanted), capacity_);
    const size_t taken = lesser(wanted, capacity_ - first);
    entries = entries.first(taken * entry_bytes_);
    const size_t offset = slot * region_bytes_ + first * entry_bytes_;
    if (file_) {
        io::write_at(file_, offset, entries, path_);
    } else {
        std::ranges::copy(entries, memory_.data() + offset);
    }
    return taken == wanted;
}

size_t List::read(size_t slot, uint8_t* out) const {
    const size_t size = count(slot) * entry_bytes_;
    if (file_) {
        io::read_exactly(file_, slot * region_bytes_, {out, size}, path_);
    } else {
        std::copy_n(memory_.data() + slot * region_bytes_, size, out);
    }
    return count(slot);
}

std::vector<uint32_t> List::counts() const {
    std::vector<uint32_t> all;
    for (size_t slot = 0; slot < offered_.size(); ++slot) {
        all.push_back(static_cast<uint32_t>(count(slot)));
    }
    return all;
}

void List::sync() const {
    if (file_ && fdatasync(file_.get()) != 0) {
        io::fail_system(path_, "write");
    }
}

void List::release(size_t slots) const {
    if (file_) {
        // A file system without holes gets the room back when the file goes.
        (void)fallocate(file_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0,
                        static_cast<off_t>(slots * region_bytes_));
    }
}

}  // namespace lanewise::wagner
