// Searches, plans and records as 64-bit words, for files and for messages.
#pragma once

#include "analysis/dlp/instance.hpp"
#include "analysis/rho/campaign.hpp"

namespace lanewise::rho {

using Digest = std::array<uint64_t, 2>;

/// BLAKE2b.
[[nodiscard]] Digest digest_of(std::span<const uint64_t> words);
[[nodiscard]] Digest digest_of(const Search& search);
[[nodiscard]] Digest digest_of(const dlp::Instance& instance);

struct Writer {
    std::vector<uint64_t> words;

    Writer& operator<<(uint64_t word);
    Writer& operator<<(std::span<const uint64_t> rest);
    Writer& operator<<(const Haul& rest);
    Writer& operator<<(const Plan& plan);
    Writer& operator<<(const Search& search);

    Writer& integer(const Integer& n);
    Writer& polynomial(const arith::Polynomial& f);
};

/// Each call throws Error if the words end too soon.
class Reader {
public:
    explicit Reader(std::span<const uint64_t> words) : words_(words) {}

    [[nodiscard]] std::span<const uint64_t> take(uint64_t count);
    [[nodiscard]] uint64_t word() { return take(1)[0]; }
    [[nodiscard]] Integer integer();
    [[nodiscard]] Plan plan();
    [[nodiscard]] Search search();

    // These take all that is left.
    [[nodiscard]] std::span<const uint64_t> rest() { return take(words_.size()); }
    [[nodiscard]] Haul haul();

private:
    [[nodiscard]] arith::Polynomial polynomial();

    std::span<const uint64_t> words_;
};

}  // namespace lanewise::rho
