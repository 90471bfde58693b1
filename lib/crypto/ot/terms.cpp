#include "crypto/ot/terms.hpp"

#include "base/bits.hpp"
#include "base/ct.hpp"

namespace lanewise::ot {
namespace {

struct Header {
    std::array<char, 4> magic = {'L', 'W', 'O', 'T'};
    uint8_t version = 1;
    uint8_t mode = 0;
    uint16_t rounds = 0;
    uint32_t options = 0;
    uint32_t transfers = 0;
    uint64_t length = 0;
};
static_assert(sizeof(Header) == nonce_offset);

constexpr uint16_t uniform_bit = 1;
constexpr uint16_t confirmed_bit = 2;

}  // namespace

void check_terms(const Terms& terms) {
    if (terms.mode > Mode::chosen) {
        fail(Fault::bad_input, "the mode is unknown");
    }
    if (terms.options < 2 || terms.options > most_options) {
        fail(Fault::bad_input, "a transfer has from 2 to {} options, not {}", most_options, terms.options);
    }
    if (terms.transfers == 0) {
        fail(Fault::bad_input, "a session has at least one transfer");
    }
    if (terms.length > longest_message) {
        fail(Fault::bad_input, "a message has at most {} bytes, not {}", longest_message, terms.length);
    }
    if (terms.mode == Mode::random && terms.length != 0) {
        fail(Fault::bad_input, "random transfers have no messages, and so no length");
    }
    if (terms.mode != Mode::random && (terms.uniform || terms.confirmed)) {
        fail(Fault::bad_input, "only random transfers can be uniform or confirmed");
    }
}

void check_terms(const Terms& terms, Mode wanted) {
    check_terms(terms);
    if (terms.mode != wanted) {
        fail(Fault::bad_input, "this needs the terms of {} transfers",
             wanted == Mode::random ? "random" : "chosen");
    }
}

void check_choices(const Terms& terms, std::span<const uint32_t> choices) {
    uint64_t in_range = ~uint64_t{0};
    for (const uint32_t choice : choices) {
        in_range &= ct::less_mask(choice, terms.options);
    }
    if (ct::declassified(in_range) == 0) {  // The public header warns of this.
        fail(Fault::bad_input, "a choice is not below the number of options, {}", terms.options);
    }
}

Hello write_terms(const Terms& terms) {
    check_terms(terms);
    Hello hello{};
    store(hello.data(), Header{.mode = static_cast<uint8_t>(terms.mode),
                               .rounds = static_cast<uint16_t>((terms.uniform ? uniform_bit : 0) |
                                                               (terms.confirmed ? confirmed_bit : 0)),
                               .options = terms.options,
                               .transfers = terms.transfers,
                               .length = terms.length});
    return hello;
}

Terms read_terms(const Hello& hello) {
    const auto header = std::bit_cast<Header>(load<std::array<uint8_t, sizeof(Header)>>(hello.data()));
    if (header.magic != Header().magic) {
        fail(Fault::bad_input, "the peer is no sender of this protocol");
    }
    if (header.version != Header().version) {
        fail(Fault::bad_input, "the sender speaks version {} of the protocol, and this is version 1",
             header.version);
    }
    if (header.mode > 1 || header.rounds > (uniform_bit | confirmed_bit)) {
        fail(Fault::bad_input, "the sender asks for a mode that this version does not know");
    }
    const Terms terms = {static_cast<Mode>(header.mode),
                         header.options,
                         header.transfers,
                         header.length,
                         (header.rounds & uniform_bit) != 0,
                         (header.rounds & confirmed_bit) != 0};
    located("the sender's terms", [&] { check_terms(terms); });
    return terms;
}

}  // namespace lanewise::ot
