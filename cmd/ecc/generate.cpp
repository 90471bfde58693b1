#include <atomic>

#include "base/append.hpp"
#include "base/fail.hpp"
#include "base/threads.hpp"
#include "curves/sec1.hpp"
#include "ecc/curve_tool.hpp"
#include "io/pem.hpp"
#include "lanewise/random.hpp"
#include "support/output.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {
namespace {

Bytes seed_of(const std::optional<Bytes>& given, uint64_t index) {
    Bytes seed = given.value_or(Bytes(32));
    if (!given) {
        system_random(seed);
    } else if (index != 0) {
        append_big_endian(seed, index, 4);
    }
    return seed;
}

std::string render(std::string_view format, const cm::Generated& made, const cm::Recipe& recipe,
                   ByteView seed) {
    if (format == "json") {
        return to_line(to_std_curves(made, recipe, seed));
    }
    const curves::Group group = curves::trusted_group(made.curve);
    if (format == "ecgen") {
        return to_ecgen(group).dump();
    }
    const Bytes der = curves::encode_parameters(group);
    return format == "der" ? std::string(as_text(der))
                           : std::string(as_text(io::write_pem(curves::parameters_label, der)));
}

/// Writes make(0), make(1), ... in order. Slow ones are written as they come.
void write_many(Sink& out, uint64_t count, uint64_t threads, bool slow, Progress& progress,
                const std::function<std::string(uint64_t)>& make) {
    const uint64_t turn = threads * (slow ? 2 : 32);
    progress.advance(0);
    for (uint64_t first = 0; first < count; first += turn) {
        std::vector<std::string> texts(std::min(turn, count - first));
        std::atomic<size_t> next = 0;
        run_on_threads(static_cast<unsigned>(std::min(threads, texts.size())), [&] {
            for (size_t i = 0; (i = next++) < texts.size();) {
                texts[i] = make(first + i);
            }
        });
        for (const std::string& text : texts) {
            out.write(as_bytes(text));
        }
        progress.advance(texts.size());
    }
}

}  // namespace

void KindFlags::declare(Command command) {
    command.number("--bits", bits, 64, curves::most_bits, "The size of the field; by default 256");
    command.flag("--twist-secure", twist_secure, "Make the twist's order prime too");
    command.number("--friendly", friendly, 32, 64, "Make p = -1 mod 2^N, for N = 32 or 64");
    command.number("--discriminant", discriminant, 3, 10'000'000,
                   "Use the CM discriminant -N, and not one that the seed picks");
    command.number("--max-cofactor", max_cofactor, 1, 1024, "Allow a cofactor of up to N");
    command.number("--max-twist-cofactor", max_twist_cofactor, 1, 1024,
                   "The same for the twist; it implies --twist-secure");
    command.text("--form", "NAME", form, "weierstrass, montgomery or edwards")
        .offers({"weierstrass", "montgomery", "edwards"});
}

curvegen::Options KindFlags::options() const {
    const auto small = [](std::optional<uint64_t> flag) { return static_cast<unsigned>(flag.value_or(0)); };
    return {small(bits.value_or(256)),
            twist_secure || max_twist_cofactor.has_value(),
            small(friendly),
            small(discriminant),
            small(max_cofactor),
            small(max_twist_cofactor),
            form.empty() ? curves::Form::weierstrass : parse_form(form)};
}

void Generation::declare(Command command) {
    command.threads_flag(threads);
    command.progress_flag(progress_seconds);
    const Option named = command.text("--format", "NAME", format, "json, pem, der or ecgen; by default json")
                             .offers({"json", "pem", "der", "ecgen"});
    command.flag("--json", says_json, "The same as --format json").excludes({named});
}

void Generation::run(const CurveTool& tool, const curvegen::Options& options,
                     const std::optional<Bytes>& seed, std::optional<curvegen::Hint> hint,
                     uint64_t count) const {
    if (format != "json" && format != "pem" && format != "der" && format != "ecgen") {
        fail(Fault::bad_input, "unknown format '{}'; use json, pem, der or ecgen", format);
    }
    if (format == "der" && count > 1) {
        fail(Fault::bad_input, "a DER file holds one curve; use --format pem with --count");
    }
    const cm::Generator generator(options);
    io::OutputFile out(tool.output);
    if (format == "der") {
        refuse_terminal(out, "use -o FILE or --format pem");
    }
    const uint64_t cpus = threads.value_or(available_cpus());
    const auto make = [&](uint64_t index, const cm::Effort& effort) {
        const Bytes own = seed_of(seed, index);
        const cm::Generated made = hint ? generator.rebuild(own, *hint) : generator.generate(own, effort);
        const std::string text = render(format, made, generator.recipe(), own);
        return format != "ecgen" ? text
                                 : (index == 0 ? "[" : "") + text + (index + 1 == count ? "]\n" : ",\n");
    };
    if (count == 1) {
        const std::string text = [&] {
            Progress progress("candidates", std::nullopt, tool.quiet);
            progress.log_every(progress_seconds);
            progress.advance(0);
            return make(0, {static_cast<unsigned>(cpus), [&](uint64_t passed) { progress.advance(passed); }});
        }();
        out.write(as_bytes(text));
    } else {
        Progress progress("curves", count, tool.quiet || out.is_terminal());
        progress.log_every(progress_seconds);
        write_many(out, count, cpus, options.bits > 384, progress,
                   [&](uint64_t index) { return make(index, {}); });
    }
    out.commit();
    tool.warn_if_small(options.bits, options.bits);
}

}  // namespace lanewise::cli
