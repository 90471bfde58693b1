// The first step of block Wiedemann: the terms x B^i z (Chou's thesis, section 10.4.2).
//
// B is the Schur complement of macaulay.hpp, made square by adding its spare rows to others. Its kernel only
// grows by that. z is random, and x picks the variables, 1, and other free monomials at random. A *slice* is
// one strip of z and of the terms, and depends on no other.
#pragma once

#include <optional>

#include "analysis/xl/macaulay.hpp"
#include "base/team.hpp"

namespace lanewise::xl {

struct Slice {
    size_t index;
    Matrix block;  ///< It begins with B^i z, for the i of the next term.
    Bytes terms;
};

class Krylov {
public:
    /// The team shares the rows of each product, so all its members must have the same slices.
    Krylov(const Macaulay& matrix, const System& system, size_t observed, Team& team, unsigned threads);

    [[nodiscard]] Slice start(size_t index) const;

    /// Gives each its next term.
    void advance(std::span<Slice> slices);

private:
    struct Stage {
        std::vector<std::span<const Macaulay::Multiple>> tasks;  ///< This rank's share.
        std::vector<Indices> sent, received;  ///< The strips that each rank needs of us, and we of it.
    };

    /// An exchange that is under way.
    struct Channel {
        const Stage* stage = nullptr;
        Slice* slice = nullptr;
        std::vector<Bytes> out, in;
    };

    void route();
    void run(const Stage& stage, Slice& slice) const;
    void fold(Slice& slice) const;
    void send(size_t channel, const Stage& stage, Slice& slice);
    void receive(size_t channel);

    const Macaulay& matrix_;
    const Field& field_;
    Team& team_;
    unsigned threads_;
    Factors factors_;
    /// Of a strip's residuals: for those with fewer, which may be none, and for those with one more.
    std::optional<Factors> sums_[2];
    Indices observed_;
    std::vector<Stage> stages_;
    Channel channels_[Team::channels];
};

}  // namespace lanewise::xl
