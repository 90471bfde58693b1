#include "pairing/answers.hpp"

#include <fmt/core.h>

#include "base/append.hpp"
#include "crypto/pairing/encoding.hpp"
#include "io/hex.hpp"
#include "support/json.hpp"

namespace lanewise::pairing {
namespace {

constexpr size_t number_bytes = 32;

bool is_verdict(const Answer& answer) {
    return answer.bytes.size() == number_bytes;
}

void append_string(SecretBytes& text, std::string_view key, ByteView bytes) {
    append(text, fmt::format(R"("{}":"0x)", key));
    io::append_hex(text, bytes);
    append(text, "\"");
}

/// A member of a group, whole and in labelled parts. It may be secret, so no JSON library holds it.
void append_members(SecretBytes& text, ByteView bytes) {
    append_string(text, "hex", bytes);
    const auto in_fp2 = [&](std::string_view key, size_t place) {
        const ByteView both = bytes.subspan(2 * place * number_bytes, 2 * number_bytes);
        append(text, fmt::format(R"(,"{}":{{)", key));
        append_string(text, "re", both.last(number_bytes));
        append(text, ",");
        append_string(text, "im", both.first(number_bytes));
        append(text, "}");
    };
    if (bytes.size() == G1::size) {
        append(text, ",");
        append_string(text, "x", bytes.first(number_bytes));
        append(text, ",");
        append_string(text, "y", bytes.last(number_bytes));
    } else if (bytes.size() == G2::size) {
        in_fp2("x", 0);
        in_fp2("y", 1);
    } else {
        for (size_t k = 0; k < 6; ++k) {
            in_fp2(fmt::format("c{}", k), 5 - k / 2 - k % 2 * 3);
        }
    }
}

}  // namespace

bool is_no(const Answer& answer) {
    return is_verdict(answer) && answer.bytes.back() == 0;
}

void append_answer(SecretBytes& text, uint64_t line, const Answer& answer, bool json) {
    if (!answer.error.empty()) {
        append(text, json ? cli::to_line({{"line", line}, {"error", answer.error}})
                          : fmt::format("error: line {}: {}\n", line, answer.error));
    } else if (is_verdict(answer)) {
        append(text, json            ? cli::to_line({{"line", line}, {"valid", !is_no(answer)}})
                     : is_no(answer) ? "0\n"
                                     : "1\n");
    } else if (json) {
        append(text, fmt::format(R"({{"line":{},)", line));
        append_members(text, answer.bytes);
        append(text, "}\n");
    } else {
        io::append_hex(text, answer.bytes);
        append(text, "\n");
    }
}

SecretBytes describe_curve(Curve curve, bool json) {
    const bn::Parameters& c = bn::parameters(curve);
    const auto hex = [](const bn::Number& number) {
        std::array<uint8_t, number_bytes> bytes;
        bn::write_number(bytes.data(), number);
        return io::to_hex(bytes);
    };
    const G1 g1 = G1::generator(curve);
    const G2 g2 = G2::generator(curve);
    const size_t xi = pow2(c.xi_shift) + 1;
    SecretBytes text;
    if (!json) {
        append(text,
               fmt::format("curve {}\nu {}\nb 3\nxi {}+i\np {}\nn {}\ng1 {}\ng2 {}\n", to_string(curve), c.u,
                           xi, hex(c.p), hex(c.n), io::to_hex(g1.bytes()), io::to_hex(g2.bytes())));
        return text;
    }
    append(text, fmt::format(R"({{"format":"lanewise-pairing-curve/1","curve":"{}","u":"{:#x}","b":"0x3",)"
                             R"("xi":{{"re":"{:#x}","im":"0x1"}},"p":"0x{}","n":"0x{}","g1":{{)",
                             to_string(curve), c.u, xi, hex(c.p), hex(c.n)));
    append_members(text, g1.bytes());
    append(text, R"(},"g2":{)");
    append_members(text, g2.bytes());
    append(text, "}}\n");
    return text;
}

}  // namespace lanewise::pairing
