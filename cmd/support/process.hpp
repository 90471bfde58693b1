// Process-wide settings that every tool wants.
#pragma once

namespace lanewise::cli {

/// Turns core dumps off, keeps files from taking the place of a closed standard stream, and has fatal signals
/// remove temporary files and restore the terminal. Running out of memory where nothing can catch it, as
/// in GMP, ends the tool as any failure of the system does.
void prepare_process();

/// While it lives, SIGINT, SIGTERM and SIGHUP are only noted, so that work can be saved. A second SIGINT is
/// not.
class DeferredStop {
public:
    DeferredStop();
    DeferredStop(const DeferredStop&) = delete;
    DeferredStop& operator=(const DeferredStop&) = delete;
    ~DeferredStop();

    [[nodiscard]] static bool is_asked();

    /// Ends the process by that signal, if there was one.
    static void obey();
};

/// Turns a terminal's echo off for as long as it lives. One may exist at a time.
class EchoOff {
public:
    explicit EchoOff(int terminal);
    EchoOff(const EchoOff&) = delete;
    EchoOff& operator=(const EchoOff&) = delete;
    ~EchoOff();
};

}  // namespace lanewise::cli
