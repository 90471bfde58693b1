#include "base/team.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/append.hpp"
#include "base/bits.hpp"

namespace lanewise {

std::vector<Bytes> Team::exchange(std::span<const ByteView> out) {
    std::vector<Bytes> sizes(size(), Bytes(8));
    std::vector<Bytes> in = sizes;
    for (size_t r = 0; r < size(); ++r) {
        store<uint64_t>(sizes[r].data(), out[r].size());
    }
    start(0, std::vector<ByteView>(sizes.begin(), sizes.end()), in);
    finish(0);
    for (Bytes& message : in) {
        message.resize(load<uint64_t>(message.data()));
    }
    start(0, out, in);
    finish(0);
    in[rank()].assign(out[rank()].begin(), out[rank()].end());
    return in;
}

std::vector<Bytes> Team::collect(ByteView mine) {
    std::vector<ByteView> out(size());
    out[0] = mine;
    return exchange(out);
}

double Team::least(double mine) {
    for (const Bytes& theirs : gather(std::bit_cast<std::array<uint8_t, 8>>(mine))) {
        mine = std::min(mine, load<double>(theirs.data()));
    }
    return mine;
}

uint64_t Team::sum(uint64_t mine) {
    uint64_t total = 0;
    for (const Bytes& theirs : gather(bytes_of_word(mine))) {
        total += load<uint64_t>(theirs.data());
    }
    return total;
}

Team& solo() {
    static struct Solo final : Team {
        [[nodiscard]] size_t size() const override { return 1; }
        [[nodiscard]] size_t rank() const override { return 0; }
        void start(size_t /*channel*/, std::span<const ByteView> /*out*/, std::span<Bytes> /*in*/) override {}
        void finish(size_t /*channel*/) override {}
    } alone;
    return alone;
}

}  // namespace lanewise
