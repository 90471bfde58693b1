#include "ot/channel.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <csignal>

#include "base/stopwatch.hpp"

namespace lanewise::transfer {

using Clock = std::chrono::steady_clock;

Deadline::Deadline(double seconds) {
    if (seconds != 0) {
        end_ = Clock::now() +
               std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
    }
}

bool Deadline::has_passed() const {
    return end_ && Clock::now() >= *end_;
}

bool Deadline::wait(const io::Descriptor& file, short events) const {
    pollfd wanted = {file.get(), events, 0};
    do {
        const auto left =
            end_ ? std::chrono::ceil<std::chrono::milliseconds>(*end_ - Clock::now()).count() : INT32_MAX;
        const int ready = poll(&wanted, 1, static_cast<int>(std::clamp<int64_t>(left, 0, INT32_MAX)));
        if (ready > 0) {
            return true;
        }
        if (ready < 0 && errno != EINTR) {
            io::fail_system("the connection", "wait");
        }
    } while (!has_passed());
    return false;
}

/// O_NONBLOCK would reach every process that shares the stream, so a pipe is opened anew. If that fails it
/// stays blocking, and is given only the PIPE_BUF bytes that a ready pipe takes at once.
void Channel::speed_up_pipe() {
    if (fcntl(out_.get(), F_GETPIPE_SZ) < 0) {
        return;
    }
    fcntl(out_.get(), F_SETPIPE_SZ, 1 << 20);
    const std::string path = fmt::format("/proc/self/fd/{}", out_.get());
    if (io::Descriptor own(open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC)); own) {
        out_ = std::move(own);
        largest_write_ = SIZE_MAX;
    }
}

Channel::Channel(io::Descriptor in, io::Descriptor out, std::string_view peer, double timeout)
    : in_(std::move(in)), out_(std::move(out)), peer_(peer), timeout_(timeout) {
    (void)std::signal(SIGPIPE, SIG_IGN);  // A peer that hangs up gets a message.
    speed_up_pipe();
}

/// Another process may hold the same socket, and so closing it is not enough.
Channel::~Channel() {
    shutdown(out_.get(), SHUT_WR);
}

std::pair<io::Descriptor, io::Descriptor> Channel::take_standard_streams() {
    const io::Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
    const auto take = [&](int standard) {
        io::Descriptor taken(fcntl(standard, F_DUPFD_CLOEXEC, 0));
        if (!taken || dup2(nothing.get(), standard) < 0) {
            io::fail_system("a standard stream", "use");
        }
        return taken;
    };
    return {take(STDIN_FILENO), take(STDOUT_FILENO)};
}

void Channel::wait(const io::Descriptor& file, short events) {
    const Charge charge(&waited_);
    if (!Deadline(timeout_ == 0 ? 0 : std::max(timeout_ - waited_, 1e-9)).wait(file, events)) {
        fail(Fault::system, "timed out: {} has stalled, or moves less than 64 KiB in {:.3g} s; see --timeout",
             peer_, timeout_);
    }
}

template <class Step>
void Channel::move(const io::Descriptor& file, short events, size_t size, Step step) {
    for (size_t done = 0; done < size;) {
        if (std::exchange(direction_, events) != events || moved_ >= size_t{64} << 10) {
            moved_ = 0;
            waited_ = 0;
        }
        wait(file, events);
        const ssize_t moved = io::retry([&] { return step(done); });
        if (moved > 0) {
            done += static_cast<size_t>(moved);
            moved_ += static_cast<size_t>(moved);
        } else if (moved == 0 || errno == EPIPE || errno == ECONNRESET) {
            fail(Fault::system, "{} hung up before the end", peer_);
        } else if (errno != EAGAIN) {
            io::fail_system(peer_, events == POLLIN ? "read" : "write");
        }
    }
    if (progress_) {
        progress_->advance(size);
    }
}

size_t Channel::read(ByteSpan out) {
    move(in_, POLLIN, out.size(),
         [&](size_t done) { return ::read(in_.get(), &out[done], out.size() - done); });
    return out.size();
}

void Channel::write(ByteView data) {
    move(out_, POLLOUT, data.size(), [&](size_t done) {
        const size_t rest = data.size() - done;
        const ssize_t sent = send(out_.get(), &data[done], rest, MSG_DONTWAIT);
        return sent < 0 && errno == ENOTSOCK
                   ? ::write(out_.get(), &data[done], std::min(rest, largest_write_))
                   : sent;
    });
}

void Channel::show_progress(uint64_t total, bool quiet) {
    progress_.emplace(cli::Progress::bytes, total, quiet);
}

}  // namespace lanewise::transfer
