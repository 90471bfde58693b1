#include "io/output_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/xattr.h>

#include <atomic>
#include <cstdio>
#include <filesystem>

#include "io/hex.hpp"
#include "lanewise/random.hpp"

namespace lanewise::io {
namespace {

namespace fs = std::filesystem;

std::array<std::atomic<const char*>, 16> temporaries;

/// The end of a chain of symbolic links, which need not exist.
fs::path follow_links(fs::path path) {
    std::error_code error;
    for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

std::string directory_of(const fs::path& path) {
    return path.has_parent_path() ? path.parent_path().string() : ".";
}

std::string hidden_name_beside(const std::string& target) {
    std::array<uint8_t, 8> random{};
    system_random(random);
    return fmt::format("{}/.lanewise-{}.tmp", directory_of(target), to_hex(random));
}

/// Names such as /dev/stdout stand for an open file, which the shell may be appending to.
bool names_descriptor(std::string_view path) {
    return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
           path.starts_with("/proc/self/fd/");
}

/// Gives a file of mode 0600 the owner, mode and access list of the one that it replaces. Whatever cannot be
/// kept, nobody gains a right.
void inherit_access(int fd, const std::string& path, const struct stat& old) {
    constexpr const char* acl_name = "system.posix_acl_access";
    const bool same_group =
        fchown(fd, old.st_uid, old.st_gid) == 0 || fchown(fd, static_cast<uid_t>(-1), old.st_gid) == 0;
    Bytes acl(65536);
    const ssize_t size = getxattr(path.c_str(), acl_name, acl.data(), acl.size());
    const auto has_none = [] { return errno == ENODATA || errno == ENOTSUP; };
    if (size >= 0 || !has_none()) {
        // Setting the list sets the mode too.
        if (size >= 0 && same_group) {
            fsetxattr(fd, acl_name, acl.data(), static_cast<size_t>(size), 0);
        }
    } else if (fremovexattr(fd, acl_name) == 0 || has_none()) {  // The folder may have given it one.
        fchmod(fd, old.st_mode & (same_group ? 0777 : 0700));
    }
}

bool get_status(struct stat& status, const std::string& path, int standard_fd) {
    return (path == "-" ? fstat(standard_fd, &status) : stat(path.c_str(), &status)) == 0;
}

}  // namespace

SignalPause::SignalPause() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
}

SignalPause::~SignalPause() {
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

OutputFile::OutputFile(const std::string& path, OutputOptions options)
    : name_(path == "-" ? "standard output" : path), options_(options) {
    struct stat old {};
    const bool exists = get_status(old, path, STDOUT_FILENO);
    if (!exists && (errno != ENOENT || path.empty() || path.ends_with('/'))) {
        fail_system(name_, "create");
    }
    if (!is_replaced_whole(path)) {
        const int flags = O_WRONLY | O_CLOEXEC | O_NOCTTY | (S_ISREG(old.st_mode) ? O_APPEND : 0);
        fd_ = Descriptor(path == "-" ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                     : retry([&] { return open(path.c_str(), flags); }));
        if (!fd_) {
            fail_system(name_, "open");
        }
        if (options.secret && exists && S_ISREG(old.st_mode)) {
            fchmod(fd_.get(), old.st_mode & 0700);  // The shell has created it for us.
        }
        return;
    }
    if (exists && !options.replace) {
        fail_exists();
    }
    if (exists && !options.secret && access(path.c_str(), W_OK) != 0) {
        fail_system(name_, "replace");
    }
    target_ = follow_links(path);
    create_temporary(exists || options.secret ? 0600 : 0666);
    if (exists && !options.secret) {
        inherit_access(fd_.get(), path, old);
    }
}

OutputFile::~OutputFile() {
    if (!temporary_.empty()) {
        unlink(temporary_.c_str());
        forget_temporary();
    }
}

void OutputFile::create_temporary(mode_t mode) {
    if (options_.anonymous && access("/proc/self/fd", X_OK) == 0) {
        fd_ = Descriptor(open(directory_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
    }
    if (!fd_) {
        const SignalPause pause;
        const std::string name = hidden_name_beside(target_);
        fd_ = Descriptor(open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode));
        if (!fd_) {
            fail_system(name_, "create");
        }
        remember_temporary(name);
    }
}

void OutputFile::remember_temporary(const std::string& name) {
    temporary_ = name;
    for (auto& slot : temporaries) {
        if (const char* empty = nullptr; slot.compare_exchange_strong(empty, temporary_.c_str())) {
            return;
        }
    }
}

void OutputFile::forget_temporary() {
    for (auto& slot : temporaries) {
        const char* mine = temporary_.c_str();
        slot.compare_exchange_strong(mine, nullptr);
    }
    temporary_.clear();
}

Descriptor open_locked(const std::string& path) {
    Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (!file) {
        fail_system(path, "open");
    }
    if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        fail(Fault::bad_input, "{}: another run is writing it", path);
    }
    return file;
}

void write_at(const Descriptor& file, uint64_t offset, ByteView data, std::string_view name) {
    for (size_t done = 0; done < data.size();) {
        const ssize_t size = retry([&] {
            return pwrite(file.get(), &data[done], data.size() - done, static_cast<off_t>(offset + done));
        });
        if (size < 0) {
            fail_system(name, "write");
        }
        done += static_cast<size_t>(size);
    }
}

void write_fully(const Descriptor& file, ByteView data, std::string_view name) {
    while (!data.empty()) {
        const ssize_t size = retry([&] { return ::write(file.get(), data.data(), data.size()); });
        if (size >= 0) {
            data = data.subspan(static_cast<size_t>(size));
        } else if (pollfd wait = {file.get(), POLLOUT, 0};
                   errno != EAGAIN || retry([&] { return poll(&wait, 1, -1); }) < 0) {
            fail_system(name, "write");
        }
    }
}

void OutputFile::write(ByteView data) {
    flushed_ = false;
    write_fully(fd_, data, name_);
}

void OutputFile::flush() {
    if (target_.empty() || flushed_) {
        return;
    }
    // An old file is given up only for data that is on the disk. A new one need not wait for that, but
    // closing a copy of the descriptor makes a network file system report its errors.
    const bool durable = options_.secret || access(target_.c_str(), F_OK) == 0;
    if (durable ? fsync(fd_.get()) != 0 && errno != EINVAL : close(dup(fd_.get())) != 0) {
        fail_system(name_, "write");
    }
    flushed_ = true;
}

void OutputFile::commit() {
    if (target_.empty()) {
        return;
    }
    flush();
    const SignalPause pause;
    if (!temporary_.empty() || !link_anonymous()) {
        rename_temporary();
    }
    if (options_.secret) {
        // The name must last too. Not every folder can be opened or synced, and the file is in place anyway.
        fsync(Descriptor(open(directory_of(target_).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)).get());
    }
}

/// Gives the file its name and returns true, or, if that is taken, gives it a hidden one.
bool OutputFile::link_anonymous() {
    const std::string self = fmt::format("/proc/self/fd/{}", fd_.get());
    const auto link_as = [&](const std::string& name) {
        return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    };
    if (link_as(target_)) {
        return true;
    }
    const std::string name = hidden_name_beside(target_);
    if (!link_as(name)) {
        fail_system(name_, "create");
    }
    remember_temporary(name);
    return false;
}

void OutputFile::rename_temporary() {
    const char* const from = temporary_.c_str();
    if (options_.replace || renameat2(AT_FDCWD, from, AT_FDCWD, target_.c_str(), RENAME_NOREPLACE) != 0) {
        if (!options_.replace && access(target_.c_str(), F_OK) == 0) {
            fail_exists();
        }
        if (std::rename(from, target_.c_str()) != 0) {
            fail_system(name_, "replace");
        }
    }
    forget_temporary();
}

void OutputFile::fail_exists() const {
    fail(Fault::bad_input, "{}: the file exists; choose another name, or replace it with --force", name_);
}

void remove_temporaries() noexcept {
    for (const auto& slot : temporaries) {
        if (const char* name = slot; name != nullptr) {
            unlink(name);
        }
    }
}

bool is_replaced_whole(const std::string& path) {
    struct stat status {};
    return path != "-" && !names_descriptor(path) &&
           (stat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode));
}

bool overwrites(const std::string& output, const std::string& input) {
    struct stat out {};
    struct stat in {};
    const bool out_exists = get_status(out, output, STDOUT_FILENO);
    const bool in_exists = get_status(in, input, STDIN_FILENO);
    if (out_exists || in_exists) {
        return out_exists && in_exists && S_ISREG(in.st_mode) && out.st_dev == in.st_dev &&
               out.st_ino == in.st_ino;
    }
    std::error_code error;
    const auto full = [&](const std::string& path) {
        return fs::weakly_canonical(fs::absolute(follow_links(path), error), error);
    };
    return full(output) == full(input) && !error;
}

}  // namespace lanewise::io
