#include "aes/options.hpp"

#include "support/console.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "support/symmetric_key.hpp"

namespace lanewise::cli {

aes::Implementation AesOptions::implementation() const {
    return implementation_name.empty() ? aes::default_implementation()
                                       : aes::parse_implementation(implementation_name);
}

size_t AesOptions::key_bytes() const {
    if (bits.value_or(256) % 64 != 0) {
        fail(Fault::bad_input, "--bits takes 128, 192 or 256, not {}", *bits);
    }
    return bits.value_or(256) / 8;
}

SecretBytes AesOptions::read_key() const {
    return read_symmetric_key(key_file, {16, 24, 32});
}

void AesOptions::check_paths() const {
    refuse_overwriting(output, {&key_file, 1}, "the key file");
    refuse_overwriting(output, {&aad_file, 1}, "the associated data");
    refuse_overwriting_input(output, input, force);
    refuse_replacing_secret_key(output, force);
    refuse_sharing_stdin(std::array{input, key_file, aad_file});
}

void AesOptions::warn(std::string_view message) const {
    if (!quiet) {
        report(fmt::format("warning: {}", message));
    }
}

void AesOptions::warn_if_leaky() const {
    if (implementation() == aes::Implementation::table) {
        warn("--impl table leaks the key through the cache; use it only for benchmarks");
    }
}

}  // namespace lanewise::cli
