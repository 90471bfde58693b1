#include "bada55/sea.hpp"

#include <mutex>

#include "base/fail.hpp"
#include "curves/counting.hpp"

#if LANEWISE_PARI
#include "bada55/pari.hpp"
#endif

namespace lanewise::cli {
namespace {

#if LANEWISE_PARI

/// Below this, the library's own count is faster.
constexpr size_t least_sea_bits = 56;

constexpr size_t first_stack_bytes = size_t{32} << 20;
constexpr size_t most_stack_bytes = size_t{400} << 20;

/// What other threads take over from PARI's own.
pari_global_state inheritance;

/// PARI's own thread is this one, and must outlive the others. It gets no signal handlers, and leaves GMP's
/// allocator alone.
void start_pari() {
    pari_init_opts(first_stack_bytes, 0, INIT_DFTm | INIT_noINTGMPm | INIT_noIMTm);
    paristack_setsize(first_stack_bytes, most_stack_bytes);
    DEBUGMEM = 0;
    pari_mt_nbthreads = 1;
    pari_thread model = {};
    pari_thread_alloc(&model, size_t{1} << 20, nullptr);
    inheritance = model.gs;
    pari_thread_free(&model);
}

/// The pool's threads last as long as the process, and so do their stacks.
void join_pari() {
    thread_local pari_thread mine = {};
    pari_thread_valloc(&mine, first_stack_bytes, most_stack_bytes, nullptr);
    mine.gs = inheritance;
    pari_thread_start(&mine);
}

/// PARI leaves by longjmp, so no object with a destructor is made here. Returns null after an error.
GEN count_or_null(const curves::Equation& e, long tolerated) {
    GEN volatile count = nullptr;
    pari_CATCH(CATCH_ALL) {}
    pari_TRY {
        count = Fp_ellcard_SEA(to_pari(e.a), to_pari(e.b), to_pari(e.p), tolerated);
    }
    pari_ENDCATCH return count;
}

std::optional<arith::Integer> count_by_sea(const curves::Equation& e, bada55::Abort abort) {
    if (arith::bit_length(e.p) < least_sea_bits) {
        return bada55::count_by_steps(e, abort);
    }
    if (pari_mainstack == nullptr) {
        join_pari();
    }
    const pari_sp top = avma;
    GEN count = count_or_null(e, static_cast<long>(abort.tolerated) * (abort.with_twist ? -1 : 1));
    const arith::Integer result = count == nullptr ? 0 : from_pari(count);
    set_avma(top);
    if (count == nullptr) {
        fail(Fault::system, "PARI could not count the points for b = {}; it may lack memory, or pari-seadata",
             arith::to_hex(e.b));
    }
    return result == 0 ? std::nullopt : std::optional(result);
}

#endif

}  // namespace

bool has_sea() {
    return LANEWISE_PARI != 0;
}

bada55::Means means_for(size_t bits, [[maybe_unused]] bool may_use_sea) {
#if LANEWISE_PARI
    if (may_use_sea && bits >= least_sea_bits) {
        static std::once_flag once;
        std::call_once(once, start_pari);
        return {count_by_sea, true};
    }
#endif
    if (bits > curves::most_counted_bits) {
        fail(Fault::bad_input, "prime: without PARI it counts only up to {} bits, not {}; {}",
             curves::most_counted_bits, bits,
             has_sea() ? "leave out --no-pari" : "install libpari-dev and pari-seadata, and build again");
    }
    return {};
}

}  // namespace lanewise::cli
