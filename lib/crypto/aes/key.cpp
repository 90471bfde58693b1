#include "crypto/aes/key.hpp"

#include <algorithm>

#include "arith/gf256.hpp"
#include "base/dispatch.hpp"
#include "base/fail.hpp"

namespace lanewise::aes {
namespace {

constexpr auto names = std::to_array<std::string_view>({"vaes", "aesni", "bitsliced", "table", "armv8"});

struct Candidate {
    const Engine* engine;
    Implementation implementation;
    Backend backend;
    bool (*supported)();
};

constexpr auto candidates = std::to_array<Candidate>({
#ifdef __x86_64__
    {&Engine::vaes_avx512, Implementation::vaes, Backend::avx512, has_vaes},
    {&Engine::vaes_avx2, Implementation::vaes, Backend::avx2, has_vaes},
    {&Engine::aesni_avx2, Implementation::aesni, Backend::avx2, has_aesni},
    {&Engine::aesni_sse, Implementation::aesni, Backend::portable, has_aesni},
    {&Engine::bitsliced_avx512, Implementation::bitsliced, Backend::avx512, nullptr},
    {&Engine::bitsliced_avx2, Implementation::bitsliced, Backend::avx2, nullptr},
    {&Engine::bitsliced_sse, Implementation::bitsliced, Backend::portable, has_ssse3},
#elif defined(__aarch64__)
    {&Engine::armv8_neon, Implementation::armv8, Backend::neon, nullptr},
    {&Engine::bitsliced_neon, Implementation::bitsliced, Backend::neon, nullptr},
#endif
    {&Engine::bitsliced_portable, Implementation::bitsliced, Backend::portable, nullptr},
    {&Engine::table, Implementation::table, Backend::portable, nullptr},
});

[[noreturn]] void fail_unavailable(std::string_view name) {
    std::string others;
    for (const Implementation implementation : available_implementations()) {
        others += fmt::format("{}{}", others.empty() ? "" : ", ", to_string(implementation));
    }
    fail(Fault::bad_input, "no implementation '{}' with this CPU and the back end {}; there are {}", name,
         to_string(active_backend()), others);
}

void expand(Schedule& schedule, const Engine& engine, ByteView key) {
    const size_t key_words = key.size() / 4;
    schedule.rounds = key_words + 6;
    uint32_t* const w = schedule.words;
    __builtin_memcpy(w, key.data(), key.size());
    uint8_t constant = 1;
    for (size_t i = key_words, place = 0; i < 4 * (schedule.rounds + 1); ++i) {
        uint32_t word = w[i - 1];
        if (place == 0) {
            word = engine.substitute(std::rotr(word, 8)) ^ constant;
            constant = arith::rijndael::multiply_vartime(constant, 2);
        } else if (place == 4 && key_words == 8) {
            word = engine.substitute(word);
        }
        w[i] = w[i - key_words] ^ word;
        place = place + 1 == key_words ? 0 : place + 1;
    }
}

}  // namespace

std::string_view to_string(Implementation implementation) {
    return names.at(static_cast<size_t>(implementation));
}

std::vector<const Engine*> engines_of(Implementation implementation) {
    std::vector<const Engine*> engines;
    for (const Candidate& c : candidates) {
        if (c.implementation == implementation && c.backend <= active_backend() &&
            (c.supported == nullptr || c.supported())) {
            engines.push_back(c.engine);
        }
    }
    return engines;
}

const Engine& engine_of(Implementation implementation) {
    const std::vector<const Engine*> engines = engines_of(implementation);
    if (engines.empty()) {
        fail_unavailable(to_string(implementation));
    }
    return *engines.front();
}

std::vector<Implementation> available_implementations() {
    using enum Implementation;
    std::vector all = {vaes, aesni, armv8, bitsliced, table};
    std::erase_if(all, [](Implementation implementation) { return engines_of(implementation).empty(); });
    return all;
}

Implementation parse_implementation(std::string_view name) {
    for (const Implementation implementation : available_implementations()) {
        if (to_string(implementation) == name) {
            return implementation;
        }
    }
    fail_unavailable(name);
}

Implementation default_implementation() {
    return available_implementations().front();
}

ExpandedKey::ExpandedKey(const Engine& engine, ByteView key, bool with_powers)
    : engine_(engine), cipher_(engine.cipher_bytes), powers_(with_powers ? engine.powers_bytes : 0) {
    if (key.size() != 16 && key.size() != 24 && key.size() != 32) {
        fail(Fault::bad_input, "a key of AES has 16, 24 or 32 bytes, not {}", key.size());
    }
    with_stack_wiped(8192, [&] {
        Schedule schedule{};
        expand(schedule, engine, key);
        engine.prepare_cipher(cipher_.data(), schedule);
        if (with_powers) {
            Secret<block_bytes> h;
            apply(h.span(), {}, 0, h.span());
            engine.prepare_powers(powers_.data(), h.data());
        }
    });
}

void ExpandedKey::apply(ByteSpan out, const Start& start, uint64_t offset, ByteView in) const {
    size_t head = 0;
    if (const size_t skipped = offset % block_bytes; skipped != 0) {
        head = std::min(in.size(), block_bytes - skipped);
        Secret<block_bytes> block;
        std::copy_n(in.begin(), head, block.begin() + skipped);
        engine_.ctr(cipher(), advanced(start, offset / block_bytes), block.data(), block.data(), block_bytes);
        std::copy_n(block.begin() + skipped, head, out.begin());
    }
    if (head < in.size()) {
        engine_.ctr(cipher(), advanced(start, (offset + head) / block_bytes), &out[head], &in[head],
                    in.size() - head);
    }
}

void check_output(ByteSpan out, size_t wanted) {
    if (out.size() != wanted) {
        fail(Fault::bad_input, "the output of AES must have {} bytes, not {}", wanted, out.size());
    }
}

}  // namespace lanewise::aes
