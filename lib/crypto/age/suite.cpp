#include "crypto/age/suite.hpp"

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "lanewise/mceliece.hpp"

namespace lanewise::age {
namespace {

/// Keys always come from the "f" variant, which changes nothing else.
class McElieceSuite : public Suite {
public:
    McElieceSuite(uint8_t id, std::string_view variant)
        : McElieceSuite(id, mceliece::parameter_set(variant)) {}

    void derive_keys(ByteSpan public_key, ByteSpan secret_key, ByteView seed) const override {
        mceliece::derive_keys(set_, public_key, secret_key, seed.first<mceliece::seed_bytes>());
    }

    void check_public_key(ByteView public_key) const override {
        mceliece::check_public_key(set_, public_key);
    }

    [[nodiscard]] Secret<32> encapsulate(ByteSpan ciphertext, ByteView public_key,
                                         const RandomSource& random) const override {
        return mceliece::encapsulate(set_, ciphertext, public_key, random);
    }

    [[nodiscard]] Secret<32> decapsulate(ByteView ciphertext, ByteView secret_key) const override {
        return mceliece::decapsulate(set_, ciphertext, secret_key);
    }

private:
    McElieceSuite(uint8_t id, const mceliece::ParameterSet& set)
        : Suite(
              id, mcbits_family, set.name.substr(0, set.name.size() - 1),
              {mceliece::seed_bytes, set.public_key_bytes(), set.secret_key_bytes(), set.ciphertext_bytes()}),
          set_(set) {}

    const mceliece::ParameterSet& set_;
};

}  // namespace

Suite::Suite(uint8_t id, const Family& family, std::string_view name, Sizes sizes)
    : id_(id),
      family_(family),
      name_(name),
      stanza_type_(fmt::format("{}-v1/{}mlkem768x25519", family.name, name)),
      sizes_(sizes) {}

std::span<const Suite* const> suites() {
    static const std::array<McElieceSuite, 5> mceliece = {{
        {0x01, "mceliece348864f"},
        {0x02, "mceliece460896f"},
        {0x03, "mceliece6688128f"},
        {0x04, "mceliece6960119f"},
        {0x05, "mceliece8192128f"},
    }};
    static const std::vector<const Suite*> all = [] {
        std::vector<const Suite*> list;
        list.reserve(mceliece.size());
        for (const Suite& suite : mceliece) {
            list.push_back(&suite);
        }
        return list;
    }();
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
