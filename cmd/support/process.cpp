#include "support/process.hpp"

#include <fcntl.h>
#include <gmp.h>
#include <sys/resource.h>
#include <termios.h>

#include <atomic>
#include <csignal>
#include <exception>

#include "io/output_file.hpp"
#include "support/console.hpp"

namespace lanewise::cli {
namespace {

std::atomic<int> silenced_terminal = -1;
std::atomic<int> deferred_signal = 0;
termios terminal_before;
termios terminal_silent;

/// In the background the terminal is someone else's.
void set_terminal(const termios& settings) {
    if (const int terminal = silenced_terminal; terminal >= 0 && tcgetpgrp(terminal) == getpgrp()) {
        tcsetattr(terminal, TCSANOW, &settings);
    }
}

void clean_up() {
    io::remove_temporaries();
    set_terminal(terminal_before);
}

/// The handler runs once, so the signal that it raises again ends the process.
extern "C" void clean_up_and_die(int signal) {
    clean_up();
    (void)raise(signal);
}

/// A launcher may pass one signal on more than once, so only an impatient user's second ends the process.
extern "C" void defer(int signal) {
    if (deferred_signal.exchange(signal) == SIGINT && signal == SIGINT) {
        (void)std::signal(signal, SIG_DFL);
        clean_up_and_die(signal);
    }
}

/// A shell turns echo back on while we are stopped.
extern "C" void resume(int /*signal*/) {
    const int error = errno;
    set_terminal(terminal_silent);
    errno = error;
}

[[noreturn]] void die_of_no_memory() {
    static std::atomic_flag is_dying;
    while (is_dying.test_and_set()) {
        pause();  // Another thread says it.
    }
    clean_up();
    report_no_memory();
    _exit(static_cast<int>(Fault::system));
}

void* allocated(void* memory) {
    if (memory == nullptr) {
        die_of_no_memory();
    }
    return memory;
}

bool is_out_of_memory() {
    try {
        if (const std::exception_ptr error = std::current_exception()) {
            std::rethrow_exception(error);
        }
        return false;
    } catch (const std::bad_alloc&) {
        return true;
    } catch (...) {
        return false;
    }
}

void never_abort_for_memory() {
    mp_set_memory_functions([](size_t size) { return allocated(std::malloc(size)); },
                            [](void* old, size_t, size_t size) { return allocated(std::realloc(old, size)); },
                            nullptr);
    static const std::terminate_handler usual = std::set_terminate([] {
        if (is_out_of_memory()) {
            die_of_no_memory();
        }
        usual();
    });
}

void handle(int signal, void (*handler)(int), unsigned flags) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) {  // As under nohup.
        action.sa_handler = handler;
        action.sa_flags = static_cast<int>(flags);
        sigfillset(&action.sa_mask);
        sigaction(signal, &action, nullptr);
    }
}

}  // namespace

void prepare_process() {
    const rlimit none = {0, 0};
    setrlimit(RLIMIT_CORE, &none);
    never_abort_for_memory();
    for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // Opened the wrong way round, the stand-in fails as the closed stream would.
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0) {
            io::fail_system("/dev/null", "open");
        }
    }
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU}) {
        handle(signal, clean_up_and_die, SA_RESETHAND);
    }
    handle(SIGCONT, resume, SA_RESTART);
    handle(SIGXFSZ, SIG_IGN, 0);  // A limit on file size then fails like a full disk.
}

DeferredStop::DeferredStop() {
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
        handle(signal, defer, SA_RESTART);
    }
}

DeferredStop::~DeferredStop() {
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
        handle(signal, clean_up_and_die, SA_RESETHAND);
    }
}

bool DeferredStop::is_asked() {
    return deferred_signal != 0;
}

void DeferredStop::obey() {
    if (is_asked()) {
        (void)raise(deferred_signal);
    }
}

EchoOff::EchoOff(int terminal) {
    // A job in the background stops at tcdrain, and so does not copy the modes of the shell's line editor.
    if (io::retry([&] { return tcdrain(terminal); }) != 0 || tcgetattr(terminal, &terminal_before) != 0) {
        io::fail_system("terminal", "turn echo off");
    }
    terminal_silent = terminal_before;
    terminal_silent.c_lflag = (terminal_silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL | ICANON | ISIG;
    terminal_silent.c_iflag |= ICRNL;
    silenced_terminal = terminal;
    set_terminal(terminal_silent);
}

EchoOff::~EchoOff() {
    set_terminal(terminal_before);
    silenced_terminal = -1;
}

}  // namespace lanewise::cli
