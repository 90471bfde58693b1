#include "io/bech32.hpp"

#include "base/append.hpp"
#include "base/bits.hpp"
#include "base/ct.hpp"
#include "base/fail.hpp"
#include "io/text.hpp"

namespace lanewise::io {
namespace {

constexpr std::string_view alphabet = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
constexpr size_t check_symbols = 6;
constexpr uint8_t invalid_symbol = 0x80;

/// The remainder of the BCH code, which is 1 for a valid text.
uint64_t checksum(std::string_view prefix, ByteView symbols) {
    constexpr std::array<uint64_t, 5> generator = {0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd,
                                                   0x2a1462b3};
    uint64_t state = 1;
    const auto feed = [&](uint64_t symbol) {
        uint64_t next = (state & 0x1ffffff) << 5 ^ symbol;
        LANEWISE_UNROLL
        for (size_t i = 0; i < generator.size(); ++i) {
            next ^= ct::bit_mask(state >> (25 + i)) & generator[i];
        }
        state = next;
    };
    prefix.remove_suffix(1);
    for (const char c : prefix) {
        feed((c >= 'A' && c <= 'Z' ? c + 0x20 : c) >> 5);
    }
    feed(0);
    for (const char c : prefix) {
        feed(c & 31);
    }
    for (const uint8_t symbol : symbols) {
        feed(symbol);
    }
    return state;
}

/// Regroups bits, high ones first, and returns those that are left over at the top of one more unit.
template <size_t From, size_t To>
uint8_t regroup(SecretBytes& out, ByteView in) {
    out.resize(in.size() * From / To);
    uint8_t* next = out.data();
    uint64_t buffer = 0;
    size_t filled = 0;
    for (const uint8_t unit : in) {
        buffer = buffer << From | unit;
        for (filled += From; filled >= To; filled -= To) {
            *next++ = static_cast<uint8_t>(buffer >> (filled - To) & (pow2(To) - 1));
        }
    }
    return static_cast<uint8_t>(buffer << (To - filled) & (pow2(To) - 1));
}

constexpr uint64_t ones = 0x0101010101010101;

/// For eight bytes below 0x80, the masks of those that equal `value`.
uint64_t equal_bytes(uint64_t bytes, uint64_t value) {
    const uint64_t equal = ct::barrier((0x80 * ones - (bytes ^ value * ones)) & 0x80 * ones) >> 7;
    return (equal << 8) - equal;
}

/// Replaces each byte by translate(byte), where `translate` works on eight bytes at once.
template <class Translate>
void translate_bytes(SecretBytes& bytes, Translate translate) {
    const size_t size = bytes.size();
    bytes.resize(round_up(size, 8));
    for (size_t i = 0; i < size; i += 8) {
        store(&bytes[i], translate(load<uint64_t>(&bytes[i])));
    }
    bytes.resize(size);
}

}  // namespace

SecretBytes to_bech32(std::string_view prefix, ByteView data) {
    SecretBytes symbols;
    const uint8_t last = regroup<8, 5>(symbols, data);
    if (8 * data.size() > 5 * symbols.size()) {
        symbols.push_back(last);
    }
    symbols.resize(symbols.size() + check_symbols);
    const uint64_t check = checksum(prefix, symbols) ^ 1;
    for (size_t i = 0; i < check_symbols; ++i) {
        symbols[symbols.size() - 1 - i] = check >> (5 * i) & 31;
    }
    const bool upper = prefix[0] < 'a';
    translate_bytes(symbols, [&](uint64_t values) {
        uint64_t text = 0;
        for (size_t i = 0; i < alphabet.size(); ++i) {
            text |= equal_bytes(values, i) & static_cast<uint8_t>(alphabet[i]) * ones;
        }
        // Letters, unlike digits, have bit 6 set.
        return upper ? text ^ (text & 0x40 * ones) >> 1 : text;
    });
    return concatenate<SecretBytes>({as_bytes(prefix), symbols});
}

SecretBytes from_bech32(std::string_view prefix, std::string_view text) {
    if (!starts_with_any_case(text, prefix) || text.size() < prefix.size() + check_symbols) {
        fail(Fault::bad_input, "the key is cut short");
    }
    uint8_t upper = 0;
    uint8_t lower = 0;
    for (const uint8_t c : as_bytes(text)) {
        upper |= static_cast<uint8_t>(c & ~(c << 1));
        lower |= static_cast<uint8_t>(c & (c << 1));
    }
    auto symbols = concatenate<SecretBytes>({as_bytes(text.substr(prefix.size()))});
    translate_bytes(symbols, [](uint64_t chars) {
        const uint64_t folded = (chars | (chars & 0x40 * ones) >> 1) & 0x7f * ones;
        uint64_t values = invalid_symbol * ones;
        LANEWISE_UNROLL
        for (size_t i = 0; i < alphabet.size(); ++i) {
            values ^= equal_bytes(folded, static_cast<uint8_t>(alphabet[i])) & (invalid_symbol ^ i) * ones;
        }
        return values | (chars & invalid_symbol * ones);
    });
    uint8_t invalid = 0;
    for (const uint8_t symbol : symbols) {
        invalid |= symbol;
    }
    SecretBytes data;
    const size_t count = symbols.size() - check_symbols;
    const uint8_t spare = regroup<5, 8>(data, ByteView(symbols).first(count));

    // That the text is well formed says nothing about its value.
    const auto nonzero = [](uint64_t x) { return ct::declassified(ct::nonzero_mask(x)) != 0; };
    if (nonzero(invalid & invalid_symbol)) {
        fail(Fault::bad_input, "the key has a character that cannot be part of it");
    }
    if (nonzero(upper & lower & 0x40)) {
        fail(Fault::bad_input, "the key mixes upper and lower case");
    }
    if (nonzero(checksum(prefix, symbols) ^ 1)) {
        fail(Fault::bad_input, "the key's checksum is wrong; it is mistyped or cut short");
    }
    if (5 * count - 8 * data.size() >= 5 || nonzero(spare)) {
        fail(Fault::bad_input, "the key has bad padding");
    }
    return data;
}

}  // namespace lanewise::io
