// Reading a file while another process writes it.
#pragma once

#include <atomic>
#include <functional>

#include "io/input_file.hpp"

namespace lanewise::io {

/// Whether that process has ended, though its parent may not have noticed yet.
[[nodiscard]] bool has_ended(pid_t process);

[[nodiscard]] bool exists(const std::string& path);

/// It waits for the file to appear, and then for more of it, until `complete` says that no more will be
/// written.
class GrowingFile : public Source {
public:
    GrowingFile(std::string path, uint64_t offset, std::function<bool()> complete)
        : path_(std::move(path)), offset_(offset), complete_(std::move(complete)) {}

    size_t read(ByteSpan out) override;
    void cancel() noexcept override { cancelled_ = true; }

private:
    void open();

    std::string path_;
    uint64_t offset_;
    std::function<bool()> complete_;
    std::optional<InputFile> file_;
    std::atomic<bool> cancelled_ = false;
};

}  // namespace lanewise::io
