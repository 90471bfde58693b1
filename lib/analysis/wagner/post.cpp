#include "analysis/wagner/post.hpp"

#include "base/append.hpp"

namespace lanewise::wagner {

void Post::send(size_t part, ByteView entries) {
    const size_t rank = part % team_.size();
    if (rank == team_.rank()) {
        keep(part, entries);
        return;
    }
    const std::scoped_lock lock(mutex_);
    append(outboxes_[rank], bytes_of_word(part << 32 | entries.size()));
    outboxes_[rank].insert(outboxes_[rank].end(), entries.begin(), entries.end());
}

void Post::exchange() {
    if (team_.size() == 1) {
        return;
    }
    for (const Bytes& inbox : team_.exchange(std::vector<ByteView>(outboxes_.begin(), outboxes_.end()))) {
        for (ByteView rest = inbox; !rest.empty();) {
            const auto head = load<uint64_t>(rest.data());
            const ByteView entries = rest.subspan(8, static_cast<uint32_t>(head));
            keep(head >> 32, entries);
            rest = rest.subspan(8 + entries.size());
        }
    }
    for (Bytes& outbox : outboxes_) {
        outbox.clear();
    }
}

void Post::keep(size_t part, ByteView entries) {
    store_.await_room();
    if (!list_.append(part / team_.size(), entries)) {
        store_.note_dropping();
    }
}

}  // namespace lanewise::wagner
