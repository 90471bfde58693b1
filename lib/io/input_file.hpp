// Reading files and standard input.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "io/descriptor.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::io {

/// Throws Error if the file ends before `out` is full.
void read_exactly(const Descriptor& file, uint64_t offset, ByteSpan out, std::string_view name);

class InputFile : public Source {
public:
    /// "-" is standard input.
    explicit InputFile(const std::string& path);

    size_t read(ByteSpan out) override;
    void cancel() noexcept override;

    /// The rest of the file. More than `limit` bytes is an error, which says that it is too large for `what`.
    /// The result begins with `room` more bytes, which are zero.
    [[nodiscard]] SecretBytes read_all(size_t limit, std::string_view what, size_t room = 0);

    /// Returns false if `read` would still have to wait after that long.
    [[nodiscard]] bool wait(int milliseconds);

    /// Goes to that many bytes after where a regular file was when it was opened.
    void seek(uint64_t offset);

    /// Reads from such a place, and does not go there. Any thread may call it.
    void read_at(uint64_t offset, ByteSpan out) const { read_exactly(fd_, start_ + offset, out, name_); }

    /// The name for messages.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// The bytes that were left to read when it was opened, if it is a regular file.
    [[nodiscard]] std::optional<uint64_t> size() const { return size_; }

    [[nodiscard]] int descriptor() const { return fd_.get(); }
    [[nodiscard]] bool is_terminal() const { return isatty(fd_.get()) != 0; }

private:
    std::string name_;
    Descriptor fd_;
    Descriptor cancelled_;  // An event, for all but regular files, which never keep a reader waiting.
    std::optional<uint64_t> size_;
    off_t start_ = 0;
};

/// Reads until `out` is full or the source ends, and returns the number of bytes.
[[nodiscard]] size_t read_fully(Source& source, ByteSpan out);

/// Passes on all that is left of the source, piece by piece.
void drain(Source& source, const std::function<void(ByteView)>& take);

}  // namespace lanewise::io
