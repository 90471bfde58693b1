// The flags that the verbs of ecdlp-rho share.
#pragma once

#include "analysis/dlp/instance.hpp"
#include "analysis/rho/crew.hpp"
#include "analysis/rho/frobenius_engines.hpp"
#include "support/voice.hpp"

namespace lanewise::cli {

/// Those that may also stand before the verb.
struct RhoTool : Voice {
    bool cuda = false;
    std::optional<uint64_t> threads;
    std::string seed;

    void declare(Command command);

    /// Declares a verb that has them too.
    Command verb(Command tool, const std::string& name, const std::string& summary,
                 const std::string& examples);

    /// With so many threads, unless the flags say otherwise.
    [[nodiscard]] rho::Workers workers(unsigned cpus) const;
};

/// An instance, as a file or as flags.
struct InstanceFlags {
    std::string input, curve, p, polynomial, a, b, generator, order, target, interval;
    std::vector<Option> declared;
    bool takes_binary_curves = true;  ///< For the help and the shell; it checks nothing.

    /// Without the operand, the caller fills `input`.
    void declare(Command verb, bool with_operand = true);

    /// With --chapter, which takes the place of all these.
    Option declare_or_chapter(Command verb, bool& for_chapter, const std::string& help,
                              bool with_operand = true);

    [[nodiscard]] bool has_curve() const { return !curve.empty() || !p.empty() || !polynomial.empty(); }

    // Both throw Error unless it is valid. For the second, the generator stands in for a missing target.
    [[nodiscard]] dlp::Instance instance() const;
    [[nodiscard]] dlp::Instance group() const;
};

struct WalkFlags {
    rho::Wishes numbers;
    std::optional<uint64_t> table;
    std::string cycles;
    std::string engine;
    std::string memory;

    /// All but --memory.
    std::vector<Option> declare(Command verb);
    void declare_memory(Command verb);

    [[nodiscard]] rho::Wishes wishes(const std::string& seed) const;
    [[nodiscard]] std::optional<rho::Arithmetic> arithmetic() const;

    /// Throws Error if they ask for what this walk does not have.
    void check(const dlp::Search& search, const rho::Plan& plan) const;

    /// The tool's, on the engine that is asked for.
    [[nodiscard]] rho::Workers workers(const RhoTool& tool, unsigned cpus) const;
};

/// The logarithm of the value of --table. Throws Error unless that is a power of two.
[[nodiscard]] uint64_t table_bits(uint64_t rows);

// Each declares a verb or two, which keep their own flags.
void declare_solve_and_work(Command tool, RhoTool& common);
void declare_merge(Command tool, RhoTool& common);
void declare_make(Command tool, RhoTool& common);
void declare_estimate(Command tool, RhoTool& common);
void declare_stats(Command tool, RhoTool& common);

}  // namespace lanewise::cli
