// Times several implementations of one operation side by side.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace lanewise::bench {

inline constexpr std::string_view our_name = "lanewise";

struct Implementation {
    std::string name;
    std::function<void()> run;
};

struct Case {
    std::string name;  ///< SYSTEM/OPERATION.
    std::string unit;  ///< "op" or "byte".
    size_t units;      ///< How many one run does.

    /// Makes the inputs, and checks that the implementations agree on them. Ours comes first.
    std::function<std::vector<Implementation>()> prepare;

    size_t least_runs = 7;
};

/// A case that times one function of a State, whose constructor makes and checks the inputs.
template <class State, class... Arguments>
Case peerless_case(std::string name, size_t operations, void (State::*run)(), const Arguments&... arguments) {
    return {std::move(name), "op", operations, [=] {
                const auto own = std::make_shared<State>(arguments...);
                return std::vector<Implementation>{{std::string(our_name), [=] { (*own.*run)(); }}};
            }};
}

/// Per unit.
struct Timing {
    double ticks;  ///< The median, as are `ns`.
    double ticks_q1;
    double ticks_q3;
    double ticks_mean;
    double ns;
    size_t samples;
};

/// The implementations take turns for about that long in all, so that noise falls on each alike.
[[nodiscard]] std::vector<Timing> measure(const Case& c, const std::vector<Implementation>& implementations,
                                          double seconds);

/// Throws unless an implementation has given the right result.
void require(bool agrees, std::string_view what);

// One file of cases for each system.
void add_mceliece_cases(std::vector<Case>& cases);
void add_bike_cases(std::vector<Case>& cases);
void add_curve_cases(std::vector<Case>& cases);
void add_bada55_cases(std::vector<Case>& cases);
void add_factoring_cases(std::vector<Case>& cases);
void add_rho_cases(std::vector<Case>& cases);
void add_cfs_cases(std::vector<Case>& cases);
void add_symmetric_cases(std::vector<Case>& cases);
void add_aes_cases(std::vector<Case>& cases);
void add_auth256_cases(std::vector<Case>& cases);
void add_curve25519_cases(std::vector<Case>& cases);
void add_pairing_cases(std::vector<Case>& cases);
void add_xl_cases(std::vector<Case>& cases);
void add_wagner_cases(std::vector<Case>& cases);
void add_mlkem_cases(std::vector<Case>& cases);

}  // namespace lanewise::bench
