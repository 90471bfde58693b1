#include "analysis/wagner/list.hpp"

#include <fcntl.h>

#include <algorithm>

#include "base/fail.hpp"
#include "io/input_file.hpp"
#include "io/output_file.hpp"

namespace lanewise::wagner {
namespace {

/// What some bytes at an offset add to the sum of a part.
uint32_t sum_of(ByteView bytes, size_t offset) {
    const size_t head = lesser((0 - offset) % 4, bytes.size());
    uint32_t sum = load_at_most<uint32_t>(bytes.data(), head) << offset % 4 * 8;
    const size_t words = (bytes.size() - head) / 4;
    for (size_t i = 0; i < words; ++i) {
        sum += load<uint32_t>(bytes.data() + head + 4 * i);
    }
    return sum + load_at_most<uint32_t>(bytes.data() + head + 4 * words, (bytes.size() - head) % 4);
}

}  // namespace

List::List(const Level& level, size_t slots, std::string path, const std::vector<Tally>& tallies)
    : capacity_(level.capacity),
      entry_bytes_(level.stored_bytes),
      region_bytes_(region_bytes(level, !path.empty())),
      offered_(slots),
      sums_(slots),
      path_(std::move(path)),
      memory_(path_.empty() ? slots * region_bytes_ : 0) {
    if (path_.empty()) {
        return;
    }
    const int fresh = tallies.empty() ? O_CREAT | O_TRUNC : 0;
    file_ = io::Descriptor(open(path_.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | fresh, 0666));
    if (!file_) {
        io::fail_system(path_, "open");
    }
    const auto size = static_cast<size_t>(lseek(file_.get(), 0, SEEK_END));
    for (size_t slot = 0; slot < tallies.size(); ++slot) {
        offered_[slot] = tallies[slot].count;
        sums_[slot] = tallies[slot].sum;
        if (count(slot) != 0 && size < slot * region_bytes_ + count(slot) * entry_bytes_) {
            fail_damaged();
        }
    }
}

void List::fail_damaged() const {
    fail(Fault::bad_input, "{}: it is damaged or cut short; remove its folder to begin anew", path_);
}

bool List::append(size_t slot, ByteView entries) {
    const size_t wanted = entries.size() / entry_bytes_;
    const size_t first = lesser(offered_[slot].fetch_add(wanted), capacity_);
    const size_t taken = lesser(wanted, capacity_ - first);
    entries = entries.first(taken * entry_bytes_);
    const size_t offset = slot * region_bytes_ + first * entry_bytes_;
    if (file_) {
        sums_[slot] += sum_of(entries, offset);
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
        if (sum_of({out, size}, 0) != sums_[slot]) {
            fail_damaged();
        }
    } else {
        std::copy_n(memory_.data() + slot * region_bytes_, size, out);
    }
    return count(slot);
}

std::vector<Tally> List::tallies() const {
    std::vector<Tally> all;
    all.reserve(offered_.size());
    for (size_t slot = 0; slot < offered_.size(); ++slot) {
        all.push_back({static_cast<uint32_t>(count(slot)), sums_[slot]});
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
