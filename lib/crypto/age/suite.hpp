// The code-based KEMs that a hybrid key can hold. The numbers, names and ways of deriving keys are frozen.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/age.hpp"

namespace lanewise::age {

/// The suites that share a plugin, and so the prefixes of their keys.
struct Family {
    std::string_view name;
    std::string_view recipient_prefix;
    std::string_view identity_prefix;
    bool has_long_form;  ///< Whether a secret key may hold what its seed expands to.
};

inline constexpr Family mcbits_family = {"mcbits", "age1mcbits1", "AGE-PLUGIN-MCBITS-1", true};
inline constexpr Family qcbits_family = {"qcbits", "age1qcbits1", "AGE-PLUGIN-QCBITS-1", false};
inline constexpr std::array families = {&mcbits_family, &qcbits_family};

/// One KEM at one size. Its functions throw Error for a malformed key or ciphertext.
class Suite {
public:
    struct Sizes {
        size_t seed;
        size_t public_key;
        size_t secret_key;
        size_t ciphertext;
    };

    Suite(uint8_t id, const Family& family, std::string_view name, Sizes sizes);
    virtual ~Suite() = default;

    [[nodiscard]] uint8_t id() const { return id_; }
    [[nodiscard]] const Family& family() const { return family_; }
    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] const std::string& stanza_type() const { return stanza_type_; }
    [[nodiscard]] const Sizes& sizes() const { return sizes_; }

    virtual void derive_pair(ByteSpan public_key, ByteSpan secret_key, ByteView seed) const = 0;
    virtual void check(ByteView public_key) const = 0;

    // Encapsulation and decapsulation.
    [[nodiscard]] virtual Secret<32> send(ByteSpan ciphertext, ByteView public_key,
                                          const RandomSource& random) const = 0;
    [[nodiscard]] virtual Secret<32> receive(ByteView ciphertext, ByteView secret_key) const = 0;

private:
    uint8_t id_;
    const Family& family_;
    std::string_view name_;
    std::string stanza_type_;
    Sizes sizes_;
};

[[nodiscard]] std::span<const Suite* const> suites();

/// Throws Error if there is none.
[[nodiscard]] const Suite& suite_named(std::string_view name);

/// The suite that the first byte of a key's data names. Throws Error unless it is of that family.
[[nodiscard]] const Suite& suite_of_key(const Family& family, ByteView data);

}  // namespace lanewise::age
