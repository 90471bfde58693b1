#include "crypto/age/suite.hpp"

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "lanewise/bike.hpp"
#include "lanewise/mceliece.hpp"

namespace lanewise::age {
namespace {

/// The functions of a KEM are found in the namespace of its sets.
template <class Set, size_t SeedBytes>
class SuiteOf : public Suite {
public:
    SuiteOf(uint8_t id, const Family& family, std::string_view name, const Set& set)
        : Suite(id, family, name,
                {SeedBytes, set.public_key_bytes(), set.secret_key_bytes(), set.ciphertext_bytes()}),
          set_(set) {}

    void derive_pair(ByteSpan public_key, ByteSpan secret_key, ByteView seed) const override {
        derive_keys(set_, public_key, secret_key, seed.first<SeedBytes>());
    }

    void check(ByteView public_key) const override { check_public_key(set_, public_key); }

    [[nodiscard]] Secret<32> send(ByteSpan ciphertext, ByteView public_key,
                                  const RandomSource& random) const override {
        return encapsulate(set_, ciphertext, public_key, random);
    }

    [[nodiscard]] Secret<32> receive(ByteView ciphertext, ByteView secret_key) const override {
        return decapsulate(set_, ciphertext, secret_key);
    }

private:
    const Set& set_;
};

/// Keys always come from the "f" variant, which changes nothing else.
SuiteOf<mceliece::ParameterSet, mceliece::seed_bytes> mceliece_suite(uint8_t id, std::string_view name) {
    return {id, mcbits_family, name, mceliece::parameter_set(std::string(name) + 'f')};
}

SuiteOf<bike::ParameterSet, bike::seed_bytes> bike_suite(uint8_t id, std::string_view name) {
    return {id, qcbits_family, name, bike::parameter_set(name)};
}

}  // namespace

Suite::Suite(uint8_t id, const Family& family, std::string_view name, Sizes sizes)
    : id_(id),
      family_(family),
      name_(name),
      stanza_type_(fmt::format("{}-v1/{}mlkem768x25519", family.name, name)),
      sizes_(sizes) {}

std::span<const Suite* const> suites() {
    static const std::tuple each = {
        mceliece_suite(0x01, "mceliece348864"),
        mceliece_suite(0x02, "mceliece460896"),
        mceliece_suite(0x03, "mceliece6688128"),
        mceliece_suite(0x04, "mceliece6960119"),
        mceliece_suite(0x05, "mceliece8192128"),
        bike_suite(0x11, "bikel1"),
        bike_suite(0x13, "bikel3"),
        bike_suite(0x15, "bikel5"),
    };
    static const auto all = std::apply(
        [](const auto&... suite) { return std::array{static_cast<const Suite*>(&suite)...}; }, each);
    return all;
}

const Suite& suite_named(std::string_view name) {
    std::string names;
    for (const Suite* suite : suites()) {
        if (suite->name() == name) {
            return *suite;
        }
        names += fmt::format("{}{}", names.empty() ? "" : ", ", suite->name());
    }
    fail(Fault::bad_input, "unknown set '{}'; file keys have the sets {}", name, names);
}

const Suite& suite_of_key(const Family& family, ByteView data) {
    // The set of a secret key shows in the type of every stanza for it.
    const uint8_t id = data.empty() ? 0 : ct::declassified(data[0]);
    for (const Suite* suite : suites()) {
        if (suite->id() == id && &suite->family() == &family) {
            return *suite;
        }
    }
    fail(Fault::bad_input, "the key is of no {} set that this version knows", family.name);
}

}  // namespace lanewise::age
