#include "ot/channel.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <csignal>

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

Channel::Channel(io::Descriptor in, io::Descriptor out, std::string_view peer, double timeout)
    : in_(std::move(in)),
      out_(std::move(out)),
      flags_before_{fcntl(in_.get(), F_GETFL), fcntl(out_.get(), F_GETFL)},
      peer_(peer),
      timeout_(timeout) {
    (void)std::signal(SIGPIPE, SIG_IGN);  // A peer that hangs up gets a message.
    fcntl(in_.get(), F_SETFL, flags_before_[0] | O_NONBLOCK);
    fcntl(out_.get(), F_SETFL, flags_before_[1] | O_NONBLOCK);
}

/// Another process may hold the same socket, and so closing it is not enough.
Channel::~Channel() {
    shutdown(out_.get(), SHUT_WR);
    fcntl(out_.get(), F_SETFL, flags_before_[1]);
    fcntl(in_.get(), F_SETFL, flags_before_[0]);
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

template <class Step>
void Channel::move(const io::Descriptor& file, short events, size_t size, Step step) {
    const Deadline deadline(timeout_);
    for (size_t done = 0; done < size;) {
        const ssize_t moved = io::retry([&] { return step(done); });
        if (moved > 0) {
            done += static_cast<size_t>(moved);
        } else if (moved == 0 || errno == EPIPE || errno == ECONNRESET) {
            fail(Fault::system, "{} hung up before the end", peer_);
        } else if (errno != EAGAIN) {
            io::fail_system(peer_, events == POLLIN ? "read" : "write");
        } else if (!deadline.wait(file, events)) {
            fail(Fault::system, "timed out: {} has stalled for {} s; --timeout sets that limit", peer_,
                 timeout_);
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
    move(out_, POLLOUT, data.size(),
         [&](size_t done) { return ::write(out_.get(), &data[done], data.size() - done); });
}

void Channel::show_progress(uint64_t total, bool quiet) {
    progress_.emplace(cli::Progress::Unit::bytes, total, quiet);
}

}  // namespace lanewise::transfer
