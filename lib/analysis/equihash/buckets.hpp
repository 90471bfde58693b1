// Lists in buckets that grow a page at a time, so that none overflows and none has room to spare.
//
// The page that was emptied last is filled first, while it is still in the cache. So a level of the search
// takes the place of the one before it.
#pragma once

#include <vector>

#include "base/bits.hpp"
#include "base/buffer.hpp"

namespace lanewise::equihash {

class Pages {
public:
    static constexpr size_t page_bytes = 4096;

    /// The caller never holds more. Those that it does not use cost no memory.
    explicit Pages(size_t most) : memory_((most + 1) * page_bytes) {}

    [[nodiscard]] uint8_t* take() {
        if (free_.empty()) {
            return memory_.data() + page_bytes * used_++;
        }
        uint8_t* const page = free_.back();
        free_.pop_back();
        return page;
    }

    void give(uint8_t* page) { free_.push_back(page); }

    void take_all_back() {
        free_.clear();
        used_ = 0;
    }

private:
    Buffer memory_;
    size_t used_ = 0;
    std::vector<uint8_t*> free_;
};

class Buckets {
public:
    /// So many bytes after an entry may be overwritten with it.
    static constexpr size_t slack = 64;

    [[nodiscard]] static constexpr size_t per_page(size_t entry_bytes) {
        return (Pages::page_bytes - slack) / entry_bytes;
    }

    struct Cursor {
        uint8_t* next = nullptr;
        uint8_t* end = nullptr;
    };

    /// The writer's view, which a loop can keep in registers.
    struct Appender {
        Buckets& buckets;
        Cursor* cursors = buckets.cursors_.data();
        size_t entry_bytes = buckets.entry_bytes_;

        /// The place for one more entry.
        [[nodiscard]] LANEWISE_INLINE uint8_t* add(size_t bucket) const {
            Cursor& cursor = cursors[bucket];
            if (cursor.next == cursor.end) [[unlikely]] {
                buckets.turn_page(bucket);
            }
            uint8_t* const place = cursor.next;
            cursor.next = place + entry_bytes;
            __builtin_prefetch(place + 64, 1);
            return place;
        }
    };

    Buckets(Pages& pages, size_t count, size_t entry_bytes)
        : pages_(&pages), entry_bytes_(entry_bytes), cursors_(count), lists_(count) {}

    [[nodiscard]] size_t size(size_t bucket) const {
        const Cursor& cursor = cursors_[bucket];
        return lists_[bucket].size() * per_page(entry_bytes_) -
               static_cast<size_t>(cursor.end - cursor.next) / entry_bytes_;
    }

    /// Calls visit(entries, count, next_page) for each page of a bucket, and gives the pages back.
    template <class Visit>
    void drain(size_t bucket, Visit visit) {
        const std::vector<uint8_t*>& list = lists_[bucket];
        for (size_t i = 0, left = size(bucket); i < list.size(); ++i) {
            const size_t count = lesser(left, per_page(entry_bytes_));
            visit(list[i], count, list[lesser(i + 1, list.size() - 1)]);
            left -= count;
            pages_->give(list[i]);
        }
        lists_[bucket].clear();
        cursors_[bucket] = {};
    }

private:
    LANEWISE_OUTLINED void turn_page(size_t bucket) {
        uint8_t* const page = lists_[bucket].emplace_back(pages_->take());
        cursors_[bucket] = {page, page + per_page(entry_bytes_) * entry_bytes_};
    }

    Pages* pages_;
    size_t entry_bytes_;
    std::vector<Cursor> cursors_;
    std::vector<std::vector<uint8_t*>> lists_;
};

}  // namespace lanewise::equihash
