// Owning file descriptors, and reporting system calls that fail.
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/fail.hpp"

namespace lanewise::io {

class Descriptor {
public:
    explicit Descriptor(int fd = -1) : fd_(fd) {}
    Descriptor(Descriptor&& other) noexcept : fd_(other.release()) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(fd_, other.fd_);
        return *this;
    }
    ~Descriptor() {
        if (fd_ >= 0) {
            close(fd_);
        }
    }

    [[nodiscard]] int get() const { return fd_; }
    [[nodiscard]] int release() { return std::exchange(fd_, -1); }
    explicit operator bool() const { return fd_ >= 0; }

private:
    int fd_;
};

/// Throws "name: cannot action: reason".
[[noreturn]] inline void fail_system(std::string_view name, std::string_view action, int error = errno) {
    std::string reason = std::generic_category().message(error);
    reason[0] = static_cast<char>(std::tolower(reason[0]));
    fail(Fault::system, "{}: cannot {}: {}", name, action, reason);
}

/// Repeats a system call that a signal has interrupted.
template <class Call>
auto retry(Call call) {
    for (;;) {
        if (const auto result = call(); result >= 0 || errno != EINTR) {
            return result;
        }
    }
}

}  // namespace lanewise::io
