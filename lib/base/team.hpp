// Processes that do one job together. All of them make the same calls in the same order.
#pragma once

#include <span>
#include <vector>

#include "base/compiler.hpp"
#include "lanewise/bytes.hpp"

namespace lanewise {

class Team {
public:
    static constexpr size_t channels = 2;

    virtual ~Team() = default;

    [[nodiscard]] virtual size_t size() const = 0;
    [[nodiscard]] virtual size_t rank() const = 0;

    /// Starts to send out[r] to each other rank r, and to receive in[r], whose size is right. A channel is
    /// for one exchange at a time.
    virtual void start(size_t channel, std::span<const ByteView> out, std::span<Bytes> in) = 0;
    virtual void finish(size_t channel) = 0;

    /// One message for each rank, of any size, and those that they have for this one.
    [[nodiscard]] std::vector<Bytes> exchange(std::span<const ByteView> out);

    /// What each rank has given.
    [[nodiscard]] std::vector<Bytes> gather(ByteView mine) { return exchange(std::vector(size(), mine)); }

    /// The same, but only rank 0 gets the others'.
    [[nodiscard]] std::vector<Bytes> collect(ByteView mine);

    [[nodiscard]] double least(double mine);
    [[nodiscard]] uint64_t sum(uint64_t mine);
};

/// A team of one. It has no state.
[[nodiscard]] Team& solo();

}  // namespace lanewise
