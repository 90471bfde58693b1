#include "lanewise/backend.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#elif defined(__aarch64__)
#include <sys/auxv.h>
#endif

#include <array>
#include <atomic>
#include <cstdlib>
#include <string>

#include "base/dispatch.hpp"
#include "base/fail.hpp"

namespace lanewise {
namespace {

// The feature lists match the flags in asm/CMakeLists.txt. The built-in also checks that the operating
// system saves the wide registers.
bool is_available(Backend backend) {
#ifdef __x86_64__
    __builtin_cpu_init();
    switch (backend) {
        case Backend::portable:
            return true;
        case Backend::avx2:
            return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt") &&
                   __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                   __builtin_cpu_supports("pclmul");
        case Backend::avx512:
            return is_available(Backend::avx2) && __builtin_cpu_supports("avx512f") &&
                   __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                   __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
                   __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512ifma") &&
                   __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("gfni") &&
                   __builtin_cpu_supports("vpclmulqdq");
        case Backend::neon:
            return false;
    }
#elif defined(__aarch64__)
    if (backend == Backend::neon) {
        constexpr unsigned long wanted = HWCAP_ASIMD | HWCAP_AES | HWCAP_PMULL | HWCAP_SHA2;
        return (getauxval(AT_HWCAP) & wanted) == wanted;
    }
#endif
    return backend == Backend::portable;
}

struct Extras {
    bool intel = false;
    bool adx = false;
    bool fma = false;
    bool sha = false;
    bool ssse3 = false;
    bool aesni = false;
    bool vaes = false;

    Extras() {
#ifdef __x86_64__
        __builtin_cpu_init();
        intel = __builtin_cpu_is("intel");
        std::array<unsigned, 4> r{};
        __get_cpuid_count(7, 0, r.data(), &r[1], &r[2], &r[3]);
        adx = (r[1] & bit_ADX) != 0;
        fma = __builtin_cpu_supports("fma");
        sha = (r[1] & bit_SHA) != 0;
        ssse3 = __builtin_cpu_supports("ssse3");
        aesni = ssse3 && __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul");
        vaes = aesni && (r[2] & bit_VAES) != 0 && (r[2] & bit_VPCLMULQDQ) != 0;
#endif
    }
};

const Extras& extras() {
    static const Extras found;
    return found;
}

Backend default_backend() {
    const char* name = std::getenv("LANEWISE_BACKEND");
    if (name == nullptr || *name == '\0') {
        return available_backends().back();
    }
    return located("LANEWISE_BACKEND", [&] { return parse_backend(name); });
}

constexpr int unchosen = -1;
std::atomic<int> chosen = unchosen;

}  // namespace

bool is_intel() {
    return extras().intel;
}

bool has_adx() {
    return extras().adx;
}

bool has_fma() {
    return extras().fma;
}

bool has_sha_extensions() {
    return extras().sha;
}

bool has_ssse3() {
    return extras().ssse3;
}

bool has_aesni() {
    return extras().aesni;
}

bool has_vaes() {
    return extras().vaes;
}

std::string_view to_string(Backend backend) {
    return backend_names.at(static_cast<size_t>(backend));
}

std::vector<Backend> available_backends() {
    std::vector<Backend> backends;
    for (size_t i = 0; i < backend_count; ++i) {
        if (const auto backend = static_cast<Backend>(i); is_available(backend)) {
            backends.push_back(backend);
        }
    }
    return backends;
}

Backend parse_backend(std::string_view name) {
    std::string names;
    for (const Backend backend : available_backends()) {
        if (to_string(backend) == name) {
            return backend;
        }
        names += fmt::format("{}{}", names.empty() ? "" : ", ", to_string(backend));
    }
    fail(Fault::bad_input, "no back end '{}' on this machine; it has {}", name, names);
}

Backend active_backend() {
    if (int current = chosen; current == unchosen) {
        chosen.compare_exchange_strong(current, static_cast<int>(default_backend()));
    }
    return static_cast<Backend>(chosen.load());
}

void set_backend(Backend backend) {
    if (!is_available(backend)) {
        fail(Fault::bad_input, "this machine cannot run the {} back end", to_string(backend));
    }
    chosen = static_cast<int>(backend);
}

}  // namespace lanewise
