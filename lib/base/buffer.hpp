// Working memory for public data.
#pragma once

#include <cstdlib>
#include <memory>

#include "base/compiler.hpp"

namespace lanewise {

/// Zeros at first, and aligned for any vector. A large one has huge pages, and costs only what is touched.
class Buffer {
public:
    explicit Buffer(size_t size = 0);

    [[nodiscard]] uint8_t* data() const { return data_; }
    [[nodiscard]] size_t size() const { return size_; }

private:
    struct Free {
        void operator()(void* block) const { std::free(block); }
    };

    std::unique_ptr<void, Free> block_;
    uint8_t* data_;
    size_t size_;
};

}  // namespace lanewise
