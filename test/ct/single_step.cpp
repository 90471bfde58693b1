// The CPU traps after each instruction of a kernel, and the general registers, the flags and the instruction
// pointer go into a digest. If other secrets give the same digest, they have reached only vector registers,
// and so have decided no branch and, without a gather, no address. It suits only kernels that keep to those.
#include "ct/single_step.hpp"

#ifdef __x86_64__
#include <fmt/core.h>
#include <ucontext.h>

#include <csignal>
#include <functional>

#include "base/dispatch.hpp"
#include "crypto/aes/key.hpp"
#include "crypto/auth256/kernels.hpp"
#include "lanewise/random.hpp"

namespace lanewise::test {
namespace {

volatile uint64_t digest = 0;
volatile uint64_t steps = 0;

extern "C" void note_step(int /*signal*/, siginfo_t* /*info*/, void* context) {
    const greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
    for (int i = REG_R8; i <= REG_EFL; ++i) {
        digest = (std::rotl(uint64_t{digest}, 23) ^ static_cast<uint64_t>(registers[i])) * 0x9e3779b97f4a7c15;
    }
    steps = steps + 1;
}

const std::function<void()>* traced = nullptr;

void call_traced() {
    (*traced)();
}

/// Every register starts from zero, so that nothing of what ran before shows.
extern "C" void step_through(void (*function)());
asm(R"(
    .pushsection .text
step_through:
    .irp r, rbx, rbp, r12, r13, r14, r15, rax
    push %\r
    .endr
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

/// `renew` draws new secrets in the same places.
bool is_oblivious(const std::function<void()>& renew, const std::function<void()>& kernel) {
    std::vector<uint64_t> digests;
    traced = &kernel;
    kernel();
    while (digests.size() < 3) {
        renew();
        digest = 0;
        steps = 0;
        step_through(call_traced);
        if (steps < 1000) {
            throw std::logic_error("the CPU did not trap");
        }
        digests.push_back(uint64_t{digest});
    }
    return digests[0] == digests[1] && digests[0] == digests[2];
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
    renew();
    return is_oblivious(renew, [&] {
        engine.ctr(cipher.data(), start, text.data(), text.data(),
                   &engine == &aes::Engine::table ? 256 : size);
        if (engine.seal != nullptr) {
            engine.hash(powers.data(), y.data(), text.data(), 44);
            engine.seal(cipher.data(), powers.data(), start, y.data(), text.data(), text.data(), size);
            engine.open(cipher.data(), powers.data(), start, y.data(), text.data(), text.data(), size);
        }
    });
}

bool is_oblivious(const auth256::Kernels& kernels) {
    constexpr size_t unit = auth256::unit_bytes;
    const Scratch sums(kernels.sum_bytes);
    const Scratch work(kernels.work_bytes);
    const Scratch data(4 * unit);
    std::ranges::fill(sums.span(), 0);
    return is_oblivious([&] { system_random(data.span()); },
                        [&] {
                            kernels.slice(data.data(), data.data() + unit, 1);
                            kernels.add(sums.data(), work.data(), data.data(), data.data() + 2 * unit, 2);
                            kernels.finish(data.data(), sums.data());
                        });
}

}  // namespace

int check_by_single_steps() {
    struct sigaction action {};
    action.sa_sigaction = note_step;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGTRAP, &action, nullptr);
    set_backend(available_backends().back());

    std::vector<std::pair<std::string, bool>> verdicts;
    for (const aes::Engine* engine : aes::engines_of(aes::Implementation::vaes)) {
        verdicts.emplace_back(engine->name, is_oblivious(*engine));
    }
    if (active_backend() == Backend::avx512) {
        verdicts.emplace_back("bitsliced/avx512", is_oblivious(aes::Engine::bitsliced_avx512));
        verdicts.emplace_back("auth256/avx512", is_oblivious(auth256::Kernels::avx512));
    }
    if (verdicts.empty()) {
        fmt::print("skipped: this CPU has neither VAES nor AVX-512\n");
        return 77;
    }
    verdicts.emplace_back("the leaky control is caught", !is_oblivious(aes::Engine::table));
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
