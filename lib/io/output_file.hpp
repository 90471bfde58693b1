// Output that appears whole or not at all.
#pragma once

#include <csignal>
#include <string>

#include "io/descriptor.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::io {

/// Holds this thread's signals off, so that none comes between steps that belong together.
class SignalPause {
public:
    SignalPause();
    SignalPause(const SignalPause&) = delete;
    SignalPause& operator=(const SignalPause&) = delete;
    ~SignalPause();

private:
    sigset_t before_{};
};

struct OutputOptions {
    bool secret = false;  ///< Readable by its owner only, and on the disk before it gets its name.
    bool replace = true;  ///< Whether an existing regular file may be replaced.

    /// Whether to try a file without a name. Tests turn it off to reach the fallback.
    bool anonymous = true;
};

/// Writes to a file that has no name until `commit`, so that not even SIGKILL leaves anything behind. Where
/// the file system has no such files it uses a hidden name, which the destructor or remove_temporaries
/// removes. A replaced file keeps its permissions, and a symbolic link is followed. Standard output ("-"),
/// devices and FIFOs are written directly.
class OutputFile : public Sink {
public:
    explicit OutputFile(const std::string& path, OutputOptions options = {});
    ~OutputFile() override;

    void write(ByteView data) override;

    /// Brings out the errors that writing has put off. Call it on each of several files before committing
    /// any.
    void flush();

    void commit();

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool is_terminal() const { return isatty(fd_.get()) != 0; }

    /// Whether nothing that is written can be found by any name before `commit`.
    [[nodiscard]] bool is_anonymous() const { return !target_.empty() && temporary_.empty(); }

private:
    void create_temporary(mode_t mode);
    void remember_temporary(const std::string& name);
    void forget_temporary();
    bool link_anonymous();
    void rename_temporary();
    [[noreturn]] void fail_exists() const;

    std::string name_;
    OutputOptions options_;
    Descriptor fd_;
    std::string target_;     // Empty if it is written directly.
    std::string temporary_;  // Empty while it has no name.
    bool flushed_ = false;
};

void write_fully(const Descriptor& file, ByteView data, std::string_view name);
void write_at(const Descriptor& file, uint64_t offset, ByteView data, std::string_view name);

/// Opens a file to append to, which it makes if need be. Throws Error if another process has it open so.
[[nodiscard]] Descriptor open_locked(const std::string& path);

/// Removes the named temporary file of every OutputFile. It is meant for a signal handler, and safe in one.
void remove_temporaries() noexcept;

/// Whether an OutputFile for `path` leaves what is there alone until it commits, and does not write directly.
[[nodiscard]] bool is_replaced_whole(const std::string& path);

/// Whether writing to `output` would overwrite the regular file `input`, by any name. Either may be "-".
[[nodiscard]] bool overwrites(const std::string& output, const std::string& input);

}  // namespace lanewise::io
