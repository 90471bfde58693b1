// Several processes on one search. The first leads: it keeps the points and the journal. The others keep
// nothing from one shift to the next.
#pragma once

#include "analysis/rho/crew.hpp"

namespace lanewise::rho {

struct Message {
    size_t sender;
    std::vector<uint64_t> words;
};

/// The messages from one sender arrive in their order. Only the thread that made it may use it.
class Team {
public:
    virtual ~Team() = default;

    [[nodiscard]] virtual size_t size() const = 0;
    [[nodiscard]] virtual size_t rank() const = 0;

    /// Neither of these waits.
    virtual void send(size_t to, std::vector<uint64_t> words) = 0;
    [[nodiscard]] virtual std::optional<Message> poll() = 0;
};

/// All that a follower does, until the leader dismisses it.
void follow(Team& team, const Workers& workers);

void dismiss(Team& team);

/// work_shift for the leader of a team. The pace is that of each process.
[[nodiscard]] std::vector<uint64_t> lead_shift(Team& team, const Course& course, const Shift& shift,
                                               const EngineMaker& maker,
                                               const std::function<bool(const Haul&)>& deliver,
                                               const std::function<bool()>& poll);

}  // namespace lanewise::rho
