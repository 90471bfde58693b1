#include "io/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>

#include "base/scratch.hpp"

namespace lanewise::io {

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      fd_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                      : retry([&] { return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY); })) {
    struct stat status {};
    if (!fd_ || fstat(fd_.get(), &status) != 0) {
        fail_system(name_, "open");
    }
    if (S_ISDIR(status.st_mode)) {
        fail_system(name_, "read", EISDIR);
    }
    if (S_ISREG(status.st_mode)) {
        start_ = lseek(fd_.get(), 0, SEEK_CUR);
        size_ = std::max<off_t>(0, status.st_size - start_);
        return;
    }
    cancelled_ = Descriptor(eventfd(0, EFD_CLOEXEC));
    if (!cancelled_) {
        fail_system(name_, "open");
    }
    // A larger pipe means fewer switches between the two processes. It does not matter if this fails.
    fcntl(fd_.get(), F_SETPIPE_SZ, 1 << 20);
}

bool InputFile::wait(int milliseconds) {
    if (!cancelled_) {
        return true;
    }
    std::array<pollfd, 2> waits = {{{fd_.get(), POLLIN, 0}, {cancelled_.get(), POLLIN, 0}}};
    if (retry([&] { return poll(waits.data(), waits.size(), milliseconds); }) < 0) {
        fail_system(name_, "read");
    }
    if (waits[1].revents != 0) {
        fail_system(name_, "read", ECANCELED);
    }
    return waits[0].revents != 0;
}

size_t InputFile::read(ByteSpan out) {
    for (;;) {
        (void)wait(-1);
        const ssize_t size = retry([&] { return ::read(fd_.get(), out.data(), out.size()); });
        if (size >= 0) {
            return static_cast<size_t>(size);
        }
        if (errno != EAGAIN) {
            fail_system(name_, "read");
        }
    }
}

void InputFile::cancel() noexcept {
    if (cancelled_) {
        eventfd_write(cancelled_.get(), 1);
    }
}

SecretBytes InputFile::read_all(size_t limit, std::string_view what, size_t room) {
    SecretBytes bytes;
    size_t filled = 0;
    for (size_t guess = size_.value_or(4095) + 1; size_.value_or(0) <= limit && filled <= limit; guess *= 2) {
        bytes.resize(room + std::min(guess, limit + 1));
        filled += read_fully(*this, ByteSpan(bytes).subspan(room + filled));
        if (room + filled < bytes.size()) {
            bytes.resize(room + filled);
            return bytes;
        }
    }
    fail(Fault::bad_input, "{}: too large for {}: over {} bytes", name_, what, limit);
}

void InputFile::seek(uint64_t offset) {
    if (lseek(fd_.get(), start_ + static_cast<off_t>(offset), SEEK_SET) < 0) {
        fail_system(name_, "read again");
    }
}

void read_exactly(const Descriptor& file, uint64_t offset, ByteSpan out, std::string_view name) {
    while (!out.empty()) {
        const ssize_t size =
            retry([&] { return pread(file.get(), out.data(), out.size(), static_cast<off_t>(offset)); });
        if (size < 0) {
            fail_system(name, "read");
        }
        if (size == 0) {
            fail(Fault::system, "{}: it became shorter while it was read", name);
        }
        out = out.subspan(static_cast<size_t>(size));
        offset += static_cast<uint64_t>(size);
    }
}

size_t read_fully(Source& source, ByteSpan out) {
    size_t filled = 0;
    while (filled < out.size()) {
        const size_t size = source.read(out.subspan(filled));
        if (size == 0) {
            break;
        }
        filled += size;
    }
    return filled;
}

void drain(Source& source, const std::function<void(ByteView)>& take) {
    const Scratch buffer(size_t{64} << 10);
    while (const size_t size = source.read(buffer.span())) {
        take(buffer.span().first(size));
    }
}

}  // namespace lanewise::io
