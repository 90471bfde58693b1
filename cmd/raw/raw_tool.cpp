#include "raw/raw_tool.hpp"

#include "io/hex.hpp"
#include "lanewise/bike.hpp"
#include "lanewise/cfs.hpp"
#include "lanewise/mcbits_paper.hpp"
#include "support/console.hpp"
#include "support/key_guard.hpp"

namespace lanewise::cli {
namespace {

std::string_view name_of(Half half) {
    return half == &KeySizes::public_key ? "public key" : "secret key";
}

/// Sets can share a size. The one that was asked for comes first, for its other half, and then its family.
std::string hint_for_size(size_t size, const KeySizes& asked, Half half) {
    std::vector<KeySizes> all = {asked, qcbits80_keys};
    const auto add = [&](auto sets) {
        for (const auto& set : sets) {
            all.emplace_back(set);
        }
    };
    add(mceliece::parameter_sets());
    add(mcbits_paper::parameter_sets());
    add(bike::parameter_sets());
    add(cfs::parameter_sets());
    std::ranges::stable_partition(
        all, [&](const KeySizes& sizes) { return sizes.set.substr(0, 3) == asked.set.substr(0, 3); });
    for (const KeySizes& sizes : all) {
        if (sizes.*half == size) {
            return fmt::format("; that is the size for {}", sizes.set);
        }
        const Half other = half == &KeySizes::public_key ? &KeySizes::secret_key : &KeySizes::public_key;
        if (sizes.*other == size) {
            return fmt::format("; that is the size of a {} of {}", name_of(other), sizes.set);
        }
    }
    return "";
}

}  // namespace

void check_key_size(const io::InputFile& file, size_t size, const KeySizes& sizes, Half half) {
    if (size != sizes.*half) {
        fail(Fault::bad_input, "{}: it has {} bytes, but a {} of {} has {}{}", file.name(), size,
             name_of(half), sizes.set, sizes.*half, hint_for_size(size, sizes, half));
    }
}

SecretBytes read_key(io::InputFile& file, const KeySizes& sizes, Half half) {
    SecretBytes key = file.read_all(max_raw_key_bytes, "a key");
    check_key_size(file, key.size(), sizes, half);
    return key;
}

void RawTool::declare_common(Command command) {
    command.flag("--force", force, "Replace an existing secret key or shared secret");
    command.flag("-q,--quiet", quiet, "Show no progress and no warning");
    command.backend_flag();
}

Command RawTool::declare_verb(Command tool, const std::string& name, const std::string& summary,
                              const std::string& example) {
    return with_set(tool.verb(name, summary), set_names, example);
}

Command RawTool::with_set(Command verb, const Names& sets, const std::string& example) {
    verb.text("--set", "NAME", set_name, set_help).offers(sets).required();
    declare_common(verb);
    verb.examples(example);
    return verb;
}

Command RawTool::declare_keygen(Command tool, const std::string& example) {
    Names sets = set_names;
    sets.insert(sets.end(), research_sets.begin(), research_sets.end());
    Command keygen = with_set(tool.verb("keygen", "Make a key pair"), sets, example);
    keygen.text("--pk", "FILE", public_key, "Write the public key").required();
    keygen.text("--sk", "FILE", secret_key, "Write the secret key").required();
    keygen.text("--seed-file", "FILE", seed_file,
                fmt::format("Derive them from {} secret bytes, in hex or raw", seed_bytes));
    return keygen;
}

void RawTool::check_paths(const std::vector<std::string>& outputs,
                          const std::vector<std::string>& inputs) const {
    refuse_sharing_stdin(inputs);
    for (const std::string& path : outputs) {
        refuse_overwriting(path, inputs, "an input");
        refuse_replacing_secret_key(path, force);
    }
    const auto to_stdout = std::ranges::count(outputs, "-");
    if (to_stdout > 1) {
        fail(Fault::bad_input, "standard output can serve for one file only; name the other");
    }
    if (to_stdout == 0 && outputs.size() > 1) {
        refuse_overwriting(outputs.front(), std::span(outputs).subspan(1), "the other output");
    }
}

void RawTool::write_key_pair(const KeySizes& sizes, const Derive& derive) const {
    check_paths({public_key, secret_key},
                seed_file.empty() ? std::vector<std::string>() : std::vector{seed_file});
    SecretBytes seed(seed_bytes);
    if (seed_file.empty()) {
        system_random(seed);
    } else {
        io::InputFile file(seed_file);
        const SecretBytes text = file.read_all(max_raw_key_bytes, "a seed");
        seed = located(file.name(), [&] { return io::parse_key_material(text, seed_bytes); });
    }
    io::OutputFile secret_out(secret_key, {.secret = true, .replace = force});
    io::OutputFile public_out(public_key);
    refuse_terminal(secret_out, use_a_file);
    refuse_terminal(public_out, use_a_file);

    Bytes pk(sizes.public_key);
    SecretBytes sk(sizes.secret_key);
    derive(pk, sk, seed);
    secret_out.write(sk);
    public_out.write(pk);
    commit_together({&secret_out, &public_out});
}

void RawTool::warn_research_only(std::string_view weakness) const {
    if (!quiet) {
        report(fmt::format("warning: {} is for research only; {}", set_name, weakness));
    }
}

}  // namespace lanewise::cli
