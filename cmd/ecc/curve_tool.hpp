// The flags and verbs of curvegen.
#pragma once

#include "ecc/curve_files.hpp"
#include "io/output_file.hpp"
#include "support/command.hpp"

namespace lanewise::cli {

/// What every verb takes.
struct CurveTool {
    std::string output = "-";
    bool force = false;
    bool quiet = false;

    void declare_common(Command command);

    /// Throws Error if the output would destroy an input or a secret key.
    void check_paths(const std::vector<std::string>& inputs) const;

    /// Writes all of the output.
    void write(ByteView data, io::OutputOptions options = {}) const;

    /// Unless the field has 224 bits, and the order nearly as many.
    void warn_if_small(size_t field_bits, size_t order_bits) const;
};

/// The flags that choose a kind of curve.
struct KindFlags {
    std::optional<uint64_t> bits, friendly, discriminant, max_cofactor, max_twist_cofactor;
    bool twist_secure = false;
    std::string form;

    void declare(Command command);
    [[nodiscard]] curvegen::Options options() const;
};

/// Makes curves and writes them.
struct Generation {
    std::string format = "json";
    bool says_json = false;
    std::optional<uint64_t> threads;
    std::optional<double> progress_seconds;

    void declare(Command command);

    /// Curve i after the first has the seed followed by i in four bytes. Without a seed, each gets a fresh
    /// one.
    void run(const CurveTool& tool, const curvegen::Options& options, const std::optional<Bytes>& seed,
             std::optional<curvegen::Hint> hint = {}, uint64_t count = 1) const;
};

/// commit, reveal and combine.
struct Agreement {
    std::string role;
    std::string state;
    std::string peer;

    void commit(const CurveTool& tool, const curvegen::Options& options) const;
    void reveal(const CurveTool& tool) const;
    void combine(const CurveTool& tool, const Generation& generation) const;
};

/// keygen, pubkey and derive.
struct KeyVerbs {
    std::string curve = "-";
    std::string name;
    std::string key = "-";
    std::string peer;
    bool hex = false;

    void keygen(const CurveTool& tool) const;
    void pubkey(const CurveTool& tool) const;
    void derive(const CurveTool& tool) const;
};

}  // namespace lanewise::cli
