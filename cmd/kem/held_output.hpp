// Output that waits for the end of a stream, so that an error in a late record can still withhold all of it.
#pragma once

#include <atomic>
#include <mutex>

#include "io/input_file.hpp"

namespace lanewise::cli {

/// It stands between the tool and both of its files. A stream may never end, and its writer may be waiting
/// for our answers. So after a second of silence, or 16 MiB of output, it lets go for good.
class HeldOutput : public Source, public Sink {
public:
    HeldOutput(io::InputFile& in, Sink& out, bool hold) : in_(in), out_(out), holding_(hold) {}

    size_t read(ByteSpan out) override;
    void cancel() noexcept override { in_.cancel(); }
    void write(ByteView data) override;

    /// Writes what is held. Without this call, it is wiped.
    void release();

private:
    void write_held();

    io::InputFile& in_;
    bool started_ = false;
    Sink& out_;
    std::atomic<bool> holding_;
    std::vector<SecretBytes> pieces_;
    std::mutex mutex_;  // Guards all that is written, or held.
};

}  // namespace lanewise::cli
