// What the tools on files of bare bytes share: their flags, their key files and the rules for their output.
#pragma once

#include <span>

#include "io/input_file.hpp"
#include "lanewise/qcbits.hpp"
#include "support/command.hpp"
#include "support/output.hpp"

namespace lanewise::cli {

inline constexpr std::string_view use_a_file = "name a file";
inline constexpr std::string_view assume_broken = "assume that it is broken";

/// A set of any family, as far as its key files go.
struct KeySizes {
    std::string_view set;
    size_t public_key;
    size_t secret_key;

    constexpr KeySizes(std::string_view name, size_t public_bytes, size_t secret_bytes)
        : set(name), public_key(public_bytes), secret_key(secret_bytes) {}

    template <class Set>
    explicit KeySizes(const Set& of)
        : set(of.name), public_key(of.public_key_bytes()), secret_key(of.secret_key_bytes()) {}
};

inline constexpr KeySizes qcbits80_keys(qcbits80::name, qcbits80::public_key_bytes,
                                        qcbits80::secret_key_bytes);

using Half = size_t KeySizes::*;

/// No file of any key is larger.
inline constexpr size_t max_raw_key_bytes = size_t{32} << 20;

/// Raw bytes do not name their set, so the error says which key the size would fit.
void check_key_size(const io::InputFile& file, size_t size, const KeySizes& sizes, Half half);

[[nodiscard]] SecretBytes read_key(io::InputFile& file, const KeySizes& sizes, Half half);

struct RawTool {
    using Derive = std::function<void(ByteSpan public_key, ByteSpan secret_key, ByteView seed)>;

    std::string set_help;  ///< What --help says of --set.
    Names set_names;       ///< And what a shell offers for it.
    Names research_sets;   ///< For these the tool also makes keys.
    size_t seed_bytes = 32;
    std::string set_name;
    std::string public_key;
    std::string secret_key;
    std::string seed_file;
    std::string input = "-";
    std::string output = "-";
    bool force = false;
    bool quiet = false;

    /// --force, --quiet and --backend.
    void declare_common(Command command);

    /// A verb with --set and the common flags.
    Command declare_verb(Command tool, const std::string& name, const std::string& summary,
                         const std::string& example);

    /// The verb keygen, which also takes the sets for research.
    Command declare_keygen(Command tool, const std::string& example);

    /// Throws if an output would destroy an input, another output or a secret key.
    void check_paths(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) const;

    void write_key_pair(const KeySizes& sizes, const Derive& derive) const;

    /// Call it last, so that a failure has only its own line.
    void warn_research_only(std::string_view weakness = assume_broken) const;

private:
    Command with_set(Command verb, const Names& sets, const std::string& example);
};

}  // namespace lanewise::cli
