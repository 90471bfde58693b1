// The CPU traps after each instruction of a kernel, and the general registers, the flags and the instruction
// pointer are recorded. If other secrets give the same record, they have reached only vector registers, and
// so have decided no branch and, without a gather, no address. It suits only kernels that keep to those.
// Of the others, only the instruction pointer is compared, which says nothing of their addresses.
#include "ct/single_step.hpp"

#ifdef __x86_64__
#include <fmt/core.h>
#include <ucontext.h>

#include <algorithm>
#include <csignal>
#include <functional>

#include "base/dispatch.hpp"
#include "crypto/aes/key.hpp"
#include "crypto/auth256/kernels.hpp"
#include "crypto/curve25519/kernels.hpp"
#include "crypto/pairing/kernels.hpp"
#include "lanewise/random.hpp"

namespace lanewise::test {
namespace {

using Registers = std::array<greg_t, REG_EFL + 1>;

std::span<Registers> trace;  ///< room for the state after each instruction
volatile size_t steps = 0;
size_t longest_path = 0;
volatile uint64_t path = 0;  ///< a hash of the instruction pointers

extern "C" void note_step(int /*signal*/, siginfo_t* /*info*/, void* context) {
    greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
    if (steps < trace.size()) {
        std::copy_n(registers, REG_EFL + 1, trace[steps].begin());
    }
    path = path * 0x9e3779b97f4a7c15 + registers[REG_RIP];
    if (trace.empty() && steps == longest_path) {
        registers[REG_EFL] &= ~greg_t{0x100};  // No more traps.
    }
    steps = steps + 1;
}

using Call = std::function<void()>;

const Call* traced = nullptr;

void call_traced() {
    (*traced)();
}

/// The registers start from zero, and so do 256 KiB of stack, which a stack probe reads into the flags. So
/// nothing of what ran before shows.
extern "C" void step_through(void (*function)());
asm(R"(
    .pushsection .text
step_through:
    .irp r, rbx, rbp, r12, r13, r14, r15, rax
    push %\r
    .endr
    mov $0x8000, %ecx
0:  pushq $0
    loop 0b
    add $0x40000, %rsp
    .irp r, rax, rbx, rcx, rdx, rsi, rbp, r8, r9, r10, r11, r12, r13, r14, r15
    xor %\r, %\r
    .endr
    pushq $0x302
    popfq
    call *%rdi
    pushq $0x202
    popfq
    .irp r, rax, r15, r14, r13, r12, rbp, rbx
    pop %\r
    .endr
    ret
    .popsection
)");

std::vector<Registers> trace_of(const Call& kernel) {
    std::vector<Registers> states(size_t{1} << 19);
    traced = &kernel;
    trace = states;
    steps = 0;
    step_through(call_traced);
    if (steps < 100 || steps > states.size()) {
        throw std::logic_error(fmt::format("the CPU trapped {} times", size_t{steps}));
    }
    states.resize(steps);
    return states;
}

/// `renew` draws new secrets in the same places.
bool is_oblivious(const Call& renew, const Call& kernel) {
    renew();
    kernel();
    const std::vector<Registers> first = trace_of(kernel);
    for (int run = 0; run < 2; ++run) {
        renew();
        const std::vector<Registers> states = trace_of(kernel);
        if (states != first) {
            const auto alike = std::ranges::mismatch(first, states).in1 - first.begin();
            fmt::print("  two runs part after {} instructions, {:#x} bytes from step_through\n", alike,
                       first.at(alike - 1)[REG_RIP] - reinterpret_cast<greg_t>(&step_through));
            return false;
        }
    }
    return true;
}

/// Each kernel has a record of its own, so that none starts on the stack that another has left.
bool are_oblivious(const Call& renew, const std::vector<Call>& kernels) {
    return std::ranges::all_of(kernels, [&](const Call& kernel) { return is_oblivious(renew, kernel); });
}

/// The size is past the start of counter caching. Software GHASH ends in general registers, and is left out.
bool is_oblivious(const aes::Engine& engine) {
    constexpr size_t size = 9216 + 448;
    const Scratch cipher(engine.cipher_bytes);
    const Scratch powers(engine.powers_bytes);
    const Scratch text(size);
    const Scratch y(16);
    const aes::Start start = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}, true};
    const auto renew = [&] {
        aes::Schedule schedule = {aes::max_rounds, {}};
        system_random({reinterpret_cast<uint8_t*>(schedule.words), sizeof schedule.words});
        system_random(text.span());
        system_random(y.span());
        engine.prepare_cipher(cipher.data(), schedule);
        engine.prepare_powers(powers.data(), text.data());
    };
    uint8_t* const bytes = text.data();
    const size_t counted = &engine == &aes::Engine::table ? 256 : size;
    const Call ctr = [&] { engine.ctr(cipher.data(), start, bytes, bytes, counted); };
    const Call hash = [&] { engine.hash(powers.data(), y.data(), bytes, 44); };
    const Call seal = [&] { engine.seal(cipher.data(), powers.data(), start, y.data(), bytes, bytes, size); };
    const Call open = [&] { engine.open(cipher.data(), powers.data(), start, y.data(), bytes, bytes, size); };
    return engine.seal == nullptr ? is_oblivious(renew, ctr) : are_oblivious(renew, {ctr, hash, seal, open});
}

bool is_oblivious(const auth256::Kernels& kernels) {
    constexpr size_t unit = auth256::unit_bytes;
    const Scratch sums(kernels.sum_bytes);
    const Scratch work(kernels.work_bytes);
    const Scratch data(4 * unit);
    const auto renew = [&] {
        system_random(sums.span());
        system_random(data.span());
    };
    const Call slice = [&] { kernels.slice(data.data(), data.data() + unit, 1); };
    const Call add = [&] { kernels.add(sums.data(), work.data(), data.data(), data.data() + 2 * unit, 2); };
    const Call finish = [&] { kernels.finish(data.data(), sums.data()); };
    return are_oblivious(renew, {slice, add, finish});
}

/// Random bytes serve as scalars, points and digits alike.
bool is_oblivious(const curve25519::Design& design, const curve25519::LaneKernels& lanes) {
    using namespace curve25519;
    struct Secrets {
        PointBlock points, others;
        NumberBlock scalars, numbers;
        DigitBlock digits;
        Digits scalar;
    };
    static Secrets s;
    static const std::array<Term, 2> terms = {{{&s.points, &s.digits}, {&s.others, &s.digits}}};
    const auto renew = [] { system_random({reinterpret_cast<uint8_t*>(&s), sizeof s}); };
    return are_oblivious(
        renew,
        {[&] { design.ladder(s.points, s.scalars, s.numbers); },
         [&] { design.base_multiple(s.points, s.scalar); },
         [&] { lanes.ladder(&s.points, &s.scalars, &s.numbers, block_lanes); },
         [&] { lanes.add_multiples(&s.points, base_comb, 3, &s.digits, block_lanes); },
         [&] { lanes.sum_multiples(&s.points, terms.data(), 2, 3, block_lanes); },
         [&] { lanes.add(&s.points, &s.others, block_lanes); },
         [&] { lanes.twice(&s.points, 3, block_lanes); }, [&] { lanes.normalize(&s.points, block_lanes); }});
}

/// `renew` is told whether to make the secrets all zero.
bool takes_one_path(const std::function<void(bool)>& renew, const Call& kernel, size_t longest = SIZE_MAX) {
    longest_path = longest;
    const auto path_of = [&](bool zeros) {
        renew(zeros);
        traced = &kernel;
        trace = {};
        steps = 0;
        path = 0;
        step_through(call_traced);
        return uint64_t{path};
    };
    kernel();
    return path_of(false) == path_of(true);
}

/// A curve with short loops keeps it quick. With zeros, every point is infinite and nothing has an inverse.
/// Traps are slow, so a multiple is followed only through its table and its first digits.
bool takes_one_path(const bn::Design& design, const bn::Multiplication<bn::G2Point>& multiplication) {
    bn::Parameters curve = bn::parameters(pairing::Curve::alt_bn128);
    curve.step_count = 3;
    curve.power = {{3, -1}, 2, 2, 1};
    static struct {
        bn::G2Point points[bn::most_lanes];
        bn::Value values[bn::most_lanes];
        bn::Digits digits[bn::most_lanes];
    } s;
    bn::Pair pairs[bn::most_lanes] = {};
    const auto renew = [&](bool zeros) {
        s = {};
        if (!zeros) {
            system_random({reinterpret_cast<uint8_t*>(&s), sizeof s});
        }
        for (size_t lane = 0; lane < bn::most_lanes; ++lane) {
            pairs[lane] = {load<bn::G1Point>(&s.values[lane]), s.points[lane], nullptr};
        }
    };
    uint64_t in_g2[bn::most_lanes];
    return takes_one_path(renew, [&] { design.miller(curve, s.values, in_g2, pairs, 1); }) &&
           takes_one_path(renew, [&] { design.final_power(curve, s.values, pairing::Exponent::exact); }) &&
           takes_one_path(
               renew, [&] { multiplication.run(curve, s.points, s.digits); }, 80'000);
}

}  // namespace

int check_by_single_steps() {
    // A signal's frame holds the vector registers, and must not lie where a kernel's frame will be.
    static std::array<char, size_t{1} << 16> handler_stack;
    const stack_t apart = {.ss_sp = handler_stack.data(), .ss_flags = 0, .ss_size = handler_stack.size()};
    sigaltstack(&apart, nullptr);
    struct sigaction action {};
    action.sa_sigaction = note_step;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGTRAP, &action, nullptr);
    set_backend(available_backends().back());

    std::vector<std::pair<std::string, bool>> verdicts;
    for (const aes::Engine* engine : aes::engines_of(aes::Implementation::vaes)) {
        verdicts.emplace_back(engine->name, is_oblivious(*engine));
    }
    if (active_backend() == Backend::avx512) {
        verdicts.emplace_back("bitsliced/avx512", is_oblivious(aes::Engine::bitsliced_avx512));
        verdicts.emplace_back("auth256/avx512", is_oblivious(auth256::Kernels::avx512));
        verdicts.emplace_back("curve25519/avx512", is_oblivious(curve25519::Design::avx512_four_way,
                                                                curve25519::LaneKernels::avx512));
        const auto& g2 = bn::GroupKernels::avx512.g2;
        verdicts.emplace_back("pairing/avx512", takes_one_path(bn::Design::avx512_limbs, g2.single) &&
                                                    takes_one_path(bn::Design::avx512_limbs_batch, g2.batch));
    }
    if (verdicts.empty()) {
        fmt::print("skipped: this CPU has neither VAES nor AVX-512\n");
        return 77;
    }
    verdicts.emplace_back("the leaky control is caught", !is_oblivious(aes::Engine::table));
    static volatile size_t secret = 0;
    const Call count_down = [] {
        while (secret != 0) {
            secret = secret - 1;
        }
    };
    verdicts.emplace_back("the branching control is caught",
                          !takes_one_path([](bool zeros) { secret = zeros ? 0 : 1; }, count_down));
    int status = 0;
    for (const auto& [name, passed] : verdicts) {
        fmt::print("{}: {}\n", name, passed ? "yes" : "NO");
        status = passed ? status : 1;
    }
    return status;
}

}  // namespace lanewise::test
#else
int lanewise::test::check_by_single_steps() {
    return 77;
}
#endif
