// Getting new entries to the ranks that hold their parts.
#pragma once

#include <mutex>

#include "analysis/wagner/store.hpp"

namespace lanewise::wagner {

class Post {
public:
    Post(Store& store, Node node, Team& team)
        : store_(store), list_(store.list(node)), team_(team), outboxes_(team.size()) {}

    /// Any thread may call it. This rank's entries are stored at once.
    void send(size_t part, ByteView entries);

    /// All ranks call it together.
    void exchange();

private:
    void keep(size_t part, ByteView entries);

    Store& store_;
    List& list_;
    Team& team_;
    std::mutex mutex_;
    std::vector<Bytes> outboxes_;  ///< A part, a size and so many bytes, again and again.
};

}  // namespace lanewise::wagner
