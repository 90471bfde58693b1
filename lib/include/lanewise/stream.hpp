// Where streams of bytes come from and go to. The library calls each from one thread at a time.
#pragma once

#include <algorithm>

#include "lanewise/bytes.hpp"

namespace lanewise {

class Source {
public:
    Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    /// Waits for at least one byte, and returns how many it wrote to `out`, which is not empty. 0 is the end.
    [[nodiscard]] virtual std::size_t read(ByteSpan out) = 0;

    /// Asks a `read` that waits in another thread, and every later one, to give up. No more is wanted.
    virtual void cancel() noexcept {}
};

class Sink {
public:
    Sink() = default;
    Sink(const Sink&) = delete;
    Sink& operator=(const Sink&) = delete;
    virtual ~Sink() = default;

    /// Takes all of `data`, or throws.
    virtual void write(ByteView data) = 0;
};

/// Reads bytes that the caller keeps alive.
class MemorySource : public Source {
public:
    explicit MemorySource(ByteView data) : rest_(data) {}

    std::size_t read(ByteSpan out) override {
        const std::size_t size = std::min(out.size(), rest_.size());
        std::copy_n(rest_.begin(), size, out.begin());
        rest_ = rest_.subspan(size);
        return size;
    }

private:
    ByteView rest_;
};

class MemorySink : public Sink {
public:
    void write(ByteView data) override { bytes_.insert(bytes_.end(), data.begin(), data.end()); }

    [[nodiscard]] const SecretBytes& bytes() const { return bytes_; }

private:
    SecretBytes bytes_;
};

}  // namespace lanewise
