// The stream of bytes to the other party.
#pragma once

#include <chrono>
#include <climits>
#include <optional>

#include "io/descriptor.hpp"
#include "lanewise/stream.hpp"
#include "support/progress.hpp"

namespace lanewise::transfer {

/// A moment at which to give up, or none.
class Deadline {
public:
    /// With 0 there is none.
    explicit Deadline(double seconds);

    /// Waits for the events of poll(2). Returns false if the time is up first.
    [[nodiscard]] bool wait(const io::Descriptor& file, short events) const;

    [[nodiscard]] bool has_passed() const;

private:
    std::optional<std::chrono::steady_clock::time_point> end_;
};

/// Each call is done in full, or throws. The timeout covers all the waiting for 64 KiB in one direction, so a
/// peer cannot hold us by a trickle. The end of the stream is an error.
class Channel : public Source, public Sink {
public:
    /// `peer` is "the sender" or "the receiver".
    Channel(io::Descriptor in, io::Descriptor out, std::string_view peer, double timeout);
    ~Channel() override;

    /// Takes standard input and output over, so that closing the channel closes them.
    [[nodiscard]] static std::pair<io::Descriptor, io::Descriptor> take_standard_streams();

    size_t read(ByteSpan out) override;
    void write(ByteView data) override;

    template <class Array>
    [[nodiscard]] Array receive() {
        Array bytes{};
        (void)read(bytes);
        return bytes;
    }

    /// Shows how much of that many bytes has passed, either way.
    void show_progress(std::uint64_t total, bool quiet);

    /// Adds to the timeout, for work that the peer is known to have.
    void allow(double seconds) { timeout_ += timeout_ == 0 ? 0 : seconds; }

private:
    /// Calls step(bytes done), which must not block, until `size` bytes are.
    template <class Step>
    void move(const io::Descriptor& file, short events, size_t size, Step step);

    void wait(const io::Descriptor& file, short events);
    void speed_up_pipe();

    io::Descriptor in_;
    io::Descriptor out_;
    std::string peer_;
    double timeout_;
    size_t largest_write_ = PIPE_BUF;
    short direction_ = 0;
    size_t moved_ = 0;  // Since the direction changed, or `waited_` was last reset.
    double waited_ = 0;
    std::optional<cli::Progress> progress_;
};

}  // namespace lanewise::transfer
