#include "rho/options.hpp"

#include <strings.h>

#include <cmath>
#include <sstream>

#include "base/fail.hpp"
#include "cuda/device.hpp"
#include "curves/standard.hpp"
#include "ecc/curve_files.hpp"
#include "io/input_file.hpp"
#include "rho/instance_file.hpp"
#include "support/values.hpp"

namespace lanewise::cli {
namespace {

using arith::Integer;

std::pair<Integer, Integer> pair_of(std::string_view text, std::string_view flag) {
    const size_t comma = text.find(',');
    if (comma == std::string_view::npos) {
        fail(Fault::bad_input, "{} takes two numbers with a comma between them", flag);
    }
    return {read_integer(text.substr(0, comma), flag), read_integer(text.substr(comma + 1), flag)};
}

dlp::Element point_flag(const std::string& text, std::string_view flag, const dlp::Group& group) {
    const std::pair<Integer, Integer> xy = pair_of(text, flag);
    return located(flag, [&] { return dlp::checked_point(xy.first, xy.second, group); });
}

dlp::Group group_of(const InstanceFlags& flags) {
    const Integer a = read_integer(flags.a, "--a");
    const Integer b = read_integer(flags.b, "--b");
    if (!flags.polynomial.empty()) {
        if (flags.polynomial.find(',') == std::string::npos) {
            fail(Fault::bad_input, "--polynomial takes a list of powers, such as 5,2,0 for z^5 + z^2 + 1");
        }
        std::vector<Integer> powers;
        std::istringstream list(flags.polynomial);
        for (std::string power; std::getline(list, power, ',');) {
            powers.push_back(read_integer(power, "--polynomial"));
        }
        return dlp::Group::binary(binary_modulus(powers), a, b);
    }
    const Integer p = read_integer(flags.p, "--p");
    dlp::check_field(p);
    return {p, {arith::mod(b, p), arith::mod(a, p), 0, 1}};  // People write a = -3.
}

dlp::Instance spelt_out(const InstanceFlags& flags) {
    dlp::Instance instance;
    instance.group = group_of(flags);
    instance.target = instance.generator = point_flag(flags.generator, "--generator", instance.group);
    instance.order = read_integer(flags.order, "--order");
    return instance;
}

bool is_challenge(const InstanceFlags& flags) {
    return strcasecmp(flags.curve.c_str(), "ECC2K-130") == 0;
}

dlp::Instance named(const InstanceFlags& flags) {
    if (is_challenge(flags)) {
        return rho::ecc2k_130();
    }
    const curves::Curve curve = curves::standard_curve(flags.curve);
    if (curve.form != curves::Form::weierstrass && !flags.target.empty()) {
        fail(Fault::bad_input, "--target needs a curve in Weierstrass form, which {} is not", flags.curve);
    }
    return instance_on(curve);
}

dlp::Instance load(const InstanceFlags& flags, dlp::Instance (*read)(ByteView, std::string_view)) {
    if (flags.p.empty() && flags.polynomial.empty() &&
        !(flags.a + flags.b + flags.generator + flags.order).empty()) {
        fail(Fault::bad_input, "--a, --b, --generator and --order need --p or --polynomial");
    }
    dlp::Instance instance;
    if (flags.has_curve()) {
        instance = flags.curve.empty() ? spelt_out(flags) : named(flags);
    } else {
        io::InputFile file(flags.input.empty() ? "-" : flags.input);
        instance = read(file.read_all(max_json_bytes, "an instance"), file.name());
    }
    if (!flags.target.empty()) {
        instance.target = point_flag(flags.target, "--target", instance.group);
    }
    if (!flags.interval.empty()) {
        const auto [low, high] = pair_of(flags.interval, "--interval");
        instance.interval = {low, high};
    }
    if (flags.has_curve() || !flags.target.empty() || !flags.interval.empty()) {
        dlp::validate(instance);
    }
    return instance;
}

}  // namespace

void RhoTool::declare(Command command) {
    declare_voice(command);
    command.text("--seed", "HEX", seed, "Draw all that is random from this");
    command.threads_flag(threads);
    command.backend_flag(cuda);
}

Command RhoTool::verb(Command tool, const std::string& name, const std::string& summary,
                      const std::string& examples) {
    Command command = tool.verb(name, summary);
    command.examples(examples);
    declare(command);
    return command;
}

rho::Workers RhoTool::workers(unsigned cpus) const {
    return cuda ? gpu::make_walkers() : rho::Workers{{.herds = threads.value_or(cpus)}};
}

void InstanceFlags::declare(Command verb, bool with_operand) {
    const auto names = [this] {
        Names all = standard_curve_names();
        if (takes_binary_curves) {
            all.emplace_back("ECC2K-130");
        }
        return all;
    };
    Option name = verb.text("--curve", "NAME", curve,
                            fmt::format("Instead of a file: a standard curve, such as {}",
                                        takes_binary_curves ? "secp256k1; or ECC2K-130" : "secp112r1"))
                      .offers_from(names);
    Option prime =
        verb.text("--p", "N", p, "Instead of a file: the prime of y^2 = x^3 + a x + b").excludes({name});
    Option powers = verb.text("--polynomial", "M,...,0", polynomial,
                              takes_binary_curves
                                  ? "Or the powers in the field's polynomial, for y^2 + x y = x^3 + a x^2 + b"
                                  : "A binary field, which only ecdlp-rho can solve in")
                        .excludes({name, prime});
    for (const Option other : {verb.text("--a", "N", a, "Its a"), verb.text("--b", "N", b, "Its b"),
                               verb.text("--generator", "X,Y", generator, "The base of the logarithm"),
                               verb.text("--order", "N", order, "Its order, or a multiple of that")}) {
        prime.needs(other);
        powers.needs(other);
    }
    declared = {name, prime, powers,
                verb.text("--target", "X,Y", target, "The point whose logarithm is wanted"),
                verb.text("--interval", "LO,HI", interval, "Where the logarithm lies")};
    if (with_operand) {
        declared.push_back(verb.text("IN", "FILE", input, "The instance; standard input if absent or -")
                               .excludes({name, prime, powers}));
    }
}

Option InstanceFlags::declare_or_chapter(Command verb, bool& for_chapter, const std::string& help,
                                         bool with_operand) {
    declare(verb, with_operand);
    Option chapter = verb.flag("--chapter", for_chapter, help);
    for (const Option other : declared) {
        chapter.excludes({other});
    }
    return chapter;
}

dlp::Instance InstanceFlags::instance() const {
    if (has_curve() && target.empty() && !is_challenge(*this)) {
        fail(Fault::bad_input, "a curve that is given by flags needs --target");
    }
    return load(*this, target.empty() ? read_instance : read_group);
}

dlp::Instance InstanceFlags::group() const {
    return load(*this, read_group);
}

std::vector<Option> WalkFlags::declare(Command verb) {
    const Option bits = verb.number("--distinguished-bits", numbers.mark_bits, 0, rho::max_mark_bits,
                                    "Keep one point in 2^N");
    return {bits,
            verb.number("--cutoff", numbers.cutoff, 1, rho::max_automorphisms / 2,
                        "Or on a Koblitz curve, those up to the weight N")
                .excludes({bits}),
            verb.number("--automorphisms", numbers.automorphisms, 1, rho::max_automorphisms,
                        "Use at most N: 1 for none, 2 for negation alone"),
            verb.number("--table", table, pow2(rho::min_index_bits), pow2(rho::max_index_bits),
                        "Add one of N points in a step; a power of two"),
            verb.text("--engine", "NAME", engine,
                      "On a Koblitz curve: carryless or bitsliced, and not the faster")
                .offers({"carryless", "bitsliced"}),
            verb.number("--walks", numbers.walks, 1, pow2(22), "Step N walks together in each thread"),
            verb.text("--cycles", "RULE", cycles, "What to do about fruitless cycles: avoid, or escape")
                .offers({"avoid", "escape"}),
            verb.number("--cycle-check", numbers.check_interval, 64, pow2(40),
                        "With escape, look for cycles every N steps")};
}

void WalkFlags::declare_memory(Command verb) {
    verb.text("--memory", "SIZE", memory, "Keep at most so many bytes of points, and not 1G");
}

std::optional<rho::Arithmetic> WalkFlags::arithmetic() const {
    if (engine.empty()) {
        return std::nullopt;
    }
    if (engine != "carryless" && engine != "bitsliced") {
        fail(Fault::bad_input, "--engine takes carryless or bitsliced, not '{}'", engine);
    }
    return engine == "carryless" ? rho::Arithmetic::carryless : rho::Arithmetic::bitsliced;
}

void WalkFlags::check(const dlp::Search& search, const rho::Plan& plan) const {
    if (!plan.is_frobenius() && (numbers.cutoff || !engine.empty())) {
        fail(Fault::bad_input,
             "{} is only for the Frobenius walk, which needs a Koblitz curve with all its automorphisms, and "
             "no interval",
             engine.empty() ? "--cutoff" : "--engine");
    }
    if (const std::optional<rho::Arithmetic> wanted = arithmetic()) {
        rho::check_arithmetic(search.group, *wanted);
    }
}

rho::Workers WalkFlags::workers(const RhoTool& tool, unsigned cpus) const {
    const std::optional<rho::Arithmetic> wanted = arithmetic();
    if (wanted && tool.cuda) {
        fail(Fault::bad_input, "--engine is for the CPU, and excludes --backend cuda");
    }
    rho::Workers all = tool.workers(cpus);
    if (wanted) {
        all.maker = rho::cpu_engines(*wanted);
    }
    return all;
}

uint64_t table_bits(uint64_t rows) {
    if (!std::has_single_bit(rows)) {
        fail(Fault::bad_input, "--table takes a power of two, not {}", rows);
    }
    return ceil_log2(rows);
}

rho::Wishes WalkFlags::wishes(const std::string& seed) const {
    rho::Wishes all = numbers;
    if (!seed.empty()) {
        all.seed = parse_seed(seed);
    }
    if (table) {
        all.index_bits = table_bits(*table);
    }
    if (!cycles.empty() && cycles != "avoid" && cycles != "escape") {
        fail(Fault::bad_input, "--cycles takes avoid or escape, not '{}'", cycles);
    }
    if (!cycles.empty()) {
        all.cycles = cycles == "avoid" ? rho::Cycles::avoid : rho::Cycles::escape;
    }
    if (!memory.empty()) {
        all.memory = parse_size(memory, "--memory", pow2(18));
    }
    return all;
}

}  // namespace lanewise::cli
