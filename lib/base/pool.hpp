// Objects that are used again, with the memory that they hold.
#pragma once

#include <memory>
#include <vector>

#include "base/compiler.hpp"

namespace lanewise {

/// An object never moves, and is taken in the state in which it was given back.
template <class T>
class ObjectPool {
public:
    [[nodiscard]] uint32_t take() {
        if (free_.empty()) {
            all_.push_back(std::make_unique<T>());
            return static_cast<uint32_t>(all_.size() - 1);
        }
        const uint32_t index = free_.back();
        free_.pop_back();
        return index;
    }

    void give_back(uint32_t index) { free_.push_back(index); }

    [[nodiscard]] T& operator[](uint32_t index) { return *all_[index]; }

private:
    std::vector<std::unique_ptr<T>> all_;
    std::vector<uint32_t> free_;
};

}  // namespace lanewise
